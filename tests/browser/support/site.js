// Opens a built site in Chromium.
import { launchChromium } from "./chromium.js";
import { Playground } from "./playground.js";
import { serveSite } from "./server.js";

export { SITE } from "./server.js";

/** Which builds of the engine a visitor can get. */
const BUILDS = {
  both() {},
  engine: (context) =>
    context.addInitScript(() => {
      // This comes before the page's script runs.
      document.addEventListener("readystatechange", () => document.getElementById("starter-wasm")?.remove());
    }),
  starter: (context) => context.route("**/worker_bg.wasm", () => {}),
};

export async function startSite() {
  const server = await serveSite();
  const browser = await launchChromium();
  return {
    url: server.url,
    /** A new visitor. The options other than `build` are those of Playwright's `newContext`. */
    async visit({ build = "both", ...options } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1440, height: 900 },
        permissions: ["clipboard-read", "clipboard-write"],
        // A service worker hides requests from Playwright.
        serviceWorkers: "block",
        ...options,
      });
      await BUILDS[build](context);
      return new Playground(await context.newPage(), server.url);
    },
    async stop() {
      await browser.close();
      server.stop();
    },
  };
}
