import assert from "node:assert/strict";
import { browserTest, PHONE } from "./support/harness.js";
import { DECLARATIONS, manyFunctions, polling } from "./support/ir.js";

const style = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property);

async function chooseExample(playground, title) {
  await playground.button("Examples").click();
  await playground.button(title).click();
  return playground.settled();
}

browserTest("it opens on a working example, and announces the verdict", async (playground) => {
  assert.equal(await playground.settled(), "clean");
  assert.equal(await playground.output.locator(".sp-statepoint").count(), 1);
  assert.match(await playground.page.getByRole("status").textContent(), /^Safe/);
  await playground.assertAccessible();
});

browserTest("every example gives the verdict that its group promises", async (playground) => {
  const items = await playground.page.locator("#examples :is(h2, .title)").allTextContents();
  const firstBad = items.indexOf("What goes wrong");
  assert.ok(items.length >= 10 && firstBad > 0);
  for (const [index, title] of items.entries()) {
    if (index === 0 || index === firstBad) continue;
    assert.equal(
      await chooseExample(playground, new RegExp(`^${title}`)),
      index < firstBad ? "clean" : "findings",
      title,
    );
    assert.ok(await playground.output.locator(".sp-statepoint").count(), title);
  }
});

browserTest("Back and Forward return to each text as it was left", async (playground) => {
  const { page, source } = playground;
  await playground.paste(DECLARATIONS + polling("mine"));
  await chooseExample(playground, "Stale use");
  assert.match(page.url(), /\?example=stale-use$/);
  await chooseExample(playground, /^Loop/);
  await playground.editor.press("x");
  await page.waitForURL(playground.url);
  for (const [go, text] of [
    ["goBack", "@stale"],
    ["goBack", "@mine"],
    ["goForward", "@stale"],
    ["goForward", "x; Each"],
  ]) {
    await page[go]();
    await playground.line(source, text).waitFor();
  }
});

browserTest("an unknown example is named, not ignored", { address: "?example=nope" }, async ({ page }) => {
  assert.match(await page.locator(".notice").textContent(), /no example called nope/);
});

browserTest("the picker filters functions and goes to one", async (playground) => {
  const { page } = playground;
  await playground.paste(manyFunctions(200));
  await playground.button("Function @f0").click();
  await page.keyboard.type("f187");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await playground.button("Function @f187").waitFor();
  await playground.line(playground.output, "@f187(").waitFor();
});

browserTest("theme and text size change, keep the panes level, and are remembered", async (playground) => {
  const { page, source, output } = playground;
  const light = await style(page.locator("body"), "backgroundColor");
  await playground.button("Appearance").click();
  await page.getByLabel("Dark").check();
  await playground.button("Larger text").click();
  await playground.button("Larger text").click();
  for (const when of ["at once", "after a reload"]) {
    await playground.drawn();
    assert.notEqual(await style(page.locator("body"), "backgroundColor"), light, when);
    assert.equal(await style(playground.editor, "fontSize"), "16px", when);
    const [left, right] = await Promise.all(
      [source, output].map((pane) => playground.line(pane, "ret i64").boundingBox()),
    );
    assert.ok(Math.abs(left.y - right.y) <= 1, when);
    await playground.open();
  }
});

browserTest("panes are resized by pointer and by keyboard", async ({ page, source }) => {
  const splitter = page.getByRole("separator", { name: "Before" });
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(432, 300);
  await page.mouse.up();
  assert.equal((await source.boundingBox()).width, 432);
  const { height } = await source.boundingBox();
  await page.getByRole("separator", { name: "panels" }).press("ArrowUp");
  assert.ok((await source.boundingBox()).height < height);
});

browserTest(
  "shortcuts reach the panes, the problems and the menus",
  { address: "?example=stale-use" },
  async (playground) => {
    const { page } = playground;
    const focused = (locator) => locator.and(page.locator(":focus")).waitFor();
    await page.keyboard.press("Alt+a");
    await focused(playground.viewer);
    await page.keyboard.press("F8");
    await focused(playground.editor);
    assert.match(await playground.source.locator(".line-cursor").textContent(), /= load/);
    await page.keyboard.press("Tab");
    await focused(page.getByRole("separator", { name: "Before" }));
    await page.keyboard.press("Alt+x");
    assert.equal(await page.getByLabel("Exact text").isChecked(), true);
    await page.keyboard.press("Alt+1");
    await focused(page.getByRole("tab", { name: "Problems" }));
    await page.keyboard.press("Alt+k");
    await page.getByText("Next problem").waitFor();
  },
);

browserTest("every menu is accessible", async (playground) => {
  for (const button of await playground.page.locator("header .button[popovertarget]").all()) {
    await button.click();
    await playground.assertAccessible();
    await playground.page.keyboard.press("Escape");
  }
});

browserTest(
  "a phone gets tabs, and no sideways scroll",
  { ...PHONE, address: "?example=stale-use" },
  async (playground) => {
    const { page, source, output } = playground;
    const inSight = async () => [await source.isVisible(), await output.isVisible()];
    assert.deepEqual(await inSight(), [true, false]);
    await playground.button(/^After$/).tap();
    assert.deepEqual(await inSight(), [false, true]);
    await output.locator(".sp-relocate").first().waitFor();
    await playground.assertAccessible();
    await playground.problems.getByRole("button").first().tap();
    assert.deepEqual(await inSight(), [true, false]);
    for (const part of await page.locator("header .button:visible, .legend, .pane-bar:visible").all()) {
      const { x, width } = await part.boundingBox();
      assert.ok(x >= 0 && x + width <= 390, await part.textContent());
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  },
);

browserTest("the embedded view works in a frame and links to the full page", async (playground) => {
  const { page, url } = playground;
  const body = '<link rel=icon href=data:,><iframe width=900 height=420 src="./?embed&example=loop"></iframe>';
  await page.route("**/blog.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${url}blog.html`);
  const frame = page.frameLocator("iframe");
  await frame.locator(".sp-relocate").waitFor();
  assert.equal(await frame.getByRole("button", { name: "Examples" }).count(), 0);
  assert.equal(await frame.getByRole("link", { name: "full page" }).getAttribute("href"), `${url}?example=loop`);
  await playground.open("?embed&example=stale-use");
  await page.getByRole("tab", { name: "Problems" }).click();
  await playground.problems.waitFor();
  await playground.assertAccessible();
});

browserTest("on a phone, each tab takes over the other's place", PHONE, async (playground) => {
  const { output, source } = playground;
  await playground.paste(manyFunctions(200));
  await playground.button(/^After$/).tap();
  await playground.button("Function").tap();
  await playground.page.getByLabel("Filter functions").fill("f150");
  await playground.button(/^@f150/).tap();
  await playground.line(output, "@f150(").waitFor();
  await playground.button(/^Before$/).tap();
  await playground.line(source, "@f150(").waitFor();
});

browserTest("the verdict and the tab agree that a note is no problem", async (playground) => {
  const tab = playground.page.getByRole("tab", { name: "Problems" });
  await playground.open("?example=custom-strategy");
  assert.match(await playground.verdict.textContent(), /^Safe · 1 note/);
  assert.equal(await tab.textContent(), "Problems");
  await playground.open("?example=stale-use");
  assert.equal(await tab.textContent(), "Problems1");
});
