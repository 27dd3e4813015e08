// node scripts/screenshot.js OUT.png [--address '?example=loop'] [--paste FILE] [--width 390] [--height 780]
//   [--dark] [--scale 2] [--click SELECTOR]… [--hover SELECTOR]
// Takes a picture of the site in $SITE, or in dist.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { startSite } from "../tests/browser/support/site.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    address: { type: "string" },
    paste: { type: "string" },
    width: { type: "string", default: "1440" },
    height: { type: "string", default: "900" },
    scale: { type: "string", default: "1" },
    dark: { type: "boolean" },
    click: { type: "string", multiple: true, default: [] },
    hover: { type: "string" },
  },
});

const site = await startSite();
const playground = await site.visit({
  viewport: { width: Number(values.width), height: Number(values.height) },
  deviceScaleFactor: Number(values.scale),
  colorScheme: values.dark ? "dark" : "light",
  reducedMotion: "reduce",
});
try {
  const { page } = playground;
  await playground.open(values.address);
  if (values.paste) await playground.paste(readFileSync(values.paste, "utf8"));
  for (const selector of values.click) {
    await page.locator(selector).first().click();
    await playground.settled();
  }
  if (values.hover) await page.locator(values.hover).first().hover();
  await page.screenshot({ path: positionals[0] ?? "screenshot.png", animations: "disabled" });
} finally {
  for (const fault of playground.faults) console.error(fault);
  await site.stop();
}
