import assert from "node:assert/strict";
import { browserTest } from "./support/harness.js";

const module = (body) => `declare void @poll()
declare void @keep(i64)
define void @fine() gc "statepoint-example" {
  ret void
}
define ptr addrspace(1) @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  ${body}
}
`;
const safe = module("call void @poll()\n  ret ptr addrspace(1) %p");
const unsure = module("call void @keep(i64 %i)\n  ret ptr addrspace(1) %p");
const wrong = module("call void @poll()\n  %q = inttoptr i64 %i to ptr addrspace(1)\n  ret ptr addrspace(1) %q");

browserTest("the page gives each of the three verdicts, and says what safe assumes", async (playground) => {
  const { page, verdict } = playground;
  for (const [text, state, name, headline] of [
    [wrong, "findings", "wrong", /^Wrong: 1 warning in @f/],
    [unsure, "clean", "unsure", /^Unsure: 1 doubt in @f/],
    [safe, "clean", "safe", /^Safe · 2 functions · 1 statepoint added/],
  ]) {
    assert.equal(await playground.paste(text), state);
    assert.equal(await verdict.getAttribute("data-verdict"), name);
    assert.match(await verdict.textContent(), headline);
    await page.locator("#functions-button").click();
    const marks = page.locator("#functions").getByRole("img");
    assert.deepEqual(await marks.evaluateAll((all) => all.map((it) => it.ariaLabel)), ["safe", name]);
    await page.keyboard.press("Escape");
  }
  await page.getByText("What “safe” assumes").click();
  await page.getByText("A declared leaf does not collect").waitFor();
});

browserTest("the trail of an address is numbered in both panes", async (playground) => {
  await playground.paste(wrong);
  const { page } = playground;
  await page.locator(".problem .summary").first().click();
  await page.locator("[data-step]").nth(7).waitFor();
  const steps = await page.locator("[data-step]").evaluateAll((all) => all.map((it) => it.dataset.step));
  assert.equal(steps.join(""), "12341234");
});

browserTest("judged as written, a plain call is wrong", async (playground) => {
  await playground.paste(safe);
  const { page } = playground;
  await page.locator("#settings-button").click();
  await page.getByText("Judge as written").click();
  await page.locator('[data-verdict="wrong"]').waitFor();
  assert.match(await page.getByTestId("problems").textContent(), /neither a statepoint nor a leaf/);
});

browserTest("Tidy cannot make a snippet with a gap look whole", async (playground) => {
  await playground.paste(module("...\n  ret ptr addrspace(1) %p"));
  assert.equal(await playground.verdict.getAttribute("data-verdict"), "unsure");
  assert.equal(await playground.page.getByRole("button", { name: "Tidy", disabled: false }).count(), 0);
});
