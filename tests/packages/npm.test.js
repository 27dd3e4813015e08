import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { emptyFolder, run } from "./support.js";

const cwd = emptyFolder();
const tarball = run(["scripts/tools", "node", "scripts/pack.js"]).trim();
writeFileSync(join(cwd, "package.json"), "{}");
run(["npm", "install", "--offline", "--no-audit", "--no-fund", tarball], { cwd });
const engine = createRequire(join(cwd, "/"))("statepoint-playground");

const examples = ["docs/api.md", "npm/README.md"].flatMap((page) =>
  Array.from(readFileSync(page, "utf8").matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code),
);

test("the examples in the docs run as modules", () => {
  assert.ok(examples.length >= 2);
  for (const input of examples) run(["node", "--input-type=module"], { cwd, input });
});

test("results are those of the command line", { skip: !process.env.STATEPOINT }, () => {
  const input = readFileSync("www/examples/loop.ll", "utf8");
  const statepoint = (...words) => run([process.env.STATEPOINT, ...words, "-"], { input });
  const withoutFile = (key, value) => (key === "file" ? undefined : value);
  assert.deepEqual(engine.check(input), JSON.parse(statepoint("check", "--json"), withoutFile));
  assert.deepEqual(engine.run(input), JSON.parse(statepoint("run", "--json")));
  assert.equal(engine.rewrite(input).module, statepoint("rewrite"));
});

test("bad IR is a result, and bad arguments throw", () => {
  const source = "define void @f() {\n  ret void\n}";
  assert.equal(engine.check("define void @f( {").diagnostics[0].severity, "error");
  assert.equal(engine.check(`@g = global ${"[1 x ".repeat(10_000)}`).diagnostics[0].code, "limit-exceeded");
  assert.equal(engine.rewrite("").module, null);
  assert.throws(() => engine.check(), /bad source/);
  assert.throws(() => engine.check(source, { rules: "strict" }), /bad settings.*`precise` or `llvm`/);
  assert.throws(() => engine.run(source, {}, { function: "g" }), /no function `@g`/);
  assert.throws(() => engine.run(source, {}, { choices: { "%n": "1" } }), /no choice `%n`/);
  assert.equal(engine.run(source).outcome.kind, "finished");
  assert.throws(() => engine.grade(source, { solution: source, goals: [] }), /no goals/);
  assert.throws(() => engine.grade(source, { solution: source, goals: [{ claen: true }] }), /bad rubric.*claen/);
  assert.equal(engine.grade(source, { solution: source, goals: [{ mostRelocates: 0 }] }).passed, true);
});

test("a bundle for browsers needs nothing of Node.js", () => {
  const contents = 'import { check } from "statepoint-playground"; result = check(source).diagnostics[0].code;';
  const [bundle] = buildSync({ stdin: { contents, resolveDir: cwd }, bundle: true, write: false }).outputFiles;
  const page = { TextDecoder, TextEncoder, source: readFileSync("www/examples/stale-use.ll", "utf8") };
  runInNewContext(bundle.text, page);
  assert.equal(page.result, "unrelocated-use");
});

test("the types accept right code and reject wrong code", () => {
  const code = `import { check, run, type Diagnostic } from "statepoint-playground";
    const found: Diagnostic[] = check("", { rules: "llvm" }).diagnostics;
    export const sum: number = found[0].line + run("", {}, { search: true }).stepCount;
    // @ts-expect-error
    check("", { rules: "strict" });`;
  const files = ["use.mts", "use.cts"];
  for (const file of files) writeFileSync(join(cwd, file), code);
  run([resolve("node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "node16", ...files], { cwd });
});
