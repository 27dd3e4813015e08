import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { readLessons } from "../../scripts/lessons.js";
import { browserTest, PHONE } from "./support/harness.js";

const lessons = readLessons();
const [first, second] = lessons;
const at = (lesson) => `?lesson=${lesson.name}`;

/** Waits until `lesson` is open and its task is "open" or "solved". */
async function reach({ page }, lesson, state) {
  await page.getByRole("heading", { name: lesson.title, level: 2 }).waitFor();
  await page.locator(`[data-testid="task"][data-state="${state}"]`).waitFor();
}

const source = async (playground) => `${(await playground.text(playground.source)).trimEnd()}\n`;

browserTest("each lesson can be read, solved and left for the next", { address: at(first) }, async (playground) => {
  const { page } = playground;
  for (const lesson of lessons) {
    await reach(playground, lesson, "open");
    assert.equal(new URL(page.url()).search, at(lesson));
    for (const link of await page.locator('article [data-show]:not([data-show="after"])').all()) {
      await link.click();
      await page.locator(`#tab-${await link.getAttribute("data-show")}[aria-selected="true"]`).waitFor();
    }
    await page.getByText("Solution", { exact: true }).click();
    await playground.button("Put it in the editor").click();
    await reach(playground, lesson, "solved");
    await playground.button(/^(Next: |Back to your own IR)/).click();
  }
  await page.getByTestId("task").waitFor({ state: "detached" });
  await page.locator("#lessons-button").click();
  assert.equal(await page.locator("#lessons .item", { hasText: "Solved" }).count(), lessons.length);
});

browserTest("a task is checked as one types, and says what is amiss", { address: at(first) }, async (playground) => {
  const { page } = playground;
  await playground.paste(first.rubric.solution.replace("  call void @do_work()\n", ""));
  await page.getByText("It would load from object A where it should call @do_work() as a safepoint.").waitFor();
  await playground.button("Start over").click();
  await playground.line(playground.source, "define").click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type('gc "statepoint-example" ');
  await reach(playground, first, "solved");
  for (const part of ["Hint", "Solution"]) await page.getByText(part, { exact: true }).click();
  await playground.assertAccessible();
  await page.reload();
  await reach(playground, first, "solved");
});

browserTest("lessons load on demand, spare the draft, and follow Back and Forward", async (playground) => {
  const { page } = playground;
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.ok(!fetched.some((name) => name.includes("lessons")));
  const draft = "define void @mine() {\n  ret void\n}\n";
  await playground.paste(draft);
  await page.locator("#lessons-button").click();
  await playground.button(first.title).waitFor();
  await playground.assertAccessible();
  await playground.button(first.title).click();
  await playground.paste(first.rubric.solution);
  await playground.button("Next lesson").click();
  await reach(playground, second, "open");
  await page.goBack();
  await reach(playground, first, "solved");
  await page.goBack();
  await page.getByTestId("task").waitFor({ state: "detached" });
  assert.equal(await source(playground), draft);
  await page.goForward();
  await reach(playground, first, "solved");
  await playground.button("Close the lessons").click();
  await playground.settled();
  assert.equal(await source(playground), draft);
  await playground.open(at(second));
  await playground.open();
  assert.equal(await source(playground), draft);
});

browserTest("other settings solve nothing", { address: "?lesson=hidden-roots" }, async (playground) => {
  const { page } = playground;
  await page.locator("#settings-button").click();
  await page.locator("#settings").getByRole("radio", { name: "LLVM" }).check();
  assert.equal(await playground.settled(), "clean");
  await page.getByText("Goals are checked with the lesson's settings").waitFor();
  await page.locator('[data-testid="task"][data-state="open"]').waitFor();
});

browserTest("no fix is offered that the lesson forbids", { address: at(second) }, async (playground) => {
  const { page } = playground;
  const fixes = page.locator(".problem .fix", { hasNotText: "Show me" });
  await fixes.click();
  await reach(playground, second, "solved");
  const strict = lessons.find(({ name }) => name === "comparing-stale-pointers");
  await playground.open();
  await playground.paste(strict.start);
  await fixes.first().waitFor();
  await playground.open(at(strict));
  await reach(playground, strict, "open");
  await playground.settled();
  await playground.button("Explain").click();
  // The worker answers in order, so the fixes have been vetted once this has come.
  await page.locator(".problem .explanation").waitFor();
  assert.equal(await fixes.count(), 0);
});

browserTest("on a phone, text and code take turns", { address: at(first), ...PHONE }, async (playground) => {
  const { page } = playground;
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await reach(playground, first, "open");
  assert.deepEqual([await playground.source.isVisible(), await overflow()], [false, 0]);
  await playground.assertAccessible();
  await page.getByRole("link", { name: "After pane" }).tap();
  await playground.output.waitFor();
  assert.deepEqual([await page.getByRole("list", { name: "Goals" }).isVisible(), await overflow()], [true, 0]);
  await playground.assertAccessible();
  await page.getByRole("radio", { name: "Text" }).tap();
  await reach(playground, first, "open");
});

browserTest("a lesson that is missing, or cannot be fetched, is said to be", async (playground) => {
  const { page } = playground;
  await playground.open("?lesson=<b>none");
  await page.getByText("There is no lesson called <b>none.").waitFor();
  await page.route("**/lessons.json", (route) => route.fulfill({ body: "<html>" }), { times: 1 });
  await playground.open(at(first));
  await page.locator(".notice", { hasText: "The lessons could not be loaded." }).waitFor();
  await page.locator("#lessons-button").click();
  await playground.button(first.title).click();
  await reach(playground, first, "open");
});

test("a teacher's Markdown stays text, and mistakes name their folder", (context) => {
  const root = mkdtempSync(join(tmpdir(), "lessons-"));
  context.after(() => rmSync(root, { recursive: true }));
  cpSync("www/lessons/01-why-pointers-move", join(root, "13-mine"), { recursive: true });
  const read = (prose, sections = "## Task\n## Hint\n## Solution\n") => {
    writeFileSync(join(root, "13-mine/lesson.md"), `# Mine\n\nA summary.\n\n${prose}\n\n${sections}`);
    return readLessons(root)[0];
  };
  assert.equal(read("<script>").prose, "<p>&lt;script&gt;</p>\n");
  assert.equal(read("").name, "mine");
  assert.throws(() => read("", "## Task\n"), /13-mine: lesson.md must have the sections/);
  assert.throws(() => read('[it](#run "%gone")'), /13-mine: start.ll does not hold "%gone"/);
});
