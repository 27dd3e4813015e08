// Finds a Chromium. Run as a program, it tells by its exit status whether there is one.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

// The headless shell has no windows to draw, so a new tab costs it much less.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function findChromium() {
  const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return process.env.CHROME ?? [...onPath, chromium.executablePath()].find(existsSync);
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exitCode = findChromium() ? 0 : 1;
