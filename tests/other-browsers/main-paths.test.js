// Paste, annotate, fix, link, draft and offline, in the browsers that the other tests do not use.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { serveSite } from "../browser/support/server.js";
import { FIREFOX, launch, WEBKIT } from "./browsers.js";
import { OUTPUT, SOURCE, Tab, VERDICT } from "./tab.js";

const STALE = readFileSync("www/examples/stale-use.ll", "utf8").replace("@stale", "@pasted");
const FIXED = /load i64, ptr addrspace\(1\) %obj\.moved/;

for (const [name, kind, pointer] of [
  ["Firefox, by touch", FIREFOX, "touch"],
  ["WebKit", WEBKIT, "mouse"],
]) {
  test(name, async (context) => {
    const site = await serveSite();
    context.after(site.stop);
    const browser = await launch(kind, context);
    const tab = new Tab(browser, pointer);
    let link;

    await context.test("it opens on a result, in the theme's colours", async () => {
      await tab.open(site.url);
      await tab.verdict("safe");
      await tab.shows(`${OUTPUT} .sp-relocate`, /relocate/);
      assert.match(await (await tab.find("body")).getCssValue("color"), /^rgba?\(28, 32, 40\b/);
    });

    await context.test("a paste is annotated", async () => {
      await tab.paste(STALE);
      await tab.verdict("wrong");
      await tab.shows(`${SOURCE} .sp-unrelocated`, /%obj/);
    });

    await context.test("a screen reader is given the verdict and the problem", async () => {
      assert.equal((await tab.announced(VERDICT)).role, "status");
      await tab.shows(VERDICT, /^Wrong: 1 stale use in @pasted/);
      const { role, name } = await tab.announced(".problem .summary");
      assert.equal(role, "button");
      assert.match(name, /^Error.*%obj.*unrelocated-use\s*\d+:\d+$/i);
    });

    await context.test("a fix mends it", async () => {
      await browser.executeScript(() => addEventListener("pointerdown", (it) => (window.pointer = it.pointerType)));
      await tab.press(".problem .fix");
      await tab.verdict("safe");
      await tab.shows(SOURCE, FIXED);
      assert.equal(await browser.executeScript(() => window.pointer), pointer);
    });

    await context.test("the draft outlives a reload", async () => {
      await browser.navigate().refresh();
      await tab.verdict("safe");
      await tab.shows(SOURCE, FIXED);
    });

    await context.test("a link opens it where nothing is stored", async () => {
      await tab.press("#share-button");
      const field = await tab.find("#share input");
      link = await browser.wait(async () => (await field.getProperty("value")).match(/^http.*#.+/)?.[0], 20_000);
      await browser.get(`${site.url}icon.svg`);
      await browser.executeScript(() => [localStorage, sessionStorage].map((it) => it.clear()));
      await tab.open(link);
      await tab.verdict("safe");
      await tab.shows(SOURCE, FIXED);
    });

    await context.test("it opens offline", async () => {
      await browser.wait(() => browser.executeScript(() => Boolean(navigator.serviceWorker.controller)), 20_000);
      site.stop();
      await tab.open(`${site.url}?example=stale-use`);
      await tab.verdict("wrong");
    });
  });
}
