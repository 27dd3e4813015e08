import assert from "node:assert/strict";
import { browserTest, PHONE } from "./support/harness.js";
import { DECLARATIONS, polling } from "./support/ir.js";
import { copied } from "./support/sharing.js";

const address = "?example=base-phi";
const labels = (playground) =>
  playground.output
    .locator(".cm-line:has(.sp-changed)")
    .evaluateAll((lines) => lines.map((line) => line.textContent.trim().split(" ")[0]));

browserTest("stepping shows each stage's own changes, and ends at the result", { address }, async (playground) => {
  const result = await playground.text(playground.output);
  const bar = playground.page.getByTestId("stages");
  await playground.button("Stages").click();
  for (const [changed, summary] of [
    [[], "nothing to do"],
    [["%field.base"], "1 line added"],
    [[], "nothing to do"],
    [["%statepoint_token", "%field.relocated", "%field.base.relocated"], "3 lines added"],
    [["%value"], "1 line changed"],
  ]) {
    await playground.settled();
    await bar.getByText(summary).waitFor();
    assert.deepEqual(await labels(playground), changed);
    assert.equal((await playground.text(playground.output)) === result, changed[0] === "%value");
    if (changed.length > 1) await playground.assertAccessible();
    await bar.getByRole("button").click();
  }
  assert.equal(await playground.settled(), "clean");
  assert.deepEqual([await bar.count(), await labels(playground)], [0, []]);
  assert.equal(await playground.text(playground.output), result);
});

browserTest("the keyboard steps both ways, and uses are stale before the end", { address }, async (playground) => {
  const { page } = playground;
  await page.keyboard.press("Alt+Shift+N");
  await page.getByRole("radio", { name: "Relocations", checked: true }).press("ArrowLeft");
  await page.getByRole("radio", { name: "Statepoints", checked: true }).waitFor();
  assert.equal(await playground.settled(), "clean");
  assert.ok(await playground.line(playground.output, "%value = load").locator(".sp-unrelocated").count());
  await page.keyboard.press("Alt+N");
  await playground.settled();
  assert.equal(await playground.output.locator(".sp-unrelocated").count(), 0);
});

browserTest("the stages fit a phone", { ...PHONE, address }, async (playground) => {
  await playground.button("After").first().tap();
  await playground.button("Stages").tap();
  await playground.page.getByRole("radio", { name: "Rematerialise" }).tap();
  await playground.settled();
  assert.ok(await playground.page.getByTestId("stages").evaluate((bar) => bar.scrollWidth <= innerWidth));
  await playground.assertAccessible();
});

browserTest("Copy gives the stage that is shown", { address }, async (playground) => {
  const copy = () => copied(playground, "Copy the rewritten IR", "the rewritten IR");
  await playground.button("Stages").click();
  await playground.button(/^Next$/).click();
  const atBases = await copy();
  assert.match(atBases, /%field\.base = phi.*call void @do_work/s);
  assert.doesNotMatch(atBases, /gc\.relocate/);
  await playground.button("Dismiss").click();
  await playground.button("Stages").click();
  assert.match(await copy(), /%field\.base\.relocated = /);
});

browserTest("a stage's summary leads to its first change", async (playground) => {
  const padding = "  call void @llvm.donothing()\n".repeat(80);
  await playground.paste(DECLARATIONS + polling("long").replace("  call", `${padding}  call`));
  await playground.editor.press("ControlOrMeta+Home");
  await playground.button("Stages").click();
  await playground.page.getByRole("radio", { name: "Statepoints" }).check();
  await playground.page.getByRole("link", { name: "2 lines added" }).click();
  await playground.settled();
  const [line, pane] = [
    await playground.line(playground.output, "@poll").boundingBox(),
    await playground.output.boundingBox(),
  ];
  assert.ok(line.y > pane.y && line.y < pane.y + pane.height);
});
