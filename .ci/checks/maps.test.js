import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const { STATEPOINT, SHARED } = process.env;
const POINTER = "ptr addrspace(1)";
const folder = mkdtempSync(join(tmpdir(), "maps-"));
after(() => rmSync(folder, { recursive: true }));

const attempt = (command, args, input) => spawnSync(command, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });
const filesIn = (path) => readdirSync(path).map((name) => join(path, name));

function run(command, args, input) {
  const { status, stdout, stderr } = attempt(command, args, input);
  assert.equal(status, 0, `${command} ${args.join(" ")}: ${stderr}`);
  return stdout;
}

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const records = (map, ir) => JSON.parse(run(STATEPOINT, ["stackmap", "--json", map, "--ir", ir])).records;

/** `%v3_` is loaded from `@v3`, and `%v3_800_` lies 800 bytes past it. So a name says what its slot must hold. */
function generatedModule(count) {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const some = (all) => all.filter(() => below(3) > 0);
  const functions = Array.from({ length: count }, (_, index) => {
    const [lines, pointers] = [[], []];
    for (let global = 0, end = 1 + below(5); global < end; global++) {
      lines.push(`%v${global}_ = load volatile ${POINTER}, ptr @v${global}`);
      pointers.push(`%v${global}_`);
      // llc folds a step of 8 bytes, and one of none.
      for (const step of [0, 8, 800, 1600].filter((step) => below(step < 100 ? 12 : 3) === 0)) {
        lines.push(`%v${global}_${step}_ = getelementptr i8, ${POINTER} %v${global}_, i64 ${step}`);
        pointers.push(`%v${global}_${step}_`);
      }
    }
    lines.push("%v9_ = load volatile i64, ptr @v9");
    for (let call = 0, end = 1 + below(3); call < end; call++) {
      const deopt = below(2) ? `[ "deopt"(i32 ${below(2)}, i64 %v9_, ${POINTER} %v0_) ]` : "";
      lines.push(`call void @collect() "statepoint-id"="${below(6)}" ${deopt}`);
      if (index % 2) lines.push(`br label %after${call}`, `after${call}:`);
      lines.push(...some(pointers).map((pointer) => `store volatile ${POINTER} ${pointer}, ptr @sink`));
    }
    return `define void @f${index}() gc "statepoint-example" {\n${lines.join("\n")}\nret void\n}`;
  });
  const globals = ["v0", "v1", "v2", "v3", "v4", "v9", "sink"].map((name) => `@${name} = dso_local global i64 0`);
  return [...globals, "declare void @collect()", ...functions].join("\n");
}

