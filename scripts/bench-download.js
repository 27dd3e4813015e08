// node scripts/bench-download.js
// Prints what the site in $SITE, or in dist, must send before a first result, gzipped, in KB.
import { gzipSync } from "node:zlib";
import { fixture } from "../tests/browser/support/sharing.js";
import { startSite } from "../tests/browser/support/site.js";

const site = await startSite();

async function kilobytes(address) {
  // The full engine is held back, so no result can be owed to it.
  const playground = await site.visit({ build: "starter" });
  const urls = new Set();
  playground.page.context().on("response", (response) => urls.add(response.url()));
  await playground.open(address);
  const sizes = [...urls].map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer(), { level: 9 }).length);
  return Math.round((await Promise.all(sizes)).reduce((sum, size) => sum + size) / 1000);
}

try {
  const link = new URL(fixture("v1-plain-link.txt")).hash;
  console.log(JSON.stringify({ openingKB: await kilobytes(""), linkKB: await kilobytes(link) }));
} finally {
  await site.stop();
}
