import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { browserTest, PHONE } from "./support/harness.js";
import { answered, cursorLine, pointAt } from "./support/inspecting.js";
import { DECLARATIONS, P } from "./support/ir.js";

const at = (example) => ({ address: `?example=${example}&panel=graph` });
const block = (playground, name) => playground.page.getByRole("button", { name: new RegExp(`^${name} ?line`) });
const texts = (playground, selector) => playground.page.locator(`.drawing ${selector}`).allTextContents();

browserTest("a graph has its safepoints and its unwind edges", { address: "?example=invoke" }, async (playground) => {
  const { page } = playground;
  await page.getByRole("tab", { name: "Graph" }).click();
  await answered(playground);
  assert.equal(await page.locator(".edge.unwind").count(), 1);
  assert.match(await block(playground, "entry").textContent(), /◆ @may_throw/);
  assert.match(await block(playground, "entry").getAttribute("aria-description"), /To threw, unwind/);
});

browserTest("it shows states on edges and the path to an illegal use", at("poisoned-phi"), async (playground) => {
  await answered(playground);
  assert.equal(await playground.page.locator(".edge.on-path").count(), 2);
  assert.deepEqual(await texts(playground, ".edge-label .hue-unrelocated"), ["%obj unrelocated"]);
  assert.deepEqual(await texts(playground, ".hue-error"), ["✕ illegal use of %merged"]);
  await playground.assertAccessible();
});

browserTest(
  "the cursor or the menu chooses the pointer, and blocks lead to text",
  at("base-phi"),
  async (playground) => {
    const menu = playground.page.getByRole("combobox", { name: "Pointer" });
    await pointAt(playground, playground.source, "%in.b = ", "%in.b");
    assert.deepEqual(await texts(playground, ".edge-label .hue-relocated"), ["%in.b fresh"]);
    await menu.selectOption("%a");
    await answered(playground);
    await block(playground, "left").click();
    await answered(playground);
    assert.equal(await cursorLine(playground.source), "left:");
    assert.equal(await menu.inputValue(), "%a");
    assert.equal((await texts(playground, ".edge-label .hue-relocated")).length, 4);
  },
);

browserTest("the keyboard and the mouse pan, zoom and choose blocks", at("base-phi"), async (playground) => {
  const { keyboard, mouse } = playground.page;
  await answered(playground);
  const entry = block(playground, "entry");
  const after = async (act) => {
    const old = await entry.boundingBox();
    await act(old);
    await playground.drawn();
    const now = await entry.boundingBox();
    return { moved: Math.round(now.x - old.x), grown: now.width / old.width };
  };
  await entry.focus();
  assert.ok((await after(() => keyboard.press("+"))).grown > 1.2);
  assert.ok((await after(() => keyboard.press("0"))).grown < 0.9);
  assert.equal((await after(() => keyboard.press("Shift+ArrowLeft"))).moved, 60);
  const dragged = await after(async ({ x, y }) => {
    await mouse.move(x + 10, y + 10);
    await mouse.down();
    await mouse.move(x + 50, y + 10, { steps: 4 });
    await mouse.up();
  });
  assert.equal(dragged.moved, 40);
  assert.equal(await playground.source.locator(".line-cursor").count(), 0, "a drag is no click");
  assert.ok((await after(() => mouse.wheel(0, 200))).grown < 0.9);
  await entry.focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await keyboard.press(key);
  await answered(playground);
  assert.equal(await cursorLine(playground.source), "right:");
});

browserTest("fingers tap and pinch", { ...PHONE, ...at("loop") }, async (playground) => {
  await answered(playground);
  const loop = block(playground, "loop");
  await loop.tap();
  await answered(playground);
  assert.equal(await cursorLine(playground.source), "loop:");
  const { x, y, width } = await loop.boundingBox();
  const screen = await playground.page.context().newCDPSession(playground.page);
  const touch = (type, ...offsets) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: offsets.map((dx, id) => ({ id, x: x + dx, y })) });
  await touch("touchStart", 10, 50);
  await touch("touchMove", 10, 90);
  await touch("touchEnd");
  await playground.drawn();
  assert.ok((await loop.boundingBox()).width > 1.8 * width);
  await playground.assertAccessible();
});

