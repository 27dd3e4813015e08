import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest } from "./support/harness.js";
import { share } from "./support/sharing.js";

browserTest("a run shows its output, its calls and its roots", { address: "?example=runtime" }, async (playground) => {
  const { page } = playground;
  assert.match(await playground.problems.textContent(), /missing-barrier/);
  await playground.button("Show me").click();
  await page.locator(".run-sentence.error").waitFor();
  assert.equal(await page.getByTestId("run-output").locator("pre").textContent(), "42\n");
  assert.deepEqual(await page.getByTestId("run-stack").locator("code").allTextContents(), ["@show", "@main"]);
  await playground.assertAccessible();

  await playground.paste(readFileSync("www/lessons/14-roots-and-barriers/solution.ll", "utf8"));
  await playground.button("To the end").click();
  await page.getByTestId("run-roots").getByText("@latest").waitFor();
});

browserTest("several files are one program, and a link carries them", async (playground) => {
  const modules = readFileSync("www/examples/runtime.ll", "utf8")
    .split(/^;--- .*\n/m)
    .slice(1);
  const files = modules.map((text, index) => ({
    name: `part ${index}.ll`,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await playground.page.locator("input[type=file][multiple]").setInputFiles(files);
  await playground.page.locator(".notice", { hasText: "part 0.ll, part 1.ll" }).waitFor();
  assert.equal(await playground.settled(), "findings");
  assert.match(await playground.problems.textContent(), /missing-barrier/);

  const link = await share(playground);
  assert.match(link, /#v2\./);
  await playground.open(link);
  assert.match(await playground.problems.textContent(), /missing-barrier/);
});

browserTest("a fix leaves the mended function in view", async (playground) => {
  const stale = readFileSync("www/examples/stale-use.ll", "utf8");
  await playground.paste(`${stale}\ndefine void @last() {\n  ret void\n}\n`);
  await playground.page.locator(".fix").first().click();
  await playground.verdict.getByText("Safe").waitFor();
  assert.match(await playground.page.locator("#functions-button").textContent(), /@stale/);
});
