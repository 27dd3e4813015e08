import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./site.js";

export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

export const site = await startSite();
after(() => site.stop());

/**
 * A test that is given a new visitor's `Playground`, open at `options.address`. `options.build` is the build of
 * the engine that answers: "engine", "starter", or "both" as for a real visitor. The other options are those of
 * Playwright's `newContext`. It fails on a console error or a request to another origin.
 */
export function browserTest(name, ...rest) {
  const [body, { address, build = "engine", ...options } = {}] = rest.reverse();
  test(`${name} [${build}]`, async (context) => {
    const playground = await site.visit({ build, ...options });
    try {
      await playground.open(address);
      await body(playground, context);
    } finally {
      await playground.page.context().close();
      if (playground.faults.length > 0) context.diagnostic(playground.faults.join("\n"));
    }
    assert.deepEqual(playground.faults, []);
  });
}
