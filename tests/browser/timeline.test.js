import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { browserTest } from "./support/harness.js";
import { copied } from "./support/sharing.js";

const ADDRESS = "  %address = ptrtoint ptr addrspace(1) %obj to i64\n";
const CALL = "  call void @poll()\n";
const mark = (name, lines) => `define void @${name}(ptr addrspace(1) %obj) gc "statepoint-example" {
${lines}  %card = getelementptr i8, ptr @cards, i64 %address
  store i8 1, ptr %card
  ret void
}
`;
const dump = (title, text) => `; *** IR Dump ${title} ***\n${text}`;
const START = `; ModuleID = 'a.ll'\n@cards = external global i8\ndeclare void @poll()\n${mark("fine", ADDRESS)}${mark("mark", CALL + CALL + ADDRESS)}`;
const LOG = [
  dump("At Start", START),
  dump("After DCEPass on mark", mark("mark", CALL + ADDRESS)),
  dump("After SROAPass on mark", mark("mark", CALL + ADDRESS)),
  dump("After EarlyCSEPass on mark", mark("mark", ADDRESS + CALL)),
  dump("After GVNPass on mark", mark("mark", ADDRESS + CALL + CALL)),
].join("");

const timeline = ({ page }) => page.getByTestId("timeline");

async function shown(playground, title) {
  await playground.page.getByRole("heading", { name: title }).waitFor();
  return playground.settled();
}

browserTest("a log opens on the guilty pass, and can be stepped through", async (playground) => {
  const { page } = playground;
  const own = `; my own text\n${mark("own", ADDRESS)}`;
  await playground.paste(own);
  await playground.startPaste(LOG);
  assert.equal(await shown(playground, "After EarlyCSEPass"), "findings");
  const steps = await timeline(playground)
    .locator(".passes label")
    .evaluateAll((all) => all.map((it) => `${it.textContent} ${it.dataset.verdict}`));
  assert.deepEqual(steps, ["Input safe", "DCEPass safe", "EarlyCSEPass wrong", "GVNPass wrong"]);
  assert.ok((await playground.text(page.getByTestId("earlier"))).includes(CALL + ADDRESS));
  assert.ok((await playground.text(playground.source)).includes(ADDRESS + CALL));
  await playground.assertAccessible();
  const report = await copied(playground, "Copy as report", "the bug report");
  assert.ok(report.includes(mark("mark", CALL + ADDRESS)) && report.includes("opt -S -passes='early-cse"), report);

  await timeline(playground).getByRole("radio", { checked: true }).press("ArrowLeft");
  assert.equal(await shown(playground, "After DCEPass"), "clean");
  await page.keyboard.press("ArrowLeft");
  await shown(playground, "As the log first shows it");
  await page.getByLabel("Function of the log").selectOption("@fine: safe");
  await playground.line(playground.source, "@fine").waitFor();

  await page.goBack();
  await timeline(playground).waitFor({ state: "detached" });
  assert.equal(await playground.text(playground.source), own);
});

browserTest("a dropped log may be larger than any text", async (playground) => {
  await playground.page.evaluate((log) => {
    const filler = `; *** IR Dump After Nothing ***\n# Machine code for function f:\n${`${"x".repeat(1023)}\n`.repeat(1024)}`;
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([log, ...Array(33).fill(filler)], "passes.log"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, LOG);
  assert.equal(await shown(playground, "After EarlyCSEPass"), "findings");
  assert.match(await timeline(playground).textContent(), /skipped 33 of machine code/);
});

browserTest("LLVM's error opens an example, and a finding names its source line", async (playground) => {
  await playground.paste("LLVM ERROR: unsupported GC: mine\n");
  await playground.button("Open an example").click();
  await playground.line(playground.source, 'gc "my-gc"').waitFor();
  await playground.paste(readFileSync("tests/fixtures/debug-info.ll", "utf8"));
  assert.match(await playground.problems.textContent(), /lib\/list.toy:3:9, variable node, inlined at main.toy:12:5/);
});

for (const viewport of [
  { width: 800, height: 360 },
  { width: 667, height: 375 },
]) {
  browserTest(`a log leaves room for its code at ${viewport.width} px`, { viewport }, async (playground) => {
    await playground.startPaste(LOG);
    await timeline(playground).locator(".guilty").waitFor();
    await playground.settled();
    for (const [part, least] of [
      [playground.source, 100],
      [playground.verdict, 10],
      [playground.button("Close the log"), 10],
    ]) {
      const { y, height } = await part.boundingBox();
      assert.ok(height >= least && y + height <= viewport.height + 1, `${part}: ${height} px at ${y}`);
    }
  });
}
