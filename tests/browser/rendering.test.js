// Yew writes `checked` to each switch and radio button that it renders, changed or not. Those writes
// show which parts of the page were rendered.
import assert from "node:assert/strict";
import { browserTest } from "./support/harness.js";

/** Gives a function that does something, and gives the labels of the inputs that were rendered for it. */
async function watchRendering(playground) {
  const rendered = await playground.page.evaluateHandle(() => {
    const labels = [];
    const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "checked");
    Object.defineProperty(HTMLInputElement.prototype, "checked", {
      get,
      set(checked) {
        labels.push(this.name || this.closest("label")?.textContent);
        set.call(this, checked);
      },
    });
    return labels;
  });
  return async (action) => {
    await action();
    await playground.settled();
    return rendered.evaluate((labels) => [...new Set(labels.splice(0))]);
  };
}

browserTest("typing and moving the cursor render neither the menus nor the bars", async (playground) => {
  const { page, editor } = playground;
  const renderedBy = await watchRendering(playground);
  await editor.focus();
  // The first edit turns the example into a draft.
  await renderedBy(() => page.keyboard.type(";"));
  assert.deepEqual(await renderedBy(() => page.keyboard.type(" a comment", { delay: 20 })), []);
  assert.match(await playground.text(playground.source), /; a comment/);
  assert.deepEqual(await renderedBy(() => page.keyboard.press("ArrowDown")), []);

  assert.deepEqual(await renderedBy(() => page.keyboard.press("Alt+x")), ["Exact text"]);
  const forRules = await renderedBy(() => page.locator(".dock").getByText("LLVM", { exact: true }).click());
  assert.ok(forRules.includes("Verifier rules") && !forRules.includes("Theme"), forRules.join());
});
