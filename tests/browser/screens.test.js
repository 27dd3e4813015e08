// A small phone, upright and on its side: all that matters is in sight, whole and uncovered.
import assert from "node:assert/strict";
import { browserTest, PHONE } from "./support/harness.js";
import { answered, pointAt } from "./support/inspecting.js";
import { noise, notice } from "./support/sharing.js";

/** Fails unless a tap near each corner of each of `parts` would land on it. */
async function assertInSight(parts) {
  await parts.first().waitFor();
  const hidden = await parts.evaluateAll((all) => {
    const isHit = (part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      const corners = [left + 4, right - 4].flatMap((x) => [top + 4, bottom - 4].map((y) => [x, y]));
      return corners.every((corner) => part.contains(document.elementFromPoint(...corner)));
    };
    return all.filter((part) => !isHit(part)).map((part) => part.ariaLabel ?? part.textContent);
  });
  assert.deepEqual(hidden, []);
}

/** The words of the page's own text that are split over two lines or spill out of their button. */
function mangledWords(page) {
  return page.evaluate(() => {
    const [texts, found] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      if (text.parentElement.closest(".compact, .bar .label, h1")) continue;
      const right = text.parentElement.closest(".button")?.getBoundingClientRect().right ?? Infinity;
      for (const { 0: word, index } of text.data.matchAll(/[\w.%@]+/g)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const boxes = [...range.getClientRects()];
        if (boxes.some((box) => box.top > boxes[0].top + 4 || box.right > right + 1)) found.push(word);
      }
    }
    return found;
  });
}

async function assertLegible({ page }) {
  await assertInSight(page.locator(":is(.bar, .pane-bar) :is(.button, .tab, .field):visible, .legend li"));
  assert.deepEqual(await mangledWords(page), []);
  const headline = page.locator(".verdict strong span");
  assert.ok(await headline.evaluate((words) => words.scrollWidth <= words.clientWidth));
}

for (const viewport of [
  { width: 360, height: 640 },
  { width: 800, height: 360 },
]) {
  const size = `${viewport.width}×${viewport.height}`;
  const options = { ...PHONE, viewport, reducedMotion: "reduce", address: "?example=poisoned-phi" };

  browserTest(`at ${size}, each panel shows what it is for`, options, async (playground) => {
    const { page } = playground;
    await playground.button("Show me").waitFor();
    await assertInSight(playground.problems.locator(".actions button"));
    await assertLegible(playground);

    await playground.button("Show me").tap();
    await page.locator(".entry.faulty").waitFor();
    await answered(playground);
    const [picture, fault] = await Promise.all(
      [".run-stage", ".entry.faulty"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(picture.height >= 140 && fault.y >= picture.y && fault.y + fault.height <= picture.y + picture.height);
    await assertInSight(page.locator(".run-stage"));
    await assertLegible(playground);

    for (const [name, subject] of [
      ["Graph", ".canvas > .tools .button"],
      ["Reduce", "#reduce"],
      ["Inspector", ".card:first-child h3"],
    ]) {
      await page.getByRole("tab", { name }).tap();
      await answered(playground);
      await assertInSight(page.locator(subject));
      await assertLegible(playground);
    }
    await pointAt(playground, playground.source, "%obj.moved = ", "%obj.moved");
    await page.keyboard.press("Alt+n");
    await answered(playground);
    await assertInSight(page.locator(".stage-bar :is(label, .button)"));
    await assertLegible(playground);
  });

  browserTest(`at ${size}, a notice covers nothing, and nothing covers it`, options, async (playground) => {
    const { page } = playground;
    await playground.button("Copy your IR").tap();
    await notice(playground, "Copied");
    await assertInSight(page.locator(".actions button, .notice"));

    await playground.paste(`${noise(1200)}define void @f() {\n  frobnicate\n}`);
    await playground.button("Share").tap();
    await assertInSight(page.locator(".too-long > *"));
    assert.deepEqual(await mangledWords(page).then((words) => words.filter((word) => word.length < 128)), []);
    await playground.button("Copy the regression test").tap();
    await notice(playground, "No test can be written");
    await assertInSight(page.locator(".notices .notice"));
  });
}
