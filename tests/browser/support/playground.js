// The page, as tests and scripts drive it.
import assert from "node:assert/strict";
import axe from "axe-core";

export class Playground {
  /** Console errors, uncaught exceptions and requests to another origin. */
  faults = [];

  constructor(page, url) {
    this.page = page;
    this.url = url;
    for (const id of ["source", "output", "problems", "verdict"]) this[id] = page.getByTestId(id);
    this.editor = this.source.getByRole("textbox");
    this.viewer = this.output.getByRole("textbox");
    const context = page.context();
    context.setDefaultTimeout(20_000);
    context.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    context.on("weberror", (error) => this.faults.push(error.error().stack));
    context.on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      if (/^(http|ws)/.test(protocol) && origin !== new URL(url).origin) this.faults.push(`asked for ${request.url()}`);
    });
  }

  /** Opens an address relative to the site's, such as `?example=loop`. */
  async open(address = "") {
    await this.page.goto(new URL(address, this.url).href);
    return this.settled();
  }

  /** Waits until the verdict describes the current text, and gives "clean" or "findings". */
  async settled() {
    await this.page.locator('[data-testid="verdict"]:not([data-state="busy"])').waitFor();
    await this.drawn();
    // Scrolling to the result may ask for another part of it.
    const state = await this.verdict.getAttribute("data-state");
    return state === "busy" ? this.settled() : state;
  }

  /** Where the last reply came from: "recording", "starter" or "engine". */
  answeredBy() {
    return this.page.locator("html").getAttribute("data-answered-by");
  }

  /** Edits until the full engine answers, and gives its worker. The text is kept. */
  async fullEngine() {
    for (let tries = 0; (await this.answeredBy()) !== "engine"; tries++) {
      assert.ok(tries < 100, "the full engine never took over");
      for (const key of ["Enter", "ControlOrMeta+z"]) {
        await this.editor.press(key);
        await this.settled();
      }
    }
    return this.page.workers().findLast((worker) => worker.url().endsWith("/engine.js"));
  }

  /** Waits for the editors to measure and scroll, which takes them a frame each. */
  async drawn() {
    // A tab in the background gets one frame a second.
    await this.page.bringToFront();
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
  }

  /** Pastes over the whole text, without waiting for the result. */
  async startPaste(text) {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  async paste(text) {
    await this.startPaste(text);
    return this.settled();
  }

  /** Drops a file with the contents of the buffer `bytes`. */
  async drop(name, bytes) {
    await this.editor.evaluate(
      async (editor, [name, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, bytes.toString("base64")],
    );
    await this.page.locator(".notice", { hasText: name }).waitFor();
    return this.settled();
  }

  button(name) {
    return this.page.getByRole("button", { name });
  }

  /** The first line of `this.source` or `this.output` that holds `text`. */
  line(pane, text) {
    return pane.locator(".cm-line", { hasText: text }).first();
  }

  /** The lines of a pane that are drawn, which in a short text is all of them. */
  async text(pane) {
    return (await pane.locator(".cm-line").allTextContents()).join("\n");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Fails on anything that axe reports about the page as it now is, in either theme. */
  async assertAccessible() {
    await this.page.evaluate(axe.source);
    for (const colorScheme of ["dark", "light"]) {
      await this.page.emulateMedia({ colorScheme });
      const { violations } = await this.page.evaluate(() => axe.run({ preload: false }));
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      assert.deepEqual(found, [], `in the ${colorScheme} theme:\n${found.join("\n")}`);
    }
  }
}
