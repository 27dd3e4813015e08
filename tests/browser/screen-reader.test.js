import assert from "node:assert/strict";
import { browserTest } from "./support/harness.js";

browserTest(
  "a screen reader is given the verdict and a problem",
  { address: "?example=stale-use" },
  async (playground) => {
    assert.match(await playground.verdict.ariaSnapshot(), /^- status:\n +- strong: "Wrong: 1 stale use in @stale"/);
    const problem = await playground.problems.getByRole("listitem").first().ariaSnapshot();
    assert.match(problem, /button "Error .*%obj.* unrelocated-use \d+:\d+" \[expanded\]/i);
    assert.match(problem, /button "line \d+ .+"/);
  },
);
