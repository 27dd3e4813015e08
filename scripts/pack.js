// scripts/tools node scripts/pack.js
// Builds the npm package, and packs it into target/npm.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const run = (line, ...rest) => {
  const [command, ...words] = line.split(" ");
  return execFileSync(command, [...words, ...rest], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
};

const { packages, target_directory: target } = JSON.parse(run("cargo metadata --no-deps --format-version 1"));
const out = resolve("target/npm");
const [glue, folder] = [join(out, "glue"), join(out, "package")];
rmSync(out, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

// With the worker's profile and features, the library is compiled once for both.
run(`cargo build --locked --bin npm --no-default-features --features worker --target ${TARGET} --profile worker`);
const compiled = join(target, TARGET, "worker/npm.wasm");
run("wasm-bindgen --target=web --no-typescript --omit-default-module-path --out-dir", glue, compiled);

for (const [format, file] of Object.entries({ cjs: "index.js", esm: "index.mjs" })) {
  await build({
    entryPoints: ["npm/index.ts"],
    outfile: join(folder, file),
    format,
    bundle: true,
    target: "es2022",
    alias: { "npm-glue": join(glue, "npm.js"), "npm-wasm": join(glue, "npm_bg.wasm") },
    loader: { ".wasm": "binary" },
    logLevel: "warning",
  });
}
run("tsc --project npm --outDir", folder);

const { name, version, description, license, keywords } = packages[0];
const exports = { types: "./index.d.ts", import: "./index.mjs", default: "./index.js" };
const manifest = {
  name,
  version,
  description,
  license,
  keywords,
  main: "index.js",
  exports,
  engines: { node: ">=20" },
};
writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, sideEffects: false }, null, 2));
copyFileSync("npm/README.md", join(folder, "README.md"));
copyFileSync("LICENSE", join(folder, "LICENSE"));
console.log(join(out, run("npm pack --silent --pack-destination", out, folder).trim()));
