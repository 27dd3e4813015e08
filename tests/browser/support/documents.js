// Editing, reloading, and more tabs of one visitor.
import { Playground } from "./playground.js";

export async function type(playground, text) {
  await playground.editor.focus();
  await playground.page.keyboard.press("ControlOrMeta+End");
  await playground.page.keyboard.insertText(text);
  await playground.settled();
}

export async function reload(playground) {
  await playground.page.reload();
  await playground.settled();
}

export const source = (playground) => playground.text(playground.source);

export async function newTab({ page, url }, address) {
  const tab = new Playground(await page.context().newPage(), url);
  await tab.open(address);
  return tab;
}

/** As the browser makes one: with the same address, and the same state of the history. */
export async function duplicateTab({ page, url }) {
  const tab = new Playground(await page.context().newPage(), url);
  await tab.open(page.url());
  await tab.page.evaluate((state) => history.replaceState(state, ""), await page.evaluate(() => history.state));
  await reload(tab);
  return tab;
}

export async function choose(playground, menu, item) {
  await playground.page.bringToFront();
  await playground.page.locator(`#${menu}-button`).click();
  await playground.page.locator(`#${menu} .item`, { hasText: item }).first().click();
  await playground.settled();
}

export async function press(playground, keys) {
  await playground.page.keyboard.press(keys);
  return playground.settled();
}

/** All that is in local storage, keys too. */
export const stored = ({ page }) => page.evaluate(() => Object.entries(localStorage).flat().join("\n"));
