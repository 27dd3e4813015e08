import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { browserTest } from "./support/harness.js";
import { DECLARATIONS, P } from "./support/ir.js";
import { Playground } from "./support/playground.js";
import { copied, downloaded, share, statepoint } from "./support/sharing.js";

const STILL = { reducedMotion: "reduce" };
const PROJECTOR = { ...STILL, viewport: { width: 1280, height: 720 } };
const lessonFile = (name) => readFileSync(`www/lessons/04-base-and-derived/${name}.ll`, "utf8");

async function atRest(playground) {
  await playground.settled();
  await playground.page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
  await playground.drawn();
}

/** Opens `link` in a profile that has never seen the page. */
async function inFreshProfile(playground, link, body, viewport = playground.page.viewportSize()) {
  const profile = await playground.page
    .context()
    .browser()
    .newContext({ ...STILL, viewport });
  const other = new Playground(await profile.newPage(), playground.url);
  try {
    await other.open(link);
    await atRest(other);
    await body(other);
    assert.deepEqual(other.faults, []);
  } finally {
    await profile.close();
  }
}

async function linkOf(playground) {
  const link = await share(playground);
  await playground.page.keyboard.press("Escape");
  return link;
}

/** The words of everything under the header, and what is marked and chosen there. */
function screen({ page }) {
  return page.locator(".workbench").evaluate((root) => {
    const all = (selector, read) => [...root.querySelectorAll(selector)].map(read);
    return {
      words: all(".verdict, .cm-content, .stage-bar, .panel", (it) => it.textContent),
      marks: all(
        ".line-cursor, .line-current, .line-related, .sp-lit, .block[aria-current=true]",
        (it) => it.textContent,
      ),
      controls: all("input, select", (it) => [it.checked, it.value]),
      places: all(".block, .object", (it) => it.getAttribute("transform")),
    };
  });
}

browserTest(
  "a faulting step is found in a fresh profile",
  { ...STILL, address: "?example=base-phi" },
  async (playground) => {
    const { page } = playground;
    await playground.button("Stages").click();
    await playground.button(/^Next$/).click();
    await page.getByRole("tab", { name: "Run" }).click();
    await page.getByTestId("run").getByLabel("As written").check();
    await playground.button("To the fault").click();
    await atRest(playground);
    const count = await page.getByTestId("run-count").textContent();
    await inFreshProfile(playground, await linkOf(playground), async (other) => {
      assert.match(await other.page.locator(".run-outcome").textContent(), /^Fault in .*as written/);
      assert.equal(await other.page.getByTestId("run-count").textContent(), count);
      assert.ok(await other.page.getByRole("radio", { name: "Bases" }).isChecked());
      assert.equal(await other.page.locator(".entry.faulty").count(), 1);
    });
  },
);

browserTest("any state, shared and opened, shows the same", STILL, async (playground) => {
  const { page } = playground;
  let seed = Number(process.env.SEED ?? 19);
  const below = (limit) => {
    seed = (seed * 48_271) % 0x7fff_ffff;
    return seed % limit;
  };
  const any = async (selector, act = (it) => it.click()) => {
    const all = page.locator(selector).filter({ visible: true });
    const count = await all.count();
    if (count > 0) await act(all.nth(below(count)));
  };
  const anywhere = [
    () => any('[data-testid="source"] .tok-local'),
    () => any('[data-testid="output"] .tok-local'),
    () => page.keyboard.press("Alt+n"),
    () => page.keyboard.press("Alt+x"),
  ];
  const choose = (select) => select.selectOption({ index: 1 });
  const inPanel = {
    Problems: [() => any(".problem .summary"), () => any(".actions [aria-expanded]")],
    Inspector: [() => any(".inspector .link")],
    Graph: [() => any('[aria-label="Turn the graph"]'), () => any(".about select:has(option + option)", choose)],
    "Stack map": [() => page.getByLabel("Paste a stack map").fill("no map")],
    Run: [() => any(".run-choices select", choose), () => any('.run-bar .button[aria-disabled="false"]')],
  };
  for (const [panel, actions] of Object.entries(inPanel)) {
    await playground.open(`?example=${["poisoned-phi", "stale-use", "base-phi", "loop"][below(4)]}`);
    await page.getByRole("tab", { name: panel }).click();
    for (const act of [anywhere[below(4)], anywhere[below(4)], anywhere[below(4)], ...actions]) {
      await atRest(playground);
      await act();
    }
    const link = await linkOf(playground);
    await inFreshProfile(playground, link, async (other) => {
      // Some parts of a panel come later than it, and do not say that they are awaited.
      const screens = () => Promise.all([screen(other), screen(playground)]);
      for (let tries = 0; tries < 100 && !isDeepStrictEqual(...(await screens())); tries++)
        await other.page.waitForTimeout(100);
      assert.deepEqual(...(await screens()));
    });
  }
});

