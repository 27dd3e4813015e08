import assert from "node:assert/strict";
import { browserTest } from "./support/harness.js";

const REF = "ptr addrspace(1)";

/** The Run panel of a playground. */
function panel({ page }) {
  const root = page.getByTestId("run");
  return {
    root,
    sentence: () => root.locator(".run-sentence .words").textContent(),
    /** Waits until the picture is that of `step`, and all in it has come to rest. */
    async at(step) {
      await root
        .getByTestId("run-count")
        .getByText(new RegExp(`^${step} /`))
        .waitFor();
      await page.locator('[data-testid="run"][aria-busy="false"] .run-picture:not(.moving)').waitFor();
    },
    place: (object) => root.locator(`[data-object="${object}"]`).getAttribute("transform"),
  };
}

browserTest(
  "the stale-use example steps to its fault",
  { address: "?example=stale-use&panel=run" },
  async (playground) => {
    const run = panel(playground);
    await run.at(0);
    const before = await run.place("A");

    await playground.button("Step forward").click();
    await run.root.locator(".moving").waitFor();
    await run.at(1);
    assert.match(await run.sentence(), /@do_work\(\) the collector moves 1 object/);
    const after = await run.place("A");
    assert.notEqual(after, before);

    for (const step of [2, 3, 4]) {
      await playground.page.keyboard.press("ArrowRight");
      await run.at(step);
      assert.equal(await run.place("A"), after);
    }
    assert.match(await run.sentence(), /Reads through %obj, which is stale: the safepoint on line 6 moved object A/);
    assert.match(await run.root.locator(".entry.faulty").textContent(), /%obj is old A/);
    for (const pane of [playground.source, playground.output]) {
      assert.match((await pane.locator(".sp-current").allTextContents()).join(""), /%value = load/);
    }
    await playground.assertAccessible();

    await playground.page.keyboard.press("Shift+ArrowLeft");
    await run.at(1);
    await playground.page.keyboard.press("Home");
    await run.at(0);
    assert.equal(await run.place("A"), before);
  },
);

browserTest(
  "as written, a right program fails; nothing moves for who asks so",
  { address: "?example=first-relocate&panel=run" },
  async (playground) => {
    const run = panel(playground);
    await playground.page.emulateMedia({ reducedMotion: "reduce" });
    await run.root.getByText("No fault").waitFor();
    await playground.button("Next safepoint").click();
    await run.root.getByText("the collector moves").waitFor();
    assert.equal(await run.root.locator(".moving").count(), 0);

    await run.root.getByLabel("As written").check();
    await playground.button("To the fault").click();
    await run.root.getByText("has been freed").waitFor();
  },
);

browserTest("Show me opens the run whose choices lead to the finding", {}, async (playground) => {
  await playground.paste(`define i8 @rare(${REF} %p, i64 %n) gc "statepoint-example" {
  %raw = addrspacecast ${REF} %p to ptr
  switch i64 %n, label %read [ i64 77, label %slow ]
slow:
  call void @poll()
  br label %read
read:
  %v = load i8, ptr %raw
  ret i8 %v
}
declare void @poll()`);
  await playground.button("Show me").click();
  const run = panel(playground);
  await run.at(6);
  assert.match(await run.sentence(), /Reads through %raw/);
  const choice = run.root.getByRole("textbox", { name: "%n" });
  assert.equal(await choice.inputValue(), "77");

  await choice.fill("5");
  await choice.press("Enter");
  await run.root.getByText("No fault").waitFor();
});

browserTest("an endless run stays small on the page", { address: "?panel=run" }, async (playground) => {
  await playground.paste(`define void @grow() gc "statepoint-example" {
entry:
  br label %loop
loop:
  %list = phi ${REF} [ null, %entry ], [ %node, %loop ]
  %node = call ${REF} @allocate() "gc-leaf-function"
  store ${REF} %list, ${REF} %node
  br label %loop
}
declare ${REF} @allocate()`);
  const run = panel(playground);
  playground.page.setDefaultTimeout(120_000);
  await run.root.getByText("0 / 1000000").waitFor();
  await run.at(0);
  await playground.button("To the end").click();
  await run.at(1000000);
  assert.equal(await run.sentence(), "Stopped after 1000000 steps.");
  assert.ok((await run.root.locator("*").count()) < 2500);
});
