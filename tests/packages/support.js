import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

/** Outside the checkout. It is removed when the file's tests end. */
export function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "statepoint-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Gives the command's output, and throws if it fails. */
export function run([command, ...words], options = {}) {
  return execFileSync(command, words, { encoding: "utf8", stdio: "pipe", ...options });
}