/** Follows the moves of straight-line x86-64 code, and gives what each place holds at each call. */
function placesAtCalls(assembly) {
  const calls = [];
  const held = new Map();
  const moved = (value, by) => value && { ...value, offset: value.offset + Number(by) };
  for (const line of assembly.split("\n").map((line) => line.replace(/#.*/, "").trim())) {
    const [opcode, from, to] = line.split(/,?\s+/);
    const [, global] = from?.match(/^(v\d)\(%rip\)$/) ?? [];
    const [, displacement, register] = from?.match(/^(-?\d*)\((%\w+)\)$/) ?? [];
    if (/^f\d+:$/.test(opcode)) held.clear();
    else if (opcode === "callq") calls.push(new Map(held));
    else if (opcode === "movq") held.set(to, global ? { global, offset: 0 } : held.get(from));
    else if (opcode === "leaq") held.set(to, moved(held.get(register), displacement));
    else if (opcode === "addq") held.set(to, moved(held.get(to), from.slice(1)));
    else if (to) held.delete(to);
  }
  return calls;
}

test("each name that is given is that of the value which the assembly puts there", (context) => {
  const source = saved("source.ll", generatedModule(50));
  const keepDerived = "--spp-rematerialization-threshold=0";
  const rewritten = saved(
    "rewritten.ll",
    run("opt-22", ["-S", "-passes=rewrite-statepoints-for-gc", keepDerived, source]),
  );
  const inRegisters = ["-max-registers-for-gc-values=4", "-fixup-allow-gcptr-in-csr"];
  const notes = new Set();
  for (const flags of [["-O2"], ["-O0"], inRegisters]) {
    const compile = (...more) => run("llc-22", ["-mtriple=x86_64-linux", ...flags, rewritten, ...more]);
    const assembly = compile("-o", "-");
    const object = join(folder, "spills.o");
    compile("-filetype=obj", "-o", object);
    const calls = placesAtCalls(assembly);
    const dump = saved("spills.txt", run("llvm-readobj-22", ["--stackmap", object]));
    for (const [map, ir] of [
      [object, rewritten],
      [saved("spills.s", assembly), rewritten],
      [dump, rewritten],
      [object, source],
    ]) {
      const all = JSON.parse(run(STATEPOINT, ["stackmap", "--json", map, "--ir", ir, keepDerived])).records;
      assert.equal(all.length, calls.length);
      let named = 0;
      for (const [index, record] of all.entries()) {
        for (const { code } of record.notes) notes.add(code);
        for (const { name, kind, offset, registerName } of record.locations.filter(({ name }) => name)) {
          const [, global, step] = name.match(/^%(v\d)_(?:(\d+)_)?/);
          const place = kind === "register" ? `%${registerName}` : `${offset || ""}(%${registerName})`;
          const where = `${name} in ${place} of @${record.function}, with ${flags} and ${ir}`;
          assert.deepEqual(calls[index].get(place), { global, offset: Number(step ?? 0) }, where);
          named++;
        }
      }
      context.diagnostic(`${flags[0]}: ${named} names are right`);
      assert.ok(named > 200);
    }
  }
  assert.deepEqual(
    ["folded", "order", "root-in-register", "shared-id"].filter((code) => !notes.has(code)),
    [],
  );
});

test("the maps of a linked executable are all read, and only the given module's are named", () => {
  const walk = "tests/fixtures/stackmap/walk.ll";
  const text = readFileSync(walk, "utf8");
  const main = "define i32 @main() { ret i32 0 }\ndefine void @collect() { ret void }";
  const objects = [text.replace("@walk", "@other"), text, main].map((module, index) => {
    const object = join(folder, `part${index}.o`);
    run("llc-22", ["-relocation-model=pic", "-filetype=obj", "-o", object], module);
    return object;
  });
  for (const flag of ["-pie", "-no-pie"]) {
    run("cc", [flag, ...objects, "-o", join(folder, "linked")]);
    const found = records(join(folder, "linked"), walk).map((it) => `${it.function} ${it.locations.at(-1).name}`);
    assert.deepEqual(found, ["other null", "other null", "grow null", "walk %item", "walk %log.new", "grow %cell"]);
  }
});

const compiles = (module) => attempt("llc-22", ["-filetype=obj", "-o", join(folder, "any.o")], module).status === 0;
const check = (files) => JSON.parse(attempt(STATEPOINT, ["check", "--json", ...files]).stdout);

test("a target is warned of exactly where llc fails", () => {
  const triples =
    `x86_64-linux-gnu x86_64-linux-gnux32 amd64-freebsd aarch64-linux aarch64_be-linux arm64_32-apple-watchos
    arm64ec-pc-windows aarch64-unknown-linux-gnu_ilp32 riscv64-linux loongarch64-linux i686-linux armv7-linux riscv32-linux
    powerpc64le-linux s390x-linux wasm32-unknown`.split(/\s+/);
  const walk = readFileSync("tests/fixtures/stackmap/walk.ll", "utf8");
  const withTransition = walk.replace("@collect, i32 0, i32 0", "@collect, i32 0, i32 1");
  const modules = triples.flatMap((triple, index) =>
    [walk, withTransition].slice(0, index < 10 ? 2 : 1).map((text) => `target triple = "${triple}"\n${text}`),
  );
  const files = modules.map((module, index) => saved(`target${index}.ll`, module));
  const warned = check(files).diagnostics.filter(({ code }) => code === "unsupported-target");
  for (const [index, module] of modules.entries()) {
    assert.equal(
      warned.some(({ file }) => file === files[index]),
      !compiles(module),
      module,
    );
  }
  const targets = filesIn(join(SHARED, "targets"));
  const flagged = check(targets).diagnostics.filter(({ code }) => /^(unsupported-target|llc-fails)$/.test(code));
  assert.deepEqual(
    flagged.map(({ file }) => file),
    targets,
  );
});

test("what is called safe compiles, and so does the result of each fix", (context) => {
  const right = (code) => readFileSync(`src/diagnostic/explanations/${code}.md`, "utf8").split(/```(?:llvm)?/)[3];
  const advice = ["llc-fails", "unsupported-target"].map((code) => saved(`${code}.ll`, right(code)));
  const files = [...filesIn(join(SHARED, "cases")), ...advice];
  const { functions, diagnostics } = check(files);
  const isSafe = (file) => functions.every((it) => it.file !== file || it.verdict === "safe");
  const hasFinding = (file) => diagnostics.some((it) => it.file === file && it.severity !== "note");
  const safe = files.filter((file) => isSafe(file) && !hasFinding(file)).map((file) => readFileSync(file, "utf8"));
  const apply = (text, { start, end, replacement }) => text.slice(0, start) + replacement + text.slice(end);
  const fixed = diagnostics.flatMap(({ file, fixes }) =>
    fixes.map(({ edits }) => edits.toSorted((a, b) => b.start - a.start).reduce(apply, readFileSync(file, "utf8"))),
  );
  for (const module of new Set([...safe, ...fixed])) {
    // A strategy that a comment defines is one that the user's own LLVM has. This one takes any address space too.
    const [, own] = module.match(/^; gc-strategy: (\S+)/m) ?? [];
    const rewritten = attempt(STATEPOINT, ["rewrite", "-"], module).stdout;
    assert.ok(rewritten && compiles(rewritten.replaceAll(`gc "${own}"`, 'gc "erlang"')), module);
  }
  context.diagnostic(`${safe.length} safe modules, ${fixed.length} fixes`);
  assert.ok(safe.length > advice.length && fixed.length > 0);
});
