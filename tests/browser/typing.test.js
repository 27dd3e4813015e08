// What the user looks at stays where it is, whatever the engine answers.
import assert from "node:assert/strict";
import { browserTest, PHONE } from "./support/harness.js";
import { DECLARATIONS, manyFunctions, P, polling } from "./support/ir.js";

/** Each line in sight, as its height on the screen and its text. */
function inSight(pane) {
  return pane.evaluate((host) => {
    const frame = host.getBoundingClientRect();
    const lines = [...host.querySelectorAll(".cm-line")].map((line) => [line.getBoundingClientRect(), line]);
    const shown = lines.filter(([{ top }]) => top >= frame.top && top < frame.bottom);
    return shown.map(([{ top }, line]) => ({ y: Math.round(top), text: line.textContent }));
  });
}

const top = async (line) => Math.round((await line.boundingBox()).y);

async function rest(playground) {
  await playground.settled();
  await playground.drawn();
}

async function clickEndOf(playground, text) {
  await playground.line(playground.source, text).click();
  await playground.page.keyboard.press("End");
  await playground.page.keyboard.press("End");
  await rest(playground);
}

/** Presses each of `keys`, none of which makes another result. Only the line with the cursor may change. */
async function pressStill(playground, keys) {
  const { source, output, page } = playground;
  const look = async () => [await top(source.locator(".line-cursor")), await inSight(output)];
  const before = await look();
  for (const [index, key] of keys.entries()) {
    await page.keyboard.press(key);
    await rest(playground);
    assert.deepEqual(await look(), before, `after ${keys.slice(0, index + 1).join("")}`);
  }
}

async function scrollDown(playground, pane) {
  await pane.hover();
  await playground.page.mouse.wheel(0, 9000);
  await rest(playground);
  await rest(playground);
}

browserTest(
  "a line is deleted and typed again, key by key, and nothing moves",
  { address: "?example=custom-strategy" },
  async (playground) => {
    const operands = "i64 3, ptr addrspace(3) %old";
    await clickEndOf(playground, operands);
    await pressStill(playground, Array(operands.length).fill("Backspace"));
    await playground.page.getByText("Last good result").waitFor();
    await pressStill(playground, [...operands]);
    assert.equal(await playground.settled(), "clean");
  },
);

browserTest("a broken header or an ill-formed function keeps its last good result", async (playground) => {
  await playground.paste(manyFunctions(3, 2));
  await clickEndOf(playground, "@f1(");
  await pressStill(playground, [...Array(4).fill("Backspace"), ...'e" {']);
  await clickEndOf(playground, "%v0 = load");
  await pressStill(playground, [...Array(3).fill("Backspace"), ..."obj"]);
  await pressStill(playground, [..." %x = add i64 %v1, 1"]);
  assert.match(await playground.problems.textContent(), /%v1/);
});

browserTest("far down a module, a new line is typed key by key in one place", async (playground) => {
  const { source, output, page } = playground;
  await playground.paste(manyFunctions(120));
  await scrollDown(playground, source);
  await source.click({ position: { x: 300, y: 250 } });
  const [header] = (await inSight(source)).filter(({ text }) => text.startsWith("define"));
  await clickEndOf(playground, header.text);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "End", "Enter"]) await page.keyboard.press(key);
  await rest(playground);
  await pressStill(playground, [..."call void @poll("]);
  const y = await top(source.locator(".line-cursor"));
  await page.keyboard.press(")");
  await rest(playground);
  assert.deepEqual([await top(source.locator(".line-cursor")), await top(output.locator(".line-cursor"))], [y, y]);
});

browserTest("while one function is broken, scrolling still brings the others", async (playground) => {
  await playground.paste(manyFunctions(300));
  await clickEndOf(playground, "%v0 = load");
  await pressStill(playground, [")"]);
  await scrollDown(playground, playground.source);
  const headers = async (pane) => (await inSight(pane)).filter(({ text }) => text.startsWith("define"));
  assert.deepEqual(await headers(playground.output), await headers(playground.source));
});

for (const [where, options] of [
  ["at a desk", {}],
  ["on a phone", { viewport: PHONE.viewport }],
]) {
  browserTest(`${where}, Exact text and Stages leave the view where it is`, options, async (playground) => {
    const { output, page } = playground;
    await playground.paste(manyFunctions(120, 1));
    await page.keyboard.press("Alt+a");
    await scrollDown(playground, output);
    const isKept = ({ text }) => /^define|^entry|^ +ret|^}/.test(text);
    const name = (await inSight(output)).find(({ text }) => text.startsWith("define")).text;
    const offset = (await top(playground.line(output, name))) - (await top(output));
    await output.locator(".cm-scroller").evaluate((scroller, by) => scroller.scrollBy(0, by), offset - 4);
    await rest(playground);
    const before = (await inSight(output)).find(isKept);
    assert.equal(before.text, name);
    for (const key of ["x", "x", ...Array(6).fill("n")]) {
      await page.keyboard.press(`Alt+${key}`);
      await rest(playground);
      await rest(playground);
      assert.deepEqual((await inSight(output)).find(isKept), before, `Alt ${key}`);
    }
  });
}

browserTest("in a long function, the line that was clicked in After stays through every switch", async (playground) => {
  const { output, page } = playground;
  await playground.paste(DECLARATIONS + polling("long", 200));
  await scrollDown(playground, output);
  const { text } = (await inSight(output)).filter(({ text }) => text.includes("= load")).at(3);
  const line = playground.line(output, text.match(/%v\d+ =/)[0]);
  await line.click();
  const y = await top(line);
  for (const key of "xxnnnnnn") {
    await page.keyboard.press(`Alt+${key}`);
    await rest(playground);
    assert.equal(await top(line), y, `Alt ${key}`);
  }
});

browserTest("a newly opened file never shows the result of the one before", async (playground) => {
  const { output, page, verdict } = playground;
  await playground.drop("broken.ll", Buffer.from(`define void @other(${P} %p) {\n  frobnicate\n}\n`));
  assert.equal(await playground.text(output), "");
  assert.equal(await page.getByText("Last good result").count(), 0);

  await playground.open("?example=stale-use");
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await playground.startPaste(manyFunctions(2));
  await playground.drawn();
  assert.deepEqual([await playground.text(output), await verdict.textContent()], ["", "Checking…"]);
  assert.doesNotMatch(await playground.problems.textContent(), /%obj/);
});
