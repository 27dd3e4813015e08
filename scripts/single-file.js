// Folds the bundled site into one HTML file that works from disk.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const unpack = (input) => execFileSync("xz", ["--decompress"], { input, maxBuffer: 1 << 28 });

// This runs in the page. A worker from a `data:` address could not be handed the compiled engine.
function unpackAssets() {
  for (const link of document.querySelectorAll("link[data-bytes]")) {
    const digits = atob(link.dataset.bytes);
    const bytes = new Uint8Array(digits.length).map((_, index) => digits.charCodeAt(index));
    link.href = URL.createObjectURL(new Blob([bytes], { type: link.type }));
  }
}

/** `template` is index.html, and `files` maps the names in it to their bytes. */
export function singleFile(template, files) {
  const bytes = (name) => (name.endsWith(".xz") ? unpack(files.get(name)) : files.get(name));
  const read = (name, encoding = "utf8") => bytes(name).toString(encoding);
  const style = read("page.css");
  // Either of these would end an inline script early, or keep it from ending.
  const script = `(${unpackAssets})();\n${read("page.js")}`.replace(/<(?=\/script|!--)/gi, "\\x3C");
  // What the site's policy takes from its own origin comes from the file itself.
  const sources = {
    "script-src": ` ${hash(script)} blob:`,
    "worker-src": " blob:",
    "connect-src": " blob:",
    "style-src": ` ${hash(style)}`,
  };
  const asset = (_, id, name) => {
    // These only save downloads.
    if (/^(starter|offline)-/.test(id)) return "";
    const type = name.endsWith(".js") ? "text/javascript" : "";
    return `<link id="${id}" type="${type}" data-bytes="${read(name, "base64")}">`;
  };

  let page = template;
  for (const [pattern, replacement] of [
    [/([a-z]+-src) 'self'/g, (_, directive) => directive + (sources[directive] ?? "")],
    [/href="icon.svg"/, () => `href="data:image/svg+xml;base64,${readFileSync("www/icon.svg", "base64")}"`],
    [/<link\s+id="([^"]+)"[^>]*href="([^"]+)"[^>]*>/g, asset],
    [/<script defer[^>]* src="page.js"><\/script>/, () => ""],
    [/<link rel="stylesheet" href="page.css">/, () => `<style>${style}</style>`],
    [/<\/body>/, () => `<script>${script}</script></body>`],
  ]) {
    if (page.search(pattern) < 0) throw new Error(`index.html has nothing like ${pattern}`);
    page = page.replace(pattern, replacement);
  }
  return page;
}
