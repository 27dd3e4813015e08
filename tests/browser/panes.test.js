import assert from "node:assert/strict";
import { browserTest } from "./support/harness.js";
import { DECLARATIONS, manyFunctions, P, polling } from "./support/ir.js";

async function assertLevel(playground, before, after = before) {
  const left = await playground.line(playground.source, before).boundingBox();
  const right = await playground.line(playground.output, after).boundingBox();
  assert.ok(Math.abs(left.y - right.y) <= 1, `${before} is at ${left.y} and ${right.y}`);
}

browserTest("pasted IR is rewritten, highlighted and labelled", async (playground) => {
  const { source, output } = playground;
  assert.equal(await playground.paste(DECLARATIONS + polling("walk")), "clean");
  assert.match(await playground.verdict.textContent(), /1 statepoint added · 1 relocate$/);
  assert.match(await output.locator(".sp-statepoint").textContent(), /statepoint.*@poll\(\).*"gc-live"/);
  assert.match(await output.locator(".sp-relocate").textContent(), /^%obj\.relocated = .*gc\.relocate/);
  assert.match(await playground.text(output), /%v0 = load i64, ptr addrspace\(1\) %obj\.relocated/);
  assert.match(await playground.line(source, "call void").getAttribute("data-label"), /live: %obj/);
});

browserTest("the result follows typing", async (playground) => {
  await playground.paste(DECLARATIONS + polling("walk"));
  await playground.line(playground.source, "entry:").click();
  await playground.page.keyboard.type("\n  call void @poll()");
  assert.equal(await playground.settled(), "clean");
  assert.equal(await playground.output.locator(".sp-statepoint").count(), 2);
});

