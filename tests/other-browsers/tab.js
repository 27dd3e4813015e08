// The page, as WebDriver drives it.
import { By, Key, until } from "selenium-webdriver";
import { Pointer } from "selenium-webdriver/lib/input.js";

const PATIENCE_MS = 20_000;

export const SOURCE = '[data-testid="source"] [role="textbox"]';
export const OUTPUT = '[data-testid="output"] [role="textbox"]';
export const VERDICT = '[data-testid="verdict"]';

export class Tab {
  /** `pointer` is "mouse" or "touch". */
  constructor(browser, pointer) {
    this.browser = browser;
    this.pointer = new Pointer(pointer, pointer);
  }

  find(selector) {
    return this.browser.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
  }

  /** Waits until an element that fits the selector has a text that fits the pattern. */
  shows(selector, pattern) {
    const read = (selector) => Array.from(document.querySelectorAll(selector), (it) => it.textContent);
    const fits = async () => (await this.browser.executeScript(read, selector)).some((text) => pattern.test(text));
    return this.browser.wait(fits, PATIENCE_MS, `${selector} never showed ${pattern}`, 50);
  }

  verdict(name) {
    return this.find(`${VERDICT}[data-verdict="${name}"]`);
  }

  /** By way of a blank page, since an address that differs only after `#` loads nothing. */
  async open(url) {
    await this.browser.get("about:blank");
    await this.browser.get(url);
  }

  async press(selector) {
    const { pointer } = this;
    const steps = [
      pointer.move({ origin: await this.find(selector), duration: 0 }),
      pointer.press(),
      pointer.release(),
    ];
    await this.browser
      .actions({ async: true })
      .insert(pointer, ...steps)
      .perform();
  }

  control(key) {
    return this.browser.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  }

  /** Over the whole text, by way of the real clipboard. */
  async paste(text) {
    const field = await this.browser.executeScript((value) => {
      const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value }));
      field.focus();
      field.select();
      return field;
    }, text);
    await this.control("c");
    await this.browser.executeScript((field) => field.remove(), field);
    await this.browser.executeScript((editor) => editor.focus(), await this.find(SOURCE));
    await this.control("a");
    await this.control("v");
  }

  /** What the browser hands to a screen reader. */
  async announced(selector) {
    const element = await this.find(selector);
    return { role: await element.getAriaRole(), name: await element.getAccessibleName() };
  }
}
