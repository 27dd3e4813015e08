import assert from "node:assert/strict";
import { browserTest } from "./support/harness.js";

const labels = (pane) =>
  pane
    .locator(":is(.line-poll, .line-no-poll)[data-label]")
    .evaluateAll((lines) => lines.map((it) => it.dataset.label));

browserTest(
  "polls are marked and explained, until they are switched off",
  { address: "?example=polls" },
  async (playground) => {
    const { page, source, output } = playground;
    assert.equal(await playground.settled(), "clean");
    assert.deepEqual(await labels(source), ["◇ entry poll", "◇ poll", "no poll: counted", "no poll: has a call"]);
    assert.deepEqual(await labels(output), ["◇ entry poll", "◇ back-edge poll"]);

    await playground.line(source, "br i1 %more").click();
    await page.locator("#tab-inspector").click();
    await page.getByText("at most 65,535 trips").first().waitFor();
    await page.locator("#tab-graph").click();
    await page.locator("svg").getByText("no poll: has a call").waitFor();

    await playground.button("Stages").click();
    await page.getByRole("radio", { name: "Polls", checked: true }).waitFor();
    await page.getByTestId("stages").getByText("8 lines added").waitFor();
    await playground.assertAccessible();

    await playground.button("Settings").click();
    await page.getByLabel("Place polls").uncheck();
    await page.getByRole("radio", { name: "Normalise", checked: true }).waitFor();
    assert.equal(await playground.settled(), "clean");
    assert.deepEqual([await labels(source), await page.getByRole("radio", { name: "Polls" }).count()], [[], 0]);
    await page.getByLabel("Require polls").check();
    assert.equal(await playground.settled(), "findings");
  },
);
