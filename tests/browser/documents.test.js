// Each document keeps its own text, settings and undo history, and nothing that was written is lost.
import assert from "node:assert/strict";
import { choose, duplicateTab, newTab, press, reload, source, stored, type } from "./support/documents.js";
import { browserTest } from "./support/harness.js";
import { DECLARATIONS, polling } from "./support/ir.js";
import { Playground } from "./support/playground.js";
import { downloaded, fixture, noise, notice } from "./support/sharing.js";

const named = (name) => DECLARATIONS + polling(name);
const MINE = named("mine");
const LESSON = "?lesson=why-pointers-move";
const rules = ({ page }, name) => page.locator(".dock").getByRole("radio", { name });

async function titles({ page }) {
  await page.locator("#drafts-button").click();
  await page.locator(".forget").waitFor();
  return page.locator(".draft .title").allTextContents();
}

async function openLesson(playground) {
  await choose(playground, "lessons", /^1\. /);
  await playground.page.getByTestId("task").waitFor();
}

for (const [kind, address, open] of [
  ["a second tab on a draft", "", newTab],
  ["a duplicated tab", "", duplicateTab],
  ["a second tab on a lesson", LESSON, newTab],
]) {
  browserTest(`${kind} leaves the first its text`, { address }, async (playground) => {
    await playground.paste(MINE);
    const other = await open(playground, address);
    await type(other, "; other");
    await reload(playground);
    assert.equal(await source(playground), MINE);
    await type(playground, "; first");
    for (const tab of [playground, other]) await reload(tab);
    assert.deepEqual([await source(playground), await source(other)], [`${MINE}; first`, `${MINE}; other`]);
    assert.equal(new URL(playground.page.url()).search, address);
  });
}

browserTest("undo stays within its document, and is still there on return", async (playground) => {
  await playground.paste(MINE);
  await type(playground, "; typed");
  await openLesson(playground);
  const lesson = await source(playground);
  await playground.editor.focus();
  await press(playground, "ControlOrMeta+z");
  assert.equal(await source(playground), lesson);
  await type(playground, "; attempt");
  await playground.button("Close the lessons").click();
  await press(playground, "ControlOrMeta+z");
  assert.equal(await source(playground), MINE);
  await openLesson(playground);
  assert.equal(await source(playground), `${lesson}; attempt`);
  await press(playground, "ControlOrMeta+z");
  assert.equal(await source(playground), lesson);
});

browserTest("each draft has its own settings, whatever is undone", async (playground) => {
  await playground.paste(MINE);
  await playground.paste(named("other"));
  await rules(playground, "LLVM").check();
  await choose(playground, "drafts", "@mine");
  await playground.editor.focus();
  await press(playground, "ControlOrMeta+z");
  assert.deepEqual([await source(playground), await rules(playground, "Precise").isChecked()], [MINE, true]);
  await playground.page.goBack();
  await playground.line(playground.source, "@other").waitFor();
  assert.ok(await rules(playground, "LLVM").isChecked());
});

browserTest("an edit to a long text is kept when a paste follows at once", async (playground) => {
  await playground.paste(noise(500) + MINE);
  await type(playground, "; first words");
  await playground.page.keyboard.insertText(", last words");
  await playground.startPaste(named("pasted"));
  await reload(playground);
  assert.match(await stored(playground), /; first words, last words/);
});

browserTest("a text that there is no room for is offered, guarded, and saved once there is", async (playground) => {
  const { page } = playground;
  const large = (name) => named(name) + `;${"-".repeat(1022)}\n`.repeat(3 << 10);
  await playground.drop("first.ll", Buffer.from(large("first")));
  await playground.drop("second.ll", Buffer.from(large("second")));
  await notice(playground, "storage is full");
  assert.ok((await downloaded(playground, /^Download$/))[1] === large("second"));

  await choose(playground, "examples", "Loop");
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();

  await playground.button("Not saved").click();
  await playground.button("Download @second").waitFor();
  await playground.assertAccessible();
  await playground.button("Delete @first").click();
  await playground.button("Not saved").waitFor({ state: "detached" });
  await playground.open();
  await playground.line(playground.source, "@second").waitFor();
});

browserTest("no draft is dropped for a new one, and deleting one can be undone", async (playground) => {
  const drafts = Array.from({ length: 25 }, (_, n) => [
    `statepoint-playground.draft.${n}`,
    `v1.{"saved":${n}}\n; ${n}`,
  ]);
  await playground.page.evaluate((all) => void Object.assign(localStorage, all), Object.fromEntries(drafts));
  await playground.paste(MINE);
  assert.equal((await titles(playground)).length, 26);
  await playground.button(/^Delete ; 24$/).dblclick();
  assert.match(await stored(playground), /; 23/);
  assert.doesNotMatch(await stored(playground), /; 24/);
  await playground.page.keyboard.press("Escape");
  await playground.button("Undo").click();
  await reload(playground);
  assert.deepEqual((await titles(playground)).slice(0, 2), ["@mine", "; 24"]);
});

browserTest("an example keeps the rules, and its settings outlive a reload", async (playground) => {
  const { page } = playground;
  await rules(playground, "LLVM").check();
  await choose(playground, "examples", "Hidden root");
  assert.ok(await rules(playground, "LLVM").isChecked());
  await playground.button("Settings").click();
  await page.getByLabel("mem2reg").check();
  await reload(playground);
  assert.match(page.url(), /\?example=hidden-root$/);
  assert.deepEqual(
    [await rules(playground, "LLVM").isChecked(), await page.getByLabel("mem2reg").isChecked()],
    [true, true],
  );
});