browserTest("the saved SVG stands alone, and names in it stay text", at("loop"), async (playground) => {
  const { page } = playground;
  const name = `"</text><script>alert('x')</script>&amp;\\22 onload=\\22]]>"`;
  await playground.paste(`${DECLARATIONS}define void @${name}(${P} %"<script>'p'") gc "coreclr" {
  call void @poll()\n  br label %${name}\n${name}:\n  store i8 0, ${P} %"<script>'p'"\n  ret void\n}`);
  await answered(playground);
  const shown = await texts(playground, "text");
  assert.ok(shown.some((text) => text.startsWith('"</text><script>')));
  assert.ok(shown.includes(`%"<script>'p'" unrelocated`));
  const [download] = await Promise.all([page.waitForEvent("download"), playground.button("Save as SVG").click()]);
  assert.match(download.suggestedFilename(), /^[\w.-]+\.svg$/);
  const svg = await readFile(await download.path(), "utf8");
  const saved = await page.evaluate((svg) => {
    const all = [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("*")];
    const textsOf = (tag) => all.filter((it) => it.localName === tag).map((it) => it.textContent);
    return { tags: [...new Set(all.map((it) => it.localName))].sort(), title: textsOf("title"), text: textsOf("text") };
  }, svg);
  const title = [`Control-flow graph of @${name}`];
  assert.deepEqual(saved, { tags: ["g", "path", "rect", "svg", "text", "title"], title, text: shown });
  assert.match(svg, /<text [^>]*fill="#/);
  assert.doesNotMatch(svg, /class=|href|url\(|var\(/);
});

browserTest("a function past the limit is refused in words", at("loop"), async (playground) => {
  const chain = (blocks) => Array.from({ length: blocks - 1 }, (_, n) => `  br label %b${n}\nb${n}:\n`).join("");
  await playground.paste(`define void @long() {\n${chain(300)}  ret void\n}`);
  await answered(playground);
  assert.equal(await playground.page.locator(".drawing .block").count(), 300);
  await playground.paste(`define void @long() {\n${chain(301)}  ret void\n}`);
  await answered(playground);
  assert.match(await playground.page.getByTestId("graph").textContent(), /301 blocks.*too many to draw/);
});

browserTest("no edge runs behind a label or a block", at("loop"), async (playground) => {
  await playground.paste(`${DECLARATIONS}define void @tangle(${P} %a.pointer, i8 %n, i1 %c) gc "coreclr" {
entry:
  switch i8 %n, label %end [ i8 1, label %one  i8 2, label %two  i8 3, label %one  i8 4, label %three ]
one:
  call void @poll()
  br i1 %c, label %one, label %two
two:
  br i1 %c, label %three, label %one
three:
  call void @poll()
  br i1 %c, label %two, label %end
end:
  store i8 0, ${P} %a.pointer
  ret void
}`);
  for (const direction of ["across", "down"]) {
    await answered(playground);
    const { boxes, crossed } = await playground.page.locator(".drawing").evaluate((drawing) => {
      const boxes = [...drawing.querySelectorAll("rect")].map((it) => [it.getBoundingClientRect(), it.parentNode]);
      const points = [...drawing.querySelectorAll(".edge > :first-child")].flatMap((path) =>
        Array.from({ length: 200 }, (_, step) =>
          path.getPointAtLength((path.getTotalLength() * step) / 200).matrixTransform(path.getScreenCTM()),
        ),
      );
      const isCrossed = ([{ left, right, top, bottom }]) =>
        points.some(({ x, y }) => x > left + 2 && x < right - 2 && y > top + 2 && y < bottom - 2);
      return { boxes: boxes.length, crossed: boxes.filter(isCrossed).map(([, part]) => part.textContent) };
    });
    assert.deepEqual({ boxes, crossed }, { boxes: 15, crossed: [] }, direction);
    await playground.button("Turn the graph").click();
  }
});
