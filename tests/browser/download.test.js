// What is fetched when, and which build of the engine answers.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { reload, type } from "./support/documents.js";
import { browserTest, site } from "./support/harness.js";
import { DECLARATIONS, polling } from "./support/ir.js";
import { fixture } from "./support/sharing.js";

const LINK = new URL(fixture("v1-plain-link.txt")).hash;
const PAGE = ["app_bg.wasm", "page.css", "page.js"];

/** Opens the address afresh while the full engine is held back, and names the other files that were asked for. */
async function filesFor(playground, address) {
  await playground.page.goto("about:blank");
  const names = new Set();
  playground.page.on(
    "request",
    (request) => request.isNavigationRequest() || names.add(basename(request.url(), ".xz")),
  );
  await playground.open(address);
  return [...names].filter((name) => !["icon.svg", "worker_bg.wasm"].includes(name)).sort();
}

/** All that the page shows of a result, marks included. */
async function result(playground) {
  const shown = [playground.verdict, playground.editor, playground.viewer];
  // Not the HTML, whose attributes come in any order.
  const read = (part) =>
    Array.from(part.querySelectorAll("[class]"), (it) => `${[...it.classList]}: ${it.textContent}`);
  const problems = playground.problems.locator(".summary, .labels, .advice p").allTextContents();
  return Promise.all([problems, ...shown.map((part) => part.evaluate(read))]);
}

browserTest("the opening result needs no engine", { build: "starter" }, async (playground) => {
  assert.deepEqual(await filesFor(playground, ""), PAGE);
  assert.equal(await playground.answeredBy(), "recording");
  assert.match(await playground.text(playground.output), /%obj\.relocated/);
});

browserTest("the recorded result is the engine's, and holds for no other settings", async (playground) => {
  const recorded = await result(playground);
  await playground.page.getByRole("radio", { name: "LLVM" }).check();
  await playground.settled();
  assert.match(await playground.verdict.textContent(), /LLVM’s verifier/);
  await playground.page.getByRole("radio", { name: "Precise" }).check();
  await playground.settled();
  assert.deepEqual([await playground.answeredBy(), await result(playground)], ["engine", recorded]);
});

browserTest("a link's result needs only the starter, and so do edits", { build: "starter" }, async (playground) => {
  assert.deepEqual(await filesFor(playground, LINK), [...PAGE, "starter.js", "starter_bg.wasm"]);
  assert.equal(await playground.paste(DECLARATIONS + polling("f")), "clean");
  assert.equal(await playground.answeredBy(), "starter");
});

browserTest("a link shows its text before any engine has come", { build: "starter" }, async (playground) => {
  await playground.page.route("**/starter_bg.wasm*", () => {});
  await playground.page.goto("about:blank");
  await playground.page.goto(playground.url + LINK);
  await playground.line(playground.source, "define").waitFor();
  assert.equal(await playground.verdict.getAttribute("data-state"), "busy");
});

for (const address of ["?example=loop&panel=graph", "?example=loop&panel=run", "?lesson=why-pointers-move"]) {
  browserTest(
    `the verdict of ${address} does not wait for the full engine`,
    { build: "starter", address },
    async (playground) => {
      assert.equal(await playground.answeredBy(), "starter");
    },
  );
}

browserTest("the full engine takes over from the starter", { build: "both" }, async (playground) => {
  const { page } = playground;
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/worker_bg.wasm", (route) => held.then(() => route.continue()));
  await reload(playground);
  await type(playground, "; typed");
  assert.equal(await playground.answeredBy(), "starter");
  release();
  await playground.fullEngine();
  assert.equal(await playground.answeredBy(), "engine");
  assert.match(await playground.text(playground.source), /; typed/);
});

browserTest("both builds show the same for each example", { build: "starter" }, async (starter, context) => {
  const engine = await site.visit({ build: "engine" });
  context.after(() => engine.page.context().close());
  const names = readdirSync("www/examples").map((file) => basename(file, ".ll"));
  const both = [starter, engine];
  await Promise.all(both.map((it) => it.open("?example=loop")));
  for (const name of names) {
    for (const { page } of both) {
      await page.evaluate((name) => {
        history.pushState(null, "", `?example=${name}`);
        dispatchEvent(new PopStateEvent("popstate"));
      }, name);
    }
    await Promise.all(both.map((it) => it.drawn().then(() => it.settled())));
    assert.deepEqual(await result(starter), await result(engine), name);
    assert.deepEqual([await starter.answeredBy(), await engine.answeredBy()], ["starter", "engine"]);
  }
  assert.match(await starter.verdict.textContent(), /stale use/);
  assert.deepEqual(engine.faults, []);
});

test("a download that is cut short is told, and does not hang", async (context) => {
  const { page } = await site.visit();
  context.after(() => page.context().close());
  await page.route("**/app_bg.wasm*", async (route) => {
    const whole = await (await route.fetch()).body();
    await route.fulfill({ body: whole.subarray(0, 100_000) });
  });
  await page.goto(site.url);
  await page.getByText("The playground could not start").waitFor();
});
