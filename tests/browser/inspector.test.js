import assert from "node:assert/strict";
import { browserTest, PHONE } from "./support/harness.js";
import { answered, cursorLine, pointAt } from "./support/inspecting.js";

const at = (example) => ({ address: `?example=${example}&panel=inspector` });
const card = (playground, title) =>
  playground.page.locator(".inspector .card", { has: playground.page.getByRole("heading", { name: title }) });

browserTest("it opens on the function's cost, and says why of each call", at("first-relocate"), async (playground) => {
  await answered(playground);
  assert.match(await card(playground, "Function").textContent(), /1 statepoint and 1 relocate/);
  await playground.assertAccessible();
  await pointAt(playground, playground.source, "call void @log", "call");
  assert.match(await card(playground, "Call to").textContent(), /not a safepoint.*"gc-leaf-function"/);
  await card(playground, "Function").getByRole("link", { name: "line" }).click();
  await answered(playground);
  assert.match(await cursorLine(playground.source), /call void @do_work/);
  assert.match(await card(playground, "Live across").textContent(), /%obj\s*relocated Used later/);
  await playground.assertAccessible();
});

browserTest("the After pane explains a statepoint and its relocates", at("derived-pointer"), async (playground) => {
  await pointAt(playground, playground.output, "%cell.relocated = ", "%cell.relocated");
  assert.match(await card(playground, /^Relocate/).textContent(), /picks %cube.*picks %cell.*would cost 6/);
  await card(playground, /^Relocate/)
    .getByRole("link", { name: "%statepoint_token" })
    .press("Enter");
  await answered(playground);
  assert.match(await card(playground, /^Statepoint/).textContent(), /ID2882400000.*comes back as %cell.relocated/);
  assert.ok(await playground.page.locator(".inspector:focus-within").count(), "the focus stays in the panel");
});

browserTest("a poisoned pointer is traced to its edges, until it is mended", at("poisoned-phi"), async (playground) => {
  await pointAt(playground, playground.source, "%value = load", "%merged");
  const state = card(playground, "%merged here");
  assert.match(await state.textContent(), /relocated on the edge from %entry and unrelocated on the edge from %slow/);
  await playground.assertAccessible();
  await playground.line(playground.source, "%merged = phi").click();
  await playground.page.keyboard.press("End");
  for (const _ of ", %slow ]") await playground.page.keyboard.press("ArrowLeft");
  await playground.page.keyboard.type(".moved");
  await answered(playground);
  assert.match(await card(playground, "%obj.moved here").textContent(), /here relocated/);
});

browserTest("on a phone a link brings its pane to the front", { ...PHONE, ...at("base-phi") }, async (playground) => {
  await pointAt(playground, playground.source, "call void @do_work", "call");
  await card(playground, "Live across").getByRole("link", { name: "%field.base" }).first().tap();
  await answered(playground);
  assert.match(await cursorLine(playground.output), /%field.base = phi/);
  assert.ok(await playground.output.isVisible());
  assert.ok(await card(playground, "Base phi").count());
  assert.ok(await playground.page.locator(".panel").evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
});
