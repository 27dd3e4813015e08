// Seeded calls with every kind of decoration go through the rewrite, and opt judges the result.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const { STATEPOINT, SHARED } = process.env;
const FUNCTIONS = 800;
const REWRITE = ["-S", "-passes=rewrite-statepoints-for-gc"];
const REF = "ptr addrspace(1)";

const HEAD = `%0 = type { i8 }
%1 = type { i16 }
%pair = type { i32, i32 }
declare i32 @personality(...)
declare void @keep(...) "gc-leaf-function"
declare void @poll()
`;
const RESULTS = [
  "void",
  "void",
  "i1",
  "i64",
  "double",
  "ptr",
  REF,
  REF,
  `<2 x ${REF}>`,
  "<vscale x 2 x i8>",
  "[2 x i8]",
];
RESULTS.push("%0", "%1", "{ %1, i8 }", "%pair", "{ i8, i8 }", "<{ i16, i8 }>");
/** Each with its type, its value, and the attributes that it may have. */
const ARGUMENTS = [
  ["i8", "%byte", ["signext", "zeroext", "noundef", "inreg", "range(i8 0, 9)"]],
  ["i64", "%n", ["noundef", "allocalign"]],
  ["ptr", "%raw", ["byval(i64)", "byref(i8)", "nest", "swiftself", "swiftasync", "noalias", "captures(none)"]],
  [REF, "%derived", ["nonnull", "dereferenceable(8)", "readonly", "align 8", "writable"]],
  ["ptr", "%error", ["swifterror"]],
];
const ATTRIBUTES = ["cold", "nounwind", "noreturn", "nofree", "nobuiltin", "noinline", "returns_twice", "convergent"];
ATTRIBUTES.push("memory(argmem: readwrite)", 'allockind("alloc")', '"statepoint-id"="7"', '"deopt-lowering"="live-in"');
ATTRIBUTES.push('"statepoint-num-patch-bytes"="4"', '"statepoint-num-patch-bytes"="4294967295"', '"gc-leaf-function"');
const BUNDLES = [`"deopt"(${REF} %obj, i32 1)`, '"gc-transition"(i64 %n)', '"kcfi"(i32 7)', '"own"(ptr %raw)'];
BUNDLES.push('"cfguardtarget"(ptr %raw)', `"gc-live"(${REF} %obj)`);
const CONVENTIONS = ["fastcc", "coldcc", "cc10", "cc 11", "cc64", "swiftcc", "anyregcc", "preserve_mostcc"];

/** @param {number} state */
function randomness(state) {
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(next() * list.length)];
  return { pick, chance: (odds) => next() < odds, some: (list, odds) => list.filter(() => next() < odds) };
}

/**
 * A valid function named `@f<index>`, with the declaration of its callee.
 * @param {ReturnType<typeof randomness>} random
 * @param {number} index
 */
