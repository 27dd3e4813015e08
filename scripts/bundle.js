// Trunk's last step: bundles each file in www/entries, with wasm-bindgen's glue, into one classic script.
import { rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { readLessons } from "./lessons.js";
import { writeSingleFile } from "./single-file.js";

const site = process.env.TRUNK_STAGING_DIR;
const glue = Object.fromEntries(["app", "starter", "worker"].map((bin) => [`${bin}-glue`, join(site, `${bin}.js`)]));

const { outputFiles } = await build({
  entryPoints: ["www/entries/*.ts"],
  outdir: site,
  bundle: true,
  write: false,
  allowOverwrite: true,
  minify: process.env.TRUNK_PROFILE === "release",
  target: ["es2022", "chrome120", "firefox125", "safari17"],
  alias: { ...glue, adapters: resolve("www/adapters.ts") },
  // The glue needs its own address only to find the wasm, which we hand to it.
  define: { "import.meta.url": '""' },
  logLevel: "warning",
  // The glue lists a module once for each block that imports from it.
  logOverride: { "duplicate-object-key": "silent" },
});
await Promise.all(Object.values(glue).map((file) => rm(file)));
await writeFile(join(site, "lessons.json"), JSON.stringify(readLessons()));
await Promise.all(outputFiles.map(({ path, contents }) => writeFile(path, contents)));
writeSingleFile(site);
