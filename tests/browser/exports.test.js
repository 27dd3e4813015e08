import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readLessons } from "../../scripts/lessons.js";
import { browserTest, PHONE } from "./support/harness.js";
import { DECLARATIONS, manyFunctions } from "./support/ir.js";
import { copied, downloaded, fixture, notice, share, statepoint } from "./support/sharing.js";
import { SITE } from "./support/site.js";

const HOSTILE = fixture("hostile.ll");
const FAULT = `define i64 @secret(ptr addrspace(1) %password) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %word = load i64, ptr addrspace(1) %password
  ret i64 %word
}
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
`;

async function startReducing(playground, { neutralNames } = {}) {
  await playground.page.getByRole("tab", { name: "Reduce" }).click();
  if (neutralNames) await playground.page.getByLabel("neutral").check();
  await playground.page.locator("#reduce").click();
}

browserTest("the report and the test are those of the command line", async (playground) => {
  await playground.paste(DECLARATIONS + FAULT);
  const printed = (...flags) => statepoint(["report", "-", ...flags], DECLARATIONS + FAULT).stdout;
  const report = await copied(playground, "Copy as report", "the bug report");
  assert.match(report, /error\[unrelocated-use\]/);
  assert.equal(report, printed("--base", playground.url));
  await share(playground);
  assert.equal(await copied(playground, "Copy the regression test", "the regression test"), printed("--as-test"));
  assert.deepEqual(await downloaded(playground, "Download the bug report"), ["report.md", report]);
});

browserTest("a pane is copied and downloaded whole, in exact text", async (playground) => {
  const text = manyFunctions(80) + HOSTILE;
  await playground.paste(text);
  const rewritten = statepoint(["rewrite", "-"], text).stdout;
  assert.equal(await copied(playground, "Copy your IR", "your IR"), text);
  assert.equal(await copied(playground, "Copy the rewritten IR", "the rewritten IR"), rewritten);
  assert.deepEqual(await downloaded(playground, "Download your IR"), ["input.ll", text]);
  assert.deepEqual(await downloaded(playground, "Download the rewritten IR"), ["rewritten.ll", rewritten]);
});