browserTest("boilerplate is folded, but copying and the switch give exact text", async (playground) => {
  const exact =
    /call token \(i64, i32, ptr, i32, i32, \.\.\.\) @llvm\.experimental\.gc\.statepoint\.p0\(i64 2882400000/;
  assert.doesNotMatch(await playground.text(playground.output), exact);
  await playground.viewer.press("ControlOrMeta+a");
  await playground.viewer.press("ControlOrMeta+c");
  const copied = await playground.clipboard();
  assert.match(copied, exact);
  await playground.page.getByLabel("Exact text").check();
  await playground.settled();
  assert.equal(await playground.text(playground.output), copied);
});

browserTest("hovering or the cursor lights a value and its copies in both panes", async (playground) => {
  const { source, output, page } = playground;
  await playground.paste(DECLARATIONS + polling("one") + polling("other"));
  const lit = async () => [
    await source.locator(".sp-lit").allTextContents(),
    await output.locator(".sp-lit").allTextContents(),
  ];
  const expected = [
    ["%obj", "%obj"],
    ["%obj", "%obj", "%obj.relocated", "%obj.relocated"],
  ];
  await output.getByText("%obj.relocated", { exact: true }).first().hover();
  assert.deepEqual(await lit(), expected);
  await page.mouse.move(0, 0);
  assert.deepEqual(await lit(), [[], []]);
  await source.getByText("%obj", { exact: true }).first().click();
  await page.mouse.move(0, 0);
  assert.deepEqual(await lit(), expected);
});

browserTest(
  "an unrelocated pointer is marked at its definition and its use",
  { address: "?example=stale-use" },
  async (playground) => {
    assert.match(await playground.verdict.textContent(), /1 stale use in @stale/);
    for (const pane of [playground.source, playground.output]) {
      assert.deepEqual(await pane.locator(".sp-unrelocated").allTextContents(), ["%obj", "%obj"]);
      assert.match(await playground.line(pane, "= load").getAttribute("data-label"), /unrelocated/);
      assert.equal(await pane.locator(".sp-statepoint, .sp-relocate").first().isVisible(), true);
      assert.equal(await pane.locator(".sp-poisoned").count(), 0);
    }
  },
);

browserTest(
  "a poisoned phi is marked at its definition and its use",
  { address: "?example=poisoned-phi" },
  async (playground) => {
    for (const pane of [playground.source, playground.output]) {
      assert.deepEqual(await pane.locator(".sp-poisoned").allTextContents(), ["%merged", "%merged"]);
      assert.match(await playground.line(pane, "= phi").getAttribute("data-label"), /poisoned/);
    }
    await playground.assertAccessible();
  },
);

browserTest("lines stand level with their origin", { address: "?example=invoke" }, async (playground) => {
  for (const line of ["define", "returned:", "store i64 %result", "threw:", "store i64 -1"])
    await assertLevel(playground, line);
  await assertLevel(playground, "= invoke", "statepoint_token = ");
  await playground.open("?example=derived-pointer");
  await assertLevel(playground, "@cell");
});

browserTest("long lines wrap, and what follows them stays level", { address: "?example=loop" }, async (playground) => {
  const { page, output } = playground;
  await page.getByLabel("Exact text").check();
  await playground.line(output, "llvm.experimental.gc.statepoint").waitFor();
  for (const width of [1440, 900]) {
    await page.setViewportSize({ width, height: 1200 });
    await playground.drawn();
    await playground.drawn();
    for (const line of ["define", "%more = icmp", "ret "]) await assertLevel(playground, line);
    assert.ok(await output.locator(".cm-scroller").evaluate((pane) => pane.scrollWidth <= pane.clientWidth));
  }
});

browserTest("typing beside a gap keeps every line break", { address: "?example=loop" }, async (playground) => {
  const { page, source } = playground;
  await playground.line(source, "call void @poll()").click();
  await page.keyboard.press("End");
  await page.keyboard.type("\n; one\n\n");
  await playground.settled();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("; two");
  await playground.settled();
  assert.match(await playground.text(source), /@poll\(\)\n *; one\n *; two\n *\n *%next/);
});

browserTest("the panes scroll together, through a module too large to be sent whole", async (playground) => {
  const { source, output, page } = playground;
  await playground.paste(manyFunctions(300));
  for (const pane of [source, output, source]) {
    await pane.hover();
    await page.mouse.wheel(0, 9000);
    await playground.drawn();
    await playground.settled();
    const header = await source.locator(".cm-line", { hasText: "define" }).nth(2).textContent();
    assert.doesNotMatch(header, /@f\d\(/);
    await assertLevel(playground, header);
  }
  await playground.viewer.press("ControlOrMeta+a");
  await playground.viewer.press("ControlOrMeta+c");
  assert.ok((await playground.clipboard()).match(/^define/gm).length < 60);
});

browserTest("while the text does not parse, the last good result stays, dimmed", async (playground) => {
  const { source, output, page } = playground;
  const good = await playground.text(output);
  await playground.line(source, "%sum = add").click();
  await page.keyboard.type(" )");
  assert.equal(await playground.settled(), "findings");
  assert.equal(await source.locator(".sp-error").textContent(), ")");
  assert.equal(await playground.text(output), good);
  await page.getByText("Last good result").waitFor();
  await page.waitForFunction((pane) => getComputedStyle(pane).opacity < 0.6, await output.elementHandle());
  await page.keyboard.press("Backspace");
  assert.equal(await playground.settled(), "clean");
  assert.equal(await page.getByText("Last good result").count(), 0);
});

browserTest("one bad function does not hide the others", async (playground) => {
  await playground.paste(`${DECLARATIONS}define void @bad() {\n  frobnicate\n}\n${polling("good")}`);
  assert.match(await playground.text(playground.output), /@good.*%obj\.relocated/s);
});

browserTest("a function that is left alone says why", { address: "?example=custom-strategy" }, async (playground) => {
  assert.match(await playground.line(playground.output, "@unmanaged").getAttribute("data-label"), /left alone/);
  await playground.output.locator(".sp-left-alone").getByText("@unmanaged").hover();
  assert.match(await playground.page.locator(".hint").textContent(), /gc/);
});

browserTest("names stay text, and wide characters shift no mark", async (playground) => {
  const name = '%"<img src=x>"';
  await playground.paste(
    `; 😀 é\n${DECLARATIONS}${polling("f").replaceAll("%obj", name).replace("entry:", "entry: ; 😀")}`,
  );
  await playground.source.getByText(name).last().click();
  assert.deepEqual(await playground.source.locator(".sp-lit").allTextContents(), [name, name]);
  assert.ok((await playground.text(playground.output)).includes(`${P} %"<img src=x>.relocated"`));
  assert.equal(await playground.page.locator("img[src=x]").count(), 0);
});

browserTest("a paste opens at its top, and typing far down keeps the place", async (playground) => {
  const { source, page } = playground;
  await playground.paste(manyFunctions(300));
  await playground.settled();
  const scrollTop = () => source.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTop);
  assert.ok((await scrollTop()) < 20);
  await source.hover();
  await page.mouse.wheel(0, 9000);
  await playground.drawn();
  await playground.settled();
  await source.click({ position: { x: 300, y: 250 } });
  await page.keyboard.press("End");
  await page.keyboard.type("\n; here");
  await playground.settled();
  const before = await playground.line(source, "; here").boundingBox();
  // The function ceases to parse, which takes its gaps away, and then parses again.
  for (const keys of [["Enter", ")"], ["Backspace"]]) {
    for (const key of keys) await page.keyboard.press(key);
    await playground.settled();
    const after = await playground.line(source, "; here").boundingBox();
    assert.ok(Math.abs(after.y - before.y) <= 1, `it moved from ${before.y} to ${after.y}`);
  }
});
