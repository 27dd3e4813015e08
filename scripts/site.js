// Lays out a site: index.html, and a folder named after the contents of all that it loads.
// So a page can only ever get the files of its own release.
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { BROWSERS } from "./bundle.js";
import { singleFile } from "./single-file.js";

const isStarter = (name) => name.startsWith("starter");

function releaseName(template, files) {
  const hash = createHash("sha256").update(template);
  for (const [name, bytes] of files) hash.update(name).update(bytes);
  return hash.digest("hex").slice(0, 12);
}

/** `files` maps the names that index.html uses to their bytes. A `.wasm` may be there as `.wasm.xz`. */
export async function writeSite(folder, files) {
  let template = readFileSync("index.html", "utf8");
  if (![...files.keys()].some(isStarter)) template = template.replace(/ *<link id="starter-.*\n/g, "");
  template = template.replace(/\w+\.wasm/g, (file) => (files.has(`${file}.xz`) ? `${file}.xz` : file));
  const name = releaseName(template, files);
  const page = template.replace(/(?<=(?:href|src)=")[^"]+/g, (file) => (files.has(file) ? `${name}/${file}` : file));

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, name), { recursive: true });
  for (const [file, bytes] of files) writeFileSync(join(folder, name, file), bytes);
  copyFileSync("www/icon.svg", join(folder, "icon.svg"));
  writeFileSync(join(folder, "index.html"), page);
  writeFileSync(join(folder, "statepoint-playground.html"), singleFile(template, files));

  // Whoever has the full engine at hand needs no starter.
  const kept = [...files.keys()].filter((file) => !isStarter(file)).map((file) => `${name}/${file}`);
  await build({
    entryPoints: ["www/service-worker.ts"],
    outdir: folder,
    bundle: true,
    target: BROWSERS,
    define: { RELEASE: JSON.stringify({ name, page, files: ["icon.svg", ...kept] }) },
  });
}
