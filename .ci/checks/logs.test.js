import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

const read = (path) => readFileSync(path, "utf8");
const run = (command, args, input, more) =>
  spawnSync(command, args, { input, encoding: "utf8", maxBuffer: 1 << 28, ...more });
const STATEPOINT = resolve(process.env.STATEPOINT);
const SAMPLE = read("tests/fixtures/hoisted-address.ll");
const FORMS = ["-print-after-all", "-print-before-all", "-print-changed"].flatMap((form) => [
  [form],
  [form, "-print-module-scope"],
]);
const logOf = (flags, module) => run("opt-22", ["-disable-output", ...flags], module).stderr;

function blame(log) {
  const { status, stdout, stderr } = run(STATEPOINT, ["blame", "-", "--json"], log);
  assert.ok(status < 2, stderr);
  const { blamed } = JSON.parse(stdout);
  assert.equal(status, Number(blamed.length > 0));
  return Object.fromEntries(blamed.map((entry) => [entry.function, entry.pass]));
}

for (const form of FORMS) {
  test(`opt ${form.join(" ")}`, () => {
    assert.deepEqual(blame(logOf(["-O2", ...form], SAMPLE)), { twice: "EarlyCSEPass", looping: "LICMPass" });
    assert.deepEqual(
      blame(logOf(["-passes=function(instsimplify,mem2reg),rewrite-statepoints-for-gc,globaldce", ...form], SAMPLE)),
      {},
    );
    assert.deepEqual(blame(logOf(["-passes=function(instsimplify),globaldce", ...form], SAMPLE)), { slot: null });
  });
}

test("the card mark", () => {
  const module = read(`${process.env.SHARED}/addresses/ok-card-mark.ll`);
  assert.deepEqual(blame(logOf(["-O2", "-print-changed"], module)), { toy_main: "EarlyCSEPass" });
});

test("llc, with the old pass manager", () => {
  const rewritten = (passes) =>
    run("opt-22", ["-S", `-passes=function(${passes}),rewrite-statepoints-for-gc`], SAMPLE).stdout;
  for (const form of [["-print-after-all"], ["-print-before-all", "-print-module-scope"]]) {
    const log = (passes) =>
      run("llc-22", ["-stop-after=finalize-isel", "-o", "/dev/null", ...form], rewritten(passes)).stderr;
    assert.deepEqual(blame(log("mem2reg")), {});
    assert.deepEqual(blame(log("mem2reg,early-cse")), { twice: null });
  }
});

test("the commands of a report take its module from safe to wrong", (context) => {
  const cwd = mkdtempSync(join(tmpdir(), "blame-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  const reports = run(STATEPOINT, ["blame", "-", "--report"], logOf(["-O2", "-print-changed"], SAMPLE)).stdout;
  const found = [...reports.matchAll(/`before.ll`.\n\n```llvm\n(.*?)```.*?```sh\nopt (.*?)\n/gs)];
  assert.equal(found.length, 2);
  for (const [, module, flags] of found) {
    writeFileSync(join(cwd, "before.ll"), module);
    assert.equal(run("sh", ["-c", `opt-22 ${flags}`], "", { cwd }).stderr, "");
    const statuses = ["before.ll", "after.ll"].map((file) => run(STATEPOINT, ["check", file], "", { cwd }).status);
    assert.deepEqual(statuses, [0, 1]);
  }
});

test("opt knows each pass of the table by both of its names", () => {
  for (const line of read("src/history/passes.txt").trim().split("\n")) {
    const [inLog, flag] = line.split(" ");
    assert.ok(logOf([`-passes=${flag}`, "-print-before-all"], SAMPLE).includes(`Before ${inLog} on`), line);
  }
});

// Naming the frames of a stack dump takes LLVM a second each time.
const QUICK = { env: { ...process.env, LLVM_DISABLE_SYMBOLIZATION: "1" } };

function explained(output) {
  const { diagnostics, functions } = JSON.parse(run(STATEPOINT, ["check", "-", "--json"], output).stdout);
  assert.deepEqual([diagnostics.map(({ code }) => code), functions], [["llvm-error"], []], output);
  return diagnostics[0];
}

test("each failure of opt on the shared cases is recognised", () => {
  const cases = join(process.env.SHARED, "cases");
  const passes = "-passes=rewrite-statepoints-for-gc,verify,function(verify<safepoint-ir>)";
  const files = readdirSync(cases).filter((name) => name.endsWith(".ll"));
  const failures = files
    .map((name) => run("opt-22", ["-disable-output", passes, join(cases, name)], "", QUICK))
    .filter(({ status }) => status !== 0);
  assert.ok(failures.length > 0);
  for (const { stderr } of failures) assert.ok(explained(stderr).example, stderr);
});

test("the example of each entry makes LLVM fail in the way that the entry explains", () => {
  for (const entry of read("src/syntax/llvm_errors.txt").split("\n---\n").slice(1)) {
    const [tool, ...flags] = entry.match(/^run: (.*)$/m)?.[1].split(" ") ?? [];
    if (!tool) continue;
    const { stderr } = run(`${tool}-22`, [...flags, "-o", "/dev/null"], entry.split("example:\n")[1], QUICK);
    assert.equal(explained(stderr).message, entry.match(/^means: (.*)$/m)[1], stderr);
  }
});
