// Serves a built site on loopback, under a sub-path, and opens it in Chromium.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { launchChromium } from "./chromium.js";
import { Playground } from "./playground.js";

export const SITE = process.env.SITE ?? "dist";
const SUB_PATH = "/some/where";

export async function startSite() {
  if (!existsSync(join(SITE, "index.html"))) throw new Error(`${SITE} holds no site; run "make dist"`);
  const files = sirv(SITE, { etag: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${SUB_PATH}/`;
  const browser = await launchChromium();
  return {
    url,
    /** A new visitor. `options` are those of Playwright's `newContext`. */
    async visit(options = {}) {
      const context = await browser.newContext({
        viewport: { width: 1440, height: 900 },
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      return new Playground(await context.newPage(), url);
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