browserTest(
  "the panel chosen on a link outlives a reload",
  { address: new URL(fixture("v1-link.txt")).hash },
  async (playground) => {
    await playground.page.getByRole("tab", { name: "Problems" }).click();
    await reload(playground);
    assert.match(await playground.page.getByRole("tab", { selected: true }).textContent(), /^Problems/);
  },
);

browserTest("forgetting everything asks first, and empties the storage and every tab", async (playground) => {
  const { page } = playground;
  await page.evaluate(() => localStorage.setItem("other-site", "stays"));
  await playground.paste(named("secret"));
  const other = await newTab(playground, LESSON);
  await type(other, "; secret");
  await titles(playground);
  await playground.button("Forget everything on this device").click();
  await playground.assertAccessible();
  assert.match(await stored(playground), /secret/);
  await playground.button("Forget everything").click();
  await other.page.getByTestId("task").waitFor({ state: "detached" });
  for (const tab of [playground, other]) {
    await tab.editor.focus();
    await press(tab, "ControlOrMeta+z");
    assert.doesNotMatch(await source(tab), /secret/);
    await reload(tab);
    assert.equal(await stored(tab), "other-site\nstays");
  }
});

browserTest("all that version 1 stored opens whole", async (playground) => {
  const { page } = playground;
  await page.evaluate((all) => void Object.assign(localStorage, all), JSON.parse(fixture("v1-storage.json")));
  await page.evaluate(() => history.replaceState(1798000500000, ""));
  await reload(playground);
  assert.equal(await source(playground), "; from a link\n");
  assert.equal(await source(await newTab(playground)), fixture("source.ll"));
  await playground.open(LESSON);
  assert.equal(await source(playground), "; my attempt: café\n");
  await page.locator("#lessons-button").click();
  assert.match(await page.locator("#lessons .item", { hasText: "Solved" }).textContent(), /^5\. /);
});

/** Opens a page that embeds `address`, and gives the playground in its frame. */
async function embed({ page, url }, address) {
  const body = `<link rel=icon href=data:,><iframe width=1300 height=700 src="./${address}"></iframe>`;
  await page.route("**/blog.html*", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${url}blog.html`);
  return page.frameLocator("iframe");
}

async function editInFrame({ page }, frame) {
  await frame.locator('[data-testid="verdict"]:not([data-state="busy"])').waitFor();
  await frame.getByTestId("source").getByRole("textbox").focus();
  await page.keyboard.insertText("; reader\n");
  await frame.getByRole("tab", { name: "Problems" }).click();
  await frame.getByRole("radio", { name: "LLVM" }).check();
}

for (const address of ["?example=stale-use", LESSON]) {
  browserTest(`the full page opens with what was changed in a frame of ${address}`, async (playground) => {
    const frame = await embed(playground, `${address}&embed`);
    await editInFrame(playground, frame);
    // A frame on another site does not share the page's storage.
    await playground.page.evaluate(() => localStorage.clear());
    const opened = playground.page.context().waitForEvent("page");
    await frame.getByRole("link", { name: "full page" }).click();
    const full = new Playground(await opened, playground.url);
    await full.settled();
    assert.match(await source(full), /^; reader\n./);
    assert.ok(await rules(full, "LLVM").isChecked());
    assert.equal(await full.page.getByTestId("task").count(), Number(address === LESSON));
  });
}

browserTest("Back in the host page leaves a frame as it was", async (playground) => {
  const { page, url } = playground;
  const frame = await embed(playground, "?embed&example=stale-use");
  await page.evaluate(() => history.pushState(null, "", "#section"));
  await editInFrame(playground, frame);
  await page.goBack();
  await page.goto(`${url}icon.svg`);
  await page.goBack();
  await frame.getByTestId("source").getByText("; reader").waitFor();
  await frame.getByTestId("source").getByText("@stale").waitFor();
  assert.equal(await stored(playground), "");
});

// The same steps are taken by the thousand in src/share/workspace/tests.rs. This holds the page to them.
browserTest("a seeded walk of edits, openings, reloads and tabs loses nothing", async (playground) => {
  let seed = 13;
  const pick = (all) => {
    seed = (seed * 48_271) % 0x7fff_ffff;
    return all[seed % all.length];
  };
  const [tabs, written] = [[playground, await newTab(playground)], []];
  const write = (how) => async (tab) => {
    written.push(`; word ${written.length};`);
    await how(tab, `${written.at(-1)}\n`);
  };
  const steps = [
    write(type),
    write(type),
    write((tab, word) => tab.paste(word)),
    (tab) => choose(tab, "examples", pick(["Loop", "Deopt"])),
    openLesson,
    async (tab) => {
      const all = await titles(tab);
      await (all.length > 0
        ? tab.page
            .locator(".draft .item")
            .nth(pick([...all.keys()]))
            .click()
        : press(tab, "Escape"));
    },
    async (tab) => {
      const before = await source(tab);
      await reload(tab);
      if (before.includes("; word")) assert.equal(await source(tab), before);
    },
  ];
  for (let step = 0; step < 20; step++) {
    const [tab, other] = pick([tabs, tabs.toReversed()]);
    const untouched = await source(other);
    await pick(steps)(tab);
    await tab.settled();
    assert.equal(await source(other), untouched, `step ${step}`);
    const all = await stored(tab);
    for (const word of written) assert.ok(all.includes(word), `step ${step} lost ${word}`);
  }
  assert.ok(written.length > 3);
});