function decoratedCall({ pick, chance, some }, index) {
  const result = pick(RESULTS);
  const isIndirect = chance(0.2);
  const args = some(ARGUMENTS, 0.5).map(([type, value, marks]) => {
    const mark = value === "%error" || chance(0.5) ? pick(marks) : "";
    const declared = value === "%error" || chance(0.5) ? mark : "";
    return { type, value, declared, written: declared && !isIndirect && chance(0.2) ? "" : mark };
  });
  const returned = args.find(({ type }) => type === result);
  if (returned && chance(0.3)) returned.written += " returned";
  const rest = chance(0.1) ? ["..."] : [];
  const attributes = some(ATTRIBUTES, 0.06);
  const size = args.findIndex(({ type }) => type === "i64");
  if (size >= 0 && chance(0.1)) attributes.push(`allocsize(${size})`);
  if (args.length > 0 && chance(0.05)) {
    attributes.push(`"vector-function-abi-variant"="_ZGV_LLVM_N2${"v".repeat(args.length)}_g(poll)"`);
  }
  const bundles = some(BUNDLES, 0.15);
  if (isIndirect && chance(0.3)) bundles.push('"ptrauth"(i32 0, i64 %n)');
  const hasToken = chance(0.1);
  if (hasToken) bundles.push('"convergencectrl"(token %control)');
  const convention = chance(0.3) ? pick(CONVENTIONS) : "";
  const resultMark = result === REF && chance(0.5) ? pick(["nonnull", "noalias", "dereferenceable(8)"]) : "";
  const call = `${convention} ${resultMark} ${result} (${[...args.map(({ type }) => type), ...rest]})
    ${isIndirect ? "%raw" : `@g${index}`}(${args.map(({ type, written, value }) => `${type} ${written} ${value}`)})
    ${attributes.join(" ")} ${bundles.length > 0 ? `[${bundles}]` : ""}`;
  const name = result === "void" ? "" : "%result = ";
  const pad = chance(0.85) ? "token" : "{ ptr, i32 }";
  const invoke = `${name}invoke ${call} to label %next unwind label %pad
pad:
  %caught = landingpad ${pad} cleanup
  ${chance(0.3) ? `resume ${pad} %caught` : `ret ${REF} %obj`}
next:
  ${chance(0.3) ? "invoke void @poll() to label %last unwind label %pad\nlast:" : ""}`;
  return `declare ${result} @g${index}(${[...args.map(({ type, declared }) => `${type} ${declared}`), ...rest]})
define ${REF} @f${index}(${REF} %obj, ptr %raw, i64 %n, i8 %byte) gc "coreclr" personality ptr @personality {
  ${args.some(({ value }) => value === "%error") ? "%error = alloca swifterror ptr" : ""}
  ${hasToken ? "%control = call token @llvm.experimental.convergence.anchor()" : ""}
  %derived = getelementptr i8, ${REF} %obj, i64 %n
  ${chance(0.35) ? invoke : `${name}${pick(["", "", "tail", "notail"])} call ${call}`}
  ${name && chance(0.8) ? `call void (...) @keep(${result} %result)` : ""}
  ret ${REF} %derived
}
`;
}

/** @type {(command: string, args: string[], input?: string) => import("node:child_process").SpawnSyncReturns<string>} */
const run = (command, args, input) =>
  spawnSync(command, args, {
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 60_000,
    env: { ...process.env, LLVM_DISABLE_SYMBOLIZATION: "1" },
  });

/** @param {string} text */
function assertValid(text) {
  const { status, stderr } = run("opt-22", ["-disable-output"], text);
  assert.equal(status, 0, stderr);
}

const random = randomness(Number(process.env.SEED ?? 1));
const functions = Array.from({ length: FUNCTIONS }, (_, index) => decoratedCall(random, index));
const whole = HEAD + functions.join("");
const { diagnostics } = JSON.parse(run(STATEPOINT, ["check", "--json", "-"], whole).stdout);
const warned = new Set(diagnostics.filter(({ code }) => code === "opt-fails").map((found) => found.function));

test("the input is valid, to opt and to us", () => {
  assertValid(whole);
  const { status, stderr } = run(STATEPOINT, ["opt", "-disable-output", "-passes=verify"], whole);
  assert.equal(status, 0, stderr);
});

test("whatever we write is valid", () => {
  for (const command of [
    ["rewrite", "-"],
    ["opt", ...REWRITE],
  ]) {
    const { stdout } = run(STATEPOINT, command, whole);
    assert.ok(stdout.split("@llvm.experimental.gc.statepoint").length > FUNCTIONS / 2);
    assertValid(stdout);
  }
});

test("where we do not warn, opt gives our rewrite", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "edges-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "calls.ll"), HEAD + functions.filter((_, index) => !warned.has(`f${index}`)).join(""));
  const { status, stdout } = run(join(SHARED, "tools/conform"), ["rewrite", folder, "--product", `${STATEPOINT} opt`]);
  assert.equal(status, 0, stdout);
});

test("where we warn, opt fails", () => {
  assert.ok(warned.size > 20);
  for (const text of functions.filter((_, index) => warned.has(`f${index}`)).slice(0, 60)) {
    assert.notEqual(run("opt-22", REWRITE, HEAD + text).status, 0, text);
  }
});
