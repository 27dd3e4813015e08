// Reads the folders in www/lessons, as docs/lessons.md describes them, and renders their Markdown.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";

const SECTIONS = ["Task", "Hint", "Solution"];
const markdown = new MarkdownIt();

// `[text](#inspector "%item =")` shows a panel, with the cursor on that piece of the code.
markdown.renderer.rules.link_open = (tokens, index, options, { name, start }, renderer) => {
  const link = tokens[index];
  const [href, piece] = [link.attrGet("href"), link.attrGet("title")];
  if (href.startsWith("#")) {
    if (piece && !start.includes(piece)) throw new Error(`start.ll does not hold "${piece}"`);
    const show = href.slice(1);
    link.attrs = [
      ["href", `?${new URLSearchParams({ lesson: name, panel: show })}`],
      ["data-show", show],
      ["data-piece", piece ?? ""],
    ];
  }
  return renderer.renderToken(tokens, index, options);
};

function readLesson(folder, name) {
  const read = (file) => readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n");
  const start = read("start.ll");
  const [head, ...rest] = read("lesson.md").split(/^## (.*)\n/m);
  const [, title, summary, text] = head.match(/^# (.+)\n+(.+)\n([\s\S]*)/) ?? [];
  if (!title) throw new Error("lesson.md must begin with `# Title` and a summary of one line");
  if (rest.filter((_, index) => index % 2 === 0).join() !== SECTIONS.join()) {
    throw new Error(`lesson.md must have the sections ${SECTIONS.join(", ")}, in this order, and no others`);
  }
  const parts = [text, rest[1], rest[3], rest[5]];
  const [prose, task, hint, explanation] = parts.map((part) => markdown.render(part, { name, start }));
  const settings = existsSync(join(folder, "settings.json")) ? JSON.parse(read("settings.json")) : {};
  const rubric = { goals: JSON.parse(read("goals.json")), solution: read("solution.ll"), settings };
  return { name, title, summary, prose, task, hint, explanation, start, rubric };
}

/** In the order of the folders' names. The number that orders them is no part of a lesson's address. */
export function readLessons(root = "www/lessons") {
  const folders = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const names = new Set();
  return folders
    .map((folder) => folder.name)
    .sort()
    .map((folder) => {
      const name = folder.replace(/^\d+\w?-/, "");
      try {
        if (names.has(name)) throw new Error(`another lesson is called ${name}`);
        names.add(name);
        return readLesson(join(root, folder), name);
      } catch (cause) {
        throw new Error(`${join(root, folder)}: ${cause.message}`, { cause });
      }
    });
}
