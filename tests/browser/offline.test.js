// The service worker: the site opens with its host gone, and a release replaces another whole.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { readLessons } from "../../scripts/lessons.js";
import { writeSite } from "../../scripts/site.js";
import { newTab } from "./support/documents.js";
import { site } from "./support/harness.js";
import { DECLARATIONS, polling } from "./support/ir.js";
import { Playground } from "./support/playground.js";
import { SITE, serveSite } from "./support/server.js";

const LESSON = `?lesson=${readLessons()[0].name}`;

/** Publishes the built site in `folder` as a release whose first lesson has this title. */
async function publish(folder, title) {
  const built = join(SITE, readdirSync(SITE, { withFileTypes: true }).find((it) => it.isDirectory()).name);
  const files = new Map(readdirSync(built).map((name) => [name, readFileSync(join(built, name))]));
  const lessons = JSON.parse(files.get("lessons.json"));
  lessons[0].title = title;
  await writeSite(folder, files.set("lessons.json", Buffer.from(JSON.stringify(lessons))));
}

/** A visitor who has been to the release "Old", and whose browser has stored it. */
async function visited(context) {
  const folder = mkdtempSync(join(tmpdir(), "release-"));
  await publish(folder, "Old");
  const host = await serveSite(folder);
  const browsing = (await site.visit({ serviceWorkers: "allow" })).page.context();
  context.after(async () => {
    await browsing.close();
    host.stop();
    rmSync(folder, { recursive: true });
  });
  const tab = new Playground(await browsing.newPage(), host.url);
  await tab.open();
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  return { folder, host, tab };
}

const assertRelease = ({ page }, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const kept = ({ page }) => page.evaluate(() => caches.keys());

async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 200, `never came true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

test("once visited, the site opens offline, with the parts that were never used", async (context) => {
  const { host, tab } = await visited(context);
  host.stop();
  assert.equal(await tab.open("?example=stale-use"), "findings");
  assert.equal(await tab.answeredBy(), "engine");
  assert.equal(await tab.paste(DECLARATIONS + polling("f")), "clean");
  await tab.page.getByRole("tab", { name: "Graph" }).click();
  await tab.page.locator(".drawing text").first().waitFor();
  await tab.open(`index.html${LESSON}`);
  await assertRelease(tab, "Old");
  assert.deepEqual(tab.faults, []);
});

test("a new release shows at the next load, and an open tab keeps its own", async (context) => {
  const { folder, host, tab: old } = await visited(context);
  await publish(folder, "New");
  const fresh = await newTab(old, LESSON);
  await assertRelease(fresh, "New");
  await until(() => fresh.page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting)));

  await old.page.bringToFront();
  await old.page.locator("#lessons-button").click();
  await old.page.locator("#lessons .item", { hasText: "1. Old" }).waitFor();

  host.stop();
  await fresh.open(LESSON);
  await assertRelease(fresh, "New");
  const [, newest] = await kept(fresh);

  // The old release goes with its last tab.
  const browsing = old.page.context();
  const [, waiting] = browsing.serviceWorkers();
  await Promise.all([old, fresh].map(({ page }) => page.close()));
  await until(async () => (await waiting.evaluate(() => caches.keys())).join() === newest);
  const later = new Playground(await browsing.newPage(), host.url);
  await later.open(LESSON);
  await assertRelease(later, "New");
  assert.deepEqual(old.faults, []);
});