browserTest("where there is no clipboard, a download is offered", async (playground) => {
  await playground.page.evaluate(() => void Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await playground.button("Copy as report").click();
  await playground.button(/^Copy$/).click();
  const [name, text] = await downloaded(playground, /^Download$/);
  assert.deepEqual([name, text.includes("### Input")], ["report.md", true]);
});

browserTest("a text that cannot be read has no test", PHONE, async (playground) => {
  await playground.paste("define void @f() {\n  retrun void\n}\n");
  await share(playground);
  await playground.button("Copy the regression test").click();
  await notice(playground, "No test can be written");
  assert.ok(await playground.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

browserTest(
  "hostile names stay text in every panel and menu, and in the Compiler Explorer link",
  async (playground) => {
    const { page } = playground;
    const assertInert = async (where) => {
      await playground.settled();
      assert.equal(await page.locator(".app :is(script, img, details:has(script))").count(), 0, where);
      assert.equal(await page.evaluate(() => window.injected), undefined, where);
    };
    assert.equal(await playground.paste(HOSTILE), "findings");
    assert.ok((await playground.problems.textContent()).includes("%\"```<script>'$(echo a)'</script>\""));
    await playground.line(playground.source, "getelementptr").click();
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await assertInert(await tab.textContent());
    }
    for (const menu of ["functions", "drafts"]) {
      await page.locator(`#${menu}-button`).click();
      await page.locator(`#${menu}`).getByText("<script>").first().waitFor();
      await assertInert(menu);
      await page.keyboard.press("Escape");
    }
    await share(playground);
    const href = await page.getByRole("link", { name: "Open in Compiler Explorer" }).getAttribute("href");
    const [, state] = href.match(/^https:\/\/godbolt\.org\/clientstate\/([\w=-]+)$/);
    const [session] = JSON.parse(Buffer.from(state, "base64url")).sessions;
    assert.equal(session.source, HOSTILE);
    assert.match(session.compilers[0].options, /verify<safepoint-ir>/);
  },
);

browserTest("the policy forbids inline code and other origins, and every request stays at home", async (playground) => {
  const { page } = playground;
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
  const sources = new Set(policy.split(";").flatMap((directive) => directive.trim().split(" ").slice(1)));
  assert.match(policy, /^default-src 'none'/);
  assert.deepEqual([...sources].sort(), ["'none'", "'self'", "'wasm-unsafe-eval'", "data:"]);

  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await playground.open("?example=stale-use");
  for (const tab of await page.getByRole("tab").all()) await tab.click();
  await copied(playground, "Copy as report", "the bug report");
  await share(playground);
  assert.ok(requests.some((url) => url.endsWith(".wasm")));
  assert.deepEqual(
    requests.filter((url) => !url.startsWith(playground.url)),
    [],
  );
});

browserTest("a reduction keeps the finding, hides names, and can be undone", async (playground) => {
  await playground.paste(manyFunctions(140) + FAULT);
  await startReducing(playground, { neutralNames: true });
  await notice(playground, /Reduced from 2,\d{3} lines/);
  assert.equal(await playground.settled(), "findings");
  const reduced = await playground.text(playground.source);
  assert.ok(reduced.trim().split("\n").length <= 15, reduced);
  assert.doesNotMatch(reduced, /secret|password|poll/);
  assert.match(await playground.verdict.textContent(), /1 stale use/);
  await playground.assertAccessible();
  await playground.button("Undo").click();
  await playground.settled();
  assert.match(await playground.verdict.textContent(), /@secret/);
});

browserTest("a reduction shows its progress, and Cancel ends its worker", async (playground) => {
  const { page } = playground;
  await playground.paste(DECLARATIONS + FAULT);
  // In place of a reduction that lasts, one that reports progress and never ends.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.kind !== "Reduce") return postMessage.call(this, message);
      this.terminate = () => Object.assign(window, { isEnded: true });
      this.dispatchEvent(new MessageEvent("message", { data: { Progress: { done: 2, total: 7 } } }));
    };
  });
  await startReducing(playground);
  await page.getByText("5 lines left").waitFor();
  await page.locator(".reducer").getByRole("button", { name: "Cancel" }).click();
  await page.locator("#reduce:enabled").waitFor();
  await page.waitForFunction(() => window.isEnded);
  assert.equal(await playground.text(playground.source), DECLARATIONS + FAULT);
});

browserTest("the single file works from disk, with no network", async (playground, context) => {
  const { page } = playground;
  const folder = mkdtempSync(join(tmpdir(), "single-file-"));
  context.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(SITE, "statepoint-playground.html"), join(folder, "alone.html"));
  const address = pathToFileURL(join(folder, "alone.html")).href;
  const requests = [];
  await page.context().setOffline(true);
  page.context().on("request", (request) => requests.push(request.url()));

  assert.equal(await playground.open(address + new URL(fixture("v1-plain-link.txt")).hash), "clean");
  assert.match(await playground.text(playground.output), /%object\.relocated/);
  await page.getByRole("tab", { name: "Graph" }).click();
  await page.locator(".drawing text").first().waitFor();
  await playground.open(`${address}?lesson=${readLessons()[0].name}`);
  await page.getByRole("heading", { name: readLessons()[0].title }).waitFor();
  await playground.open(address);
  await playground.paste(manyFunctions(3) + FAULT);
  await startReducing(playground);
  await notice(playground, "Reduced from");
  await share(playground);
  const [, report] = await downloaded(playground, "Download the bug report");
  assert.doesNotMatch(report, /file:/);
  await page.keyboard.press("Escape");
  await playground.assertAccessible();
  assert.deepEqual(
    requests.filter((url) => !url.startsWith("blob:") && !url.startsWith(address)),
    [],
  );
});
