// scripts/tools node scripts/build.js dist|preview|sketch|debug
// Compiles the wasm binaries, and makes a site of them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { renameSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { bundle } from "./bundle.js";
import { writeSite } from "./site.js";

const WASM = "wasm32-unknown-unknown";
const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? "target");

// Each row of `builds` is one run of cargo. The linker keeps of the features only what a binary uses.
const SITES = {
  dist: {
    folder: "dist",
    minify: true,
    builds: [
      { profile: "app", features: "app,worker", bins: ["app", "starter"], shrink: true },
      { profile: "worker", features: "worker", bins: ["worker"] },
    ],
  },
  // Served from this machine, where size does not matter.
  preview: {
    folder: "target/preview-site",
    builds: [{ profile: "preview", features: "app,worker", bins: ["app", "worker"] }],
  },
  // The quickest to make from nothing. It stands in for the first preview.
  sketch: {
    folder: "target/sketch-site",
    builds: [{ profile: "sketch", features: "app,worker", bins: ["app", "worker"] }],
  },
  // Apart, so that an edit compiles only the side that it touches.
  debug: {
    folder: "target/site",
    builds: [
      { profile: "dev", features: "app", bins: ["app"] },
      { profile: "dev", features: "worker", bins: ["starter", "worker"] },
    ],
  },
};

// LLVM inlines a function with one caller unless it is huge, which gives wasm that compresses badly.
// Scaling all costs up leaves its other choices as they were.
const INLINE_LESS = ["-Cllvm-args=-inline-instr-cost=250", "-Cllvm-args=-inline-call-penalty=1250"];

// These passes save bytes that xz would have saved anyway, and leave code that it packs worse.
const SKIPPED = ["merge-similar-functions", "code-folding", "local-cse", "code-pushing"];

// Functions of like names are alike, so sorting them helps xz.
const SHRINK = [
  "-Os",
  "-Os",
  ...SKIPPED.map((pass) => `--skip-pass=${pass}`),
  "--enable-bulk-memory",
  "--enable-nontrapping-float-to-int",
  "--one-caller-inline-max-function-size=0",
  "--reorder-functions-by-name",
];

const say = (step) => console.log(`[${Math.round(process.uptime())} s] ${step}`);
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

async function run(command, ...words) {
  const [status] = await once(spawn(command, words, { stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`${command} failed`);
}

/** Gives the paths of the binary's JavaScript glue, and of the wasm that goes with it. */
async function bind(bin, { profile, shrink }) {
  const compiled = join(TARGET, WASM, profile === "dev" ? "debug" : profile, `${bin}.wasm`);
  const folder = resolve("target/glue", profile);
  const endings = [".js", "_bg.wasm", shrink ? ".wasm.xz" : ".wasm"];
  const [glue, bound, wasm] = endings.map((ending) => join(folder, bin + ending));
  if (changedAt(wasm) <= Math.max(changedAt(compiled), changedAt("scripts/build.js"))) {
    say(`binding ${bin} to JavaScript`);
    await run("wasm-bindgen", "--target=web", "--no-typescript", "--out-dir", folder, compiled);
    if (shrink) {
      say(`shrinking ${bin}`);
      await run("wasm-opt", ...SHRINK, bound, "-o", bound);
      // A fifth smaller than with gzip, which is all that many hosts offer.
      await run(
        "xz",
        "--force",
        "--threads=1",
        "--check=crc32",
        "--lzma2=preset=9e,dict=2MiB,pb=0,lc=4,nice=128",
        bound,
      );
    }
    renameSync(shrink ? `${bound}.xz` : bound, wasm);
  }
  return [bin, { glue, wasm }];
}

async function compile(build) {
  const { profile, features, bins } = build;
  say(`compiling ${bins.join(" and ")}`);
  const flags = [`--target=${WASM}`, `--profile=${profile}`, "--no-default-features", `--features=${features}`];
  if (build.shrink) flags.push(`--config=target.${WASM}.rustflags=${JSON.stringify(INLINE_LESS)}`);
  await run("cargo", "build", "--locked", ...flags, ...bins.map((bin) => `--bin=${bin}`));
  return Promise.all(bins.map((bin) => bind(bin, build)));
}

const site = SITES[process.argv[2]];
if (!site) throw new Error(`usage: scripts/tools node scripts/build.js ${Object.keys(SITES).join("|")}`);

const builds = await Promise.allSettled(site.builds.map(compile));
const failure = builds.find(({ status }) => status === "rejected");
if (failure) {
  console.error(failure.reason.message);
  process.exit(1);
}
say("bundling scripts, styles and lessons");
const files = await bundle(Object.fromEntries(builds.flatMap(({ value }) => value)), site.minify);
await writeSite(site.folder, files);
say(`the site is in ${site.folder}`);
