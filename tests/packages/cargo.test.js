import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { emptyFolder, run } from "./support.js";

const { packages, target_directory: target } = JSON.parse(
  run(["cargo", "metadata", "--no-deps", "--format-version=1"]),
);
const crate = `${packages[0].name}-${packages[0].version}`;

// Stand-ins that fail, so that a build which needs one of these cannot pass.
const missing = emptyFolder();
for (const tool of ["node", "npm", "wasm-bindgen", "wasm-opt"]) {
  writeFileSync(join(missing, tool), "#!/bin/sh\nexit 127\n", { mode: 0o755 });
}
const env = { ...process.env, PATH: missing + delimiter + process.env.PATH };

/** A debug build in our own target directory, where the dependencies are compiled already. */
function assertInstalls(source) {
  const root = emptyFolder();
  run(["cargo", "install", ...source, "--locked", "--debug", "--root", root, "--target-dir", target], {
    cwd: root,
    env,
  });
  assert.deepEqual(readdirSync(join(root, "bin")), ["statepoint"]);
  const input = readFileSync("www/examples/first-relocate.ll");
  assert.match(run([join(root, "bin/statepoint"), "rewrite", "-"], { cwd: root, env, input }), /%obj\.relocated = /);
}

test("the command line installs from what `cargo package` writes", () => {
  const folder = emptyFolder();
  run(["cargo", "package", "--locked", "--no-verify", "--allow-dirty"]);
  run(["tar", "xzf", join(target, "package", `${crate}.crate`), "-C", folder]);
  assertInstalls(["--path", join(folder, crate)]);
});

test("the command line installs from a git URL, with no package named", () => {
  const repository = emptyFolder();
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", "--git-dir", join(repository, ".git")];
  run(["git", "init", repository]);
  run([...git, "--work-tree=.", "add", "--all"]);
  run([...git, "--work-tree=.", "commit", "--message=The checkout as it is"]);
  assertInstalls(["--git", pathToFileURL(repository).href]);
});
