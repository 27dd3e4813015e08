// Bundles each file in www/entries, with wasm-bindgen's glue, into one classic script.
import { readdirSync, readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build } from "esbuild";
import { readLessons } from "./lessons.js";
import { recordOpening } from "./opening.js";

/** The oldest browsers that docs/hosting.md promises. */
export const BROWSERS = ["es2022", "chrome123", "firefox125", "safari17.5"];

/** `binaries` has a `glue` and a `wasm` path for each name. Gives a map from file names to buffers. */
export async function bundle(binaries, minify) {
  const glue = Object.entries(binaries).map(([bin, { glue }]) => [`${bin}-glue`, glue]);
  const entries = readdirSync("www/entries").filter((name) => binaries.starter || name !== "starter.ts");
  const { outputFiles } = await build({
    entryPoints: entries.map((name) => `www/entries/${name}`),
    outdir: "site",
    bundle: true,
    write: false,
    minify,
    target: BROWSERS,
    alias: { ...Object.fromEntries(glue), adapters: resolve("www/adapters.ts") },
    define: {
      // The glue needs its own address only to find the wasm, which we hand to it.
      "import.meta.url": '""',
      OPENING: JSON.stringify(await recordOpening(binaries.worker)),
    },
    logLevel: "warning",
    // The glue lists a module once for each block that imports from it.
    logOverride: { "duplicate-object-key": "silent" },
  });
  return new Map([
    ...outputFiles.map(({ path, contents }) => [basename(path), Buffer.from(contents)]),
    ...Object.entries(binaries).map(([bin, { wasm }]) => [
      basename(wasm).replace(bin, `${bin}_bg`),
      readFileSync(wasm),
    ]),
    ["lessons.json", Buffer.from(JSON.stringify(readLessons()))],
  ]);
}
