// node scripts/bench-page.js MODULE.ll SNIPPET.ll
// Measures the site in $SITE, or in dist, in Chromium, and prints one JSON object. Times are in ms.
import { readFileSync } from "node:fs";
import { startSite } from "../tests/browser/support/site.js";

const ANALYSES = 5;
const KEYSTROKES = 41;
/** Between keystrokes: a quick typist, with pauses in which results arrive. */
const TYPING_RHYTHM = [80, 80, 80, 200, 80, 300, 80, 1500];

const round = (milliseconds) => Math.round(milliseconds * 10) / 10;
const median = (times) => round(times.toSorted((a, b) => a - b)[times.length >> 1]);

/** Runs in the page: logs how long the verdict takes after each key, and after a text is sent. */
function installClocks() {
  const clocks = { keystrokes: [], analyses: [] };
  let [pressed, sent, logged] = [];
  clocks.reach = async (count) => {
    while (clocks.keystrokes.length < count) await new Promise((resolve) => (logged = resolve));
  };
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.input) sent = performance.now();
    post.call(this, message);
  };
  const verdict = document.querySelector('[data-testid="verdict"]');
  new MutationObserver(async () => {
    if (verdict.dataset.state === "busy") return;
    // The annotations are drawn by effects, which may run just after the verdict is.
    await scheduler.yield();
    clocks.keystrokes.push(performance.now() - pressed);
    clocks.analyses.push(performance.now() - sent);
    logged?.();
  }).observe(verdict, { attributeFilter: ["data-state"] });
  globalThis.clocks = clocks;
}

/** Pastes the file, and leaves the cursor at the end of an instruction. */
async function load(playground, file) {
  await playground.open();
  await playground.fullEngine();
  await playground.page.evaluate(installClocks);
  await playground.paste(readFileSync(file, "utf8"));
  await playground.line(playground.source, " = ").click();
  await playground.page.keyboard.press("End");
}

/** Each key changes the text. It stays valid if the first begins a comment. */
async function typeAndWait(playground, keys, first = ";") {
  const start = await playground.page.evaluate(() => globalThis.clocks.keystrokes.length);
  for (let key = 0; key < keys; key++) {
    await playground.page.keyboard.press(key === 0 ? first : "x");
    // Polling the page would itself take a share of the time that is being measured.
    await playground.page.evaluate((keys) => globalThis.clocks.reach(keys), start + key + 1);
    await playground.drawn();
  }
  const { keystrokes, analyses } = await playground.page.evaluate(() => globalThis.clocks);
  return { keystrokes: keystrokes.slice(start), analyses: analyses.slice(start) };
}

/** Goes by a trace, since the Long Tasks API tells nothing about tasks under 50 ms. */
async function longestTask({ page }) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
  for (const pause of [TYPING_RHYTHM, TYPING_RHYTHM, TYPING_RHYTHM].flat()) {
    await page.keyboard.press("x");
    await page.waitForTimeout(pause);
  }
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const thread = ({ pid, tid }) => `${pid}/${tid}`;
  const main = traceEvents.filter((event) => event.args?.name === "CrRendererMain").map(thread);
  const tasks = traceEvents.filter((event) => event.name === "RunTask" && event.dur && main.includes(thread(event)));
  if (tasks.length === 0) throw new Error("the trace holds no task of the main thread");
  return round(tasks.reduce((longest, task) => Math.max(longest, task.dur), 0) / 1000);
}

const [module, snippet] = process.argv.slice(2);
if (!snippet) throw new Error("usage: node scripts/bench-page.js MODULE.ll SNIPPET.ll");
const site = await startSite();
try {
  const playground = await site.visit();

  await load(playground, snippet);
  const { keystrokes } = await typeAndWait(playground, KEYSTROKES);

  await load(playground, module);
  const inModule = (await typeAndWait(playground, KEYSTROKES)).keystrokes;
  await playground.page.keyboard.press("Home");
  const halfTyped = (await typeAndWait(playground, KEYSTROKES, "x")).keystrokes;
  // An edit outside all functions has the whole text analysed again.
  await load(playground, module);
  await playground.page.keyboard.press("ControlOrMeta+Home");
  await playground.settled();
  const [first, ...later] = (await typeAndWait(playground, ANALYSES)).analyses;
  const longestTaskMs = await longestTask(playground);

  if (playground.faults.length > 0) throw new Error(playground.faults.join("\n"));
  const keystrokeMs = median(keystrokes.slice(1));
  const figures = {
    firstAnalysisMs: round(first),
    analysisMs: median(later),
    keystrokeMs,
    moduleKeystrokeMs: median(inModule.slice(1)),
    brokenKeystrokeMs: median(halfTyped.slice(1)),
    longestTaskMs,
  };
  console.log(JSON.stringify(figures));
} finally {
  await site.stop();
}
