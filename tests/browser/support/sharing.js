import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const fixture = (name) => readFileSync(`tests/fixtures/share/${name}`, "utf8");

/** What the command line prints. It is `$STATEPOINT`, or else the build that `make command` makes. */
export function statepoint(args, input = "") {
  const command = process.env.STATEPOINT ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug/statepoint");
  const { stdout, stderr, error } = spawnSync(command, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });
  if (stdout === null) throw error;
  return { stdout, stderr };
}

/** Opens the Share menu, and gives the link in it. */
export async function share(playground) {
  await playground.page.locator("#share-button").click();
  return playground.page.getByRole("textbox", { name: "Link" }).inputValue();
}

export const notice = (playground, hasText) => playground.page.locator(".notices .notice", { hasText }).waitFor();

/** Clicks a button that copies, and gives what it copied. */
export async function copied(playground, button, noun) {
  await playground.button(button).click();
  await notice(playground, `Copied ${noun}`);
  return playground.clipboard();
}

export async function downloaded(playground, button) {
  const [download] = await Promise.all([playground.page.waitForEvent("download"), playground.button(button).click()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

/** Comment lines that do not compress. */
export function noise(lines) {
  const line = (_, index) => `; ${createHash("sha512").update(`${index}`).digest("hex")}\n`;
  return Array.from({ length: lines }, line).join("");
}