browserTest("an exercise travels in a link, and is failed and then passed", async (playground) => {
  const { page } = playground;
  const task = "<img src=x onerror=alert(1)> Mend `%item`.";
  await playground.paste(lessonFile("start"));
  const fix = await page.locator(".fix").first().textContent();
  assert.match(fix, /^Relocate/);
  await share(playground);
  await playground.button("Make an exercise").click();
  await page.getByLabel("Task", { exact: true }).fill(task);
  await playground.button("Take the solution").click();
  await page.getByText("The solution does not meet").waitFor();
  await page.getByLabel("Solution", { exact: true }).fill(lessonFile("solution"));
  const link = await page.getByLabel("Link to the exercise").inputValue();
  await page.getByText("The link holds the solution").waitFor();
  await playground.assertAccessible();

  await inFreshProfile(playground, link, async (student) => {
    const inState = (state) => student.page.locator(`[data-testid="task"][data-state="${state}"]`).waitFor();
    await inState("open");
    assert.equal(await student.page.locator(".task .prose").textContent(), task.replaceAll("`", ""));
    await student.page.getByRole("button", { name: "Explain" }).first().waitFor();
    await atRest(student);
    assert.equal(await student.button(fix).count(), 0);
    await student.paste(lessonFile("solution").replace("i32 0, i32 1)", "i32 0, i32 0)"));
    await student.page.getByText("where it should load from offset 16").waitFor();
    await student.paste(lessonFile("solution").replaceAll("%item", "%mine"));
    await inState("solved");
    await student.page.reload();
    await inState("solved");
    assert.match(statepoint(["grade", link, "-"], await linkOf(student)).stdout, /1 of 1 answer passed/);
  });
});

browserTest("a clicker reveals the answers, and steps through stages and runs", PROJECTOR, async (playground) => {
  const { page } = playground;
  const label = () =>
    playground.source.locator("[data-label]").evaluate((it) => getComputedStyle(it, "::after").display);
  await playground.open("?example=first-relocate&present&hide&short&size=28");
  assert.match(await playground.text(playground.source), /ptr¹ %obj/);
  assert.deepEqual([await label(), await playground.viewer.isVisible()], ["none", false]);
  assert.doesNotMatch(await playground.verdict.textContent(), /Safe/);
  await playground.editor.focus();
  await page.keyboard.press("PageDown");
  await playground.verdict.getByText("Safe").waitFor();
  assert.notEqual(await label(), "none");
  for (const key of ["PageDown", "PageDown", "PageDown", "PageUp"]) await page.keyboard.press(key);
  await page.getByTestId("stages").getByText("needs its base").waitFor();

  await playground.open("?example=stale-use&present");
  await page.keyboard.press("PageDown");
  await playground.problems.getByText("%obj").first().waitFor();
  assert.equal(await page.getByTestId("stages").count(), 0);

  await playground.open("?example=stale-use&present&panel=run&show=panel&size=28");
  await atRest(playground);
  for (const key of ["PageDown", "PageDown", "PageDown", "PageUp"]) await page.keyboard.press(key);
  await page.getByTestId("run-count").getByText("2 /").waitFor();
  await atRest(playground);
  const picture = await page.locator(".run-picture").boundingBox();
  const name = await page.locator(".entry text").first().boundingBox();
  assert.ok(picture.width > 1200 && picture.height > 500 && name.height > 24, JSON.stringify([picture, name]));
  await playground.assertAccessible();
  await page.keyboard.press("Escape");
  await playground.button("Examples").waitFor();
});

browserTest(
  "the embed that Share offers has the heap in sight",
  { ...STILL, address: "?example=stale-use&panel=run" },
  async (playground) => {
    const { page } = playground;
    await playground.button("To the fault").click();
    await share(playground);
    await page.getByText("Embed in a page").click();
    await page.getByRole("radio", { name: "Dark" }).check();
    const line = await page.getByLabel("HTML to embed").inputValue();
    const [, address, width, height] = line.match(/^<iframe src="(.*?)".* width="(\d+)" height="(\d+)"/);
    const check = async (frame) => {
      assert.equal(await frame.page.locator("html").getAttribute("data-theme"), "dark");
      for (const part of [".entry.faulty", ".object", '[data-testid="source"] .line-current']) {
        const box = await frame.page.locator(part).boundingBox();
        assert.ok(box.y + box.height <= 420 && box.x + box.width <= 720, part);
      }
    };
    await inFreshProfile(playground, address.replaceAll("&amp;", "&"), check, { width: +width, height: +height });
  },
);

browserTest(
  "the page saves what the command draws",
  { ...STILL, address: "?example=stale-use&panel=run" },
  async (playground) => {
    await playground.button("To the fault").click();
    const link = await share(playground);
    await playground.page.getByText("Pictures for slides").click();
    for (const view of ["panes", "graph", "run", "stack map"]) {
      const drawn = statepoint(["draw", link, "--view", view.replace(" ", "")]).stdout;
      assert.deepEqual(await downloaded(playground, `Save the ${view} as SVG`), [
        `${view.replace(" ", "")}.svg`,
        drawn,
      ]);
    }
    assert.equal(
      await copied(playground, "Copy After as it is shown", "After"),
      await playground.text(playground.output),
    );
  },
);

browserTest("paper gets the whole function and no toolbars", async (playground) => {
  const { page } = playground;
  const calls = Array.from({ length: 150 }, (_, index) => `  call void @poll()\n  store i64 ${index}, ${P} %p\n`);
  await playground.paste(`${DECLARATIONS}define void @long(${P} %p) gc "coreclr" {\n${calls.join("")}  ret void\n}`);
  await page.emulateMedia({ media: "print" });
  for (const pane of ["before", "after"])
    await page.locator(`.printed-${pane}`, { hasText: "store i64 149" }).waitFor();
  assert.equal(await page.locator(".printed-after .line-relocate").count(), 150);
  assert.equal(await page.locator(".button").filter({ visible: true }).count(), 0);
  const pages = (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g);
  assert.ok(pages.length > 4, `${pages.length} pages`);
});
