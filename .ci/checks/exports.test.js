import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";

const { STATEPOINT, SHARED, PROGRAMS } = process.env;
const HOSTILE = "tests/fixtures/share/hostile.ll";
const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));
const examples = filesIn("www/examples");
const hard = [...filesIn(join(SHARED, "cases")), ...filesIn(join(SHARED, "llvm-edges"))];
const written = [
  HOSTILE,
  "tests/fixtures/share/old-intrinsics.ll",
  ...examples,
  ...hard,
  ...filesIn(join(SHARED, "pasted")),
];
const promotes = (file) => basename(file).startsWith("mem2reg-");
const flagsFor = (file) => (promotes(file) ? ["--mem2reg"] : []);
const quietDump = { ...process.env, FILECHECK_OPTS: "-dump-input=never" };
const SETTINGS = ["--mem2reg", "--spp-rematerialization-threshold=0", "--rs4gc-remat-derived-at-uses=false"];

function run(command, args, options) {
  const env = { ...process.env, LLVM_DISABLE_SYMBOLIZATION: "1" };
  const ended = spawnSync(command, args, { encoding: "utf8", maxBuffer: 1 << 28, timeout: 300_000, env, ...options });
  if (ended.error) throw ended.error;
  return ended;
}

function scratch(context) {
  const folder = mkdtempSync(join(tmpdir(), "exports-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("lit passes every regression test", (context) => {
  const folder = scratch(context);
  const config = "import lit.formats\nconfig.name = 'exports'\nconfig.test_format = lit.formats.ShTest()\n";
  const quickCrashes = "config.environment['LLVM_DISABLE_SYMBOLIZATION'] = '1'\n";
  writeFileSync(join(folder, "lit.cfg"), `${config}${quickCrashes}config.suffixes = ['.ll']\n`);
  const generated = filesIn(PROGRAMS);
  const jobs = [...written, ...generated].map((file) => [file, ...flagsFor(file)]);
  jobs.push(...[...examples, ...generated.slice(0, 10)].map((file) => [file, ...SETTINGS]));
  const toys = filesIn(join(SHARED, "toy/programs")).filter((file) => file.endsWith(".ll"));
  jobs.push(...[...toys, ...filesIn("tests/files/polls")].map((file) => [file, "--mem2reg", "--polls"]));
  for (const job of jobs) {
    const { stdout, stderr } = run(STATEPOINT, ["report", "--as-test", ...job]);
    // Only a text that is wrong may be beyond reading.
    if (stdout === "" && /\/bad-/.test(job[0])) assert.match(stderr, /no test can be written/);
    else writeFileSync(join(folder, `${job.join().replace(/\W/g, "-")}.ll`), stdout);
  }
  const { status, stdout } = run("lit", ["-sv", "--no-progress-bar", folder], { env: quietDump });
  assert.equal(status, 0, stdout);
  context.diagnostic(stdout.match(/Passed.*/)[0]);
});

test("a regression test ignores generated names, and notices a wrong rewrite", (context) => {
  const file = join(scratch(context), "test.ll");
  writeFileSync(file, run(STATEPOINT, ["report", "--as-test", "tests/fixtures/share/two-roots.ll"]).stdout);
  const right = run("opt", ["-S", "-passes=rewrite-statepoints-for-gc", file]).stdout;
  const passes = (output) => {
    assert.notEqual(output, right);
    return run("FileCheck", [file], { input: output }).status === 0;
  };
  const swapped = right
    .replace(/"gc-live"\((.*), (.*)\)/, '"gc-live"($2, $1)')
    .replace(/i32 (\d), i32 \d\) ;/g, (_, index) => `i32 ${1 - index}, i32 ${1 - index}) ;`)
    .replace(/(.*call coldcc.*\n)(.*call coldcc.*\n)/, "$2$1");
  assert.ok(passes(swapped.replaceAll(".relocated", ".moved7").replaceAll("statepoint_token", "t")));

  assert.ok(!passes(right.replace("load i64, ptr addrspace(1) %a.relocated", "load i64, ptr addrspace(1) %a")));
  assert.ok(!passes(right.replace("load i64, ptr addrspace(1) %a.", "load i64, ptr addrspace(1) %b.")));
  assert.ok(!passes(right.replace(/.*; \(%b, %b\)\n/, "")));
  assert.ok(!passes(right.replace("; (%a, %a)", "; (%b, %a)")));
  assert.ok(!passes(right.replace('"gc-live"(', '"gc-live"(ptr addrspace(1) %unused, ')));
});

const ENDINGS = {
  "`opt` rejects the module:": ({ status }) => status !== 0,
  "This gives the same rewrite, up to names and order:": ({ status }) => status === 0,
  "This gives a wrong rewrite, without a word:": ({ status, stderr }) => status === 0 && stderr === "",
  "This crashes or aborts:": ({ stderr }) => stderr.includes("Stack dump:"),
  "LLVM's safepoint verifier reports an illegal use:": ({ stderr }) => stderr.includes("Illegal use"),
  "LLVM's safepoint verifier reports nothing:": ({ stderr }) => !stderr.includes("Illegal use"),
  "LLVM's safepoint verifier may report an illegal use on some runs only:": ({ status }) => status === 0,
  "Not all of the input could be read. This shows whether `opt` can:": ({ status }) => status === 1,
};

test("the commands in a report do what it says", (context) => {
  const cwd = scratch(context);
  for (const file of written) {
    const report = run(STATEPOINT, ["report", file]).stdout;
    for (const [, name, , text] of report.matchAll(/^.*Save.*?([\w-]+\.ll).*\n\n(`{3,})llvm\n([\s\S]*?)^\2$/gm)) {
      writeFileSync(join(cwd, name), text);
    }
    const commands = [...report.matchAll(/^(.*)\n\n```sh\n(opt .*)\n```$/gm)];
    assert.notEqual(commands.length, 0, file);
    for (const [, promise, command] of commands) {
      const ended = run("sh", ["-c", command], { cwd });
      assert.ok(ENDINGS[promise](ended), `${file}: ${promise}\n${command}\n${ended.stderr}`);
    }
  }
});

/** The first step at which `opt` objects to a module, with its status and its message less the module's names. */
function fateInOpt(input, file) {
  const opt = (passes, ...flags) => run("opt", ["-disable-output", `-passes=${passes}`, ...flags], { input });
  const rewrite = `${promotes(file) ? "function(mem2reg)," : ""}rewrite-statepoints-for-gc`;
  for (const passes of ["verify", rewrite]) {
    const { status, signal, stderr } = opt(passes);
    const message = stderr.split("\n")[0].replace(/^opt: \S+ |(?<=unsupported GC:|VFABI variant:).*/g, "");
    if (status !== 0) return { passes, status, signal, message };
  }
  const { stderr } = opt("verify<safepoint-ir>", "-safepoint-ir-verifier-print-only");
  return { findsIllegalUse: stderr.includes("Illegal use") };
}

test("a reduced module fares in opt as the original does", async (context) => {
  for (const file of hard) {
    await context.test(basename(file), () => {
      const reduced = run(STATEPOINT, ["reduce", "--neutral-names", file, ...flagsFor(file)]);
      const fate = fateInOpt(readFileSync(file), file);
      if (reduced.status === 0) return assert.deepEqual(fateInOpt(reduced.stdout, file), fate, reduced.stdout);
      assert.match(reduced.stderr, /no error or warning to keep/);
      // `opt` may reject old syntax, but a failure of its rewrite is always a finding.
      assert.ok([undefined, "verify"].includes(fate.passes), fate.message);
    });
  }
});
