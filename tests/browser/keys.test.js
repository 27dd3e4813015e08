// The page, used with the keyboard alone.
import assert from "node:assert/strict";
import { browserTest, PHONE } from "./support/harness.js";
import { DECLARATIONS, manyFunctions, P, polling } from "./support/ir.js";

const focused = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

/** Its one problem is a warning. */
const hiding = (name) => `define i8 @${name}(${P} %p) gc "coreclr" {
  %slot = alloca ${P}\n  store ${P} %p, ptr %slot\n  call void @poll()
  %old = load ${P}, ptr %slot\n  %v = load i8, ${P} %old\n  ret i8 %v\n}\n`;

browserTest("a shortcut goes by what a key types, not by where it lies", async ({ editor }) => {
  const isTaken = (keys) =>
    editor.evaluate(
      (target, keys) =>
        !target.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...keys })),
      keys,
    );
  for (const [keys, expected] of [
    [{ key: "@", code: "Digit2", altKey: true }, false],
    [{ key: "#", code: "Digit3", altKey: true }, false],
    [{ key: "[", code: "Digit5", altKey: true }, false],
    [{ key: "r", code: "KeyO", metaKey: true }, false],
    [{ key: "x", code: "KeyB", altKey: true }, true],
    [{ key: "≈", code: "KeyX", altKey: true }, true],
    [{ key: "1", code: "Digit1", altKey: true, shiftKey: true }, true],
  ]) {
    assert.equal(await isTaken(keys), expected, JSON.stringify(keys));
  }
});

browserTest("F8 opens each problem in turn, and a click closes it", { address: "?panel=graph" }, async (playground) => {
  const { page, problems } = playground;
  await playground.paste(DECLARATIONS + [..."abcdefghi"].map(hiding).join(""));
  const open = problems.locator(".summary[aria-expanded=true]");
  for (const [key, index] of [
    ["F8", 0],
    ["F8", 1],
    ["Shift+F8", 0],
    ["Shift+F8", 8],
  ]) {
    await page.keyboard.press(key);
    await problems.locator(".summary").nth(index).and(open).waitFor();
  }
  const [panel, summary] = [await page.getByRole("tabpanel").boundingBox(), await open.boundingBox()];
  assert.ok(summary.y >= panel.y - 1 && summary.y + summary.height <= panel.y + panel.height);
  await open.click();
  await problems.locator(".details").waitFor({ state: "detached" });
  await problems.locator(".summary").last().click();
  await problems.locator(".details").waitFor();
});

browserTest("after Show me, the arrow keys step", { address: "?example=stale-use" }, async (playground) => {
  const count = playground.page.getByTestId("run-count");
  await playground.button("Show me").click();
  await count.getByText("4 / 4").waitFor();
  await playground.page.keyboard.press("ArrowLeft");
  await count.getByText("3 / 4").waitFor();
});

browserTest("a button that goes away hands the focus on", { viewport: PHONE.viewport }, async (playground) => {
  const { page } = playground;
  await playground.button(/^After$/).press("Enter");
  await focused(playground.button(/^After$/));
  await page.keyboard.press("Alt+Shift+N");
  await playground.button("Done").press("Enter");
  await focused(playground.button("Stages"));
  await playground.button("Copy the rewritten IR").click();
  await playground.button("Dismiss").press("Enter");
  await focused(page.getByRole("tab", { name: "Problems" }));
});

browserTest("the picker takes Enter, forgets its filter, and marks bad functions", async (playground) => {
  const { page } = playground;
  const unreadable = "define void @unreadable() {\n  frobnicate\n}\n";
  await playground.paste(polling("f70s") + manyFunctions(80, 1) + hiding("hiding") + unreadable);
  await page.keyboard.press("Alt+p");
  await page.keyboard.type("f70");
  await page.keyboard.press("Enter");
  await playground.button(/^Function @f70$/).click();
  assert.equal(await playground.settled(), "findings");
  assert.equal(await page.getByLabel("Filter functions").inputValue(), "");
  const marked = (name) => page.locator("#functions .title", { has: page.getByRole("img", { name }) });
  assert.deepEqual(await marked("wrong").allTextContents(), ["@hiding", "@unreadable"]);
  await playground.assertAccessible();

  await page.keyboard.press("Escape");
  await playground.paste(manyFunctions(3));
  for (const key of ["Alt+p", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await playground.button("Function @f1").waitFor();
});
