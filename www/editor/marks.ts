// Draws marks: a class on the text, a tint and a label on the line, and a hint on hovering.
import type { Extension, Range, Text } from "@codemirror/state";
import { Decoration, hoverTooltip } from "@codemirror/view";
import type { Mark } from "../wire.ts";
import { layers } from "./layers.ts";

/** An instruction takes a few lines; a mark on a whole function need not tint them all. */
const MAX_TINTED_LINES = 8;

/** `marks` come in the order of their kinds, so the last on a line decides its tint. */
export function decorateMarks(doc: Text, marks: Mark[]): Range<Decoration>[] {
  const ranges: Range<Decoration>[] = [];
  const lines = new Map<number, Mark[]>();
  for (const mark of marks) {
    const to = Math.min(mark.extent.to, doc.length);
    const from = Math.min(mark.extent.from, to);
    // An error at no character, such as the end of the text, underlines the one before it.
    const start = from === to && mark.kind === "error" ? Math.max(0, to - 1) : from;
    if (start < to) ranges.push(Decoration.mark({ class: `sp-${mark.kind}`, hint: mark.hint }).range(start, to));
    const first = doc.lineAt(from).number;
    const last = Math.min(doc.lineAt(to).number, first + MAX_TINTED_LINES);
    for (let line = first; line <= last; line++) {
      const isLabelled = line === last;
      lines.set(line, [...(lines.get(line) ?? []), isLabelled ? mark : { ...mark, label: null, step: null }]);
    }
  }
  for (const [line, onLine] of lines) {
    const labels = new Set(onLine.flatMap((mark) => mark.label ?? []).reverse());
    const step = onLine.find((mark) => mark.step !== null)?.step;
    const attributes = {
      ...(labels.size > 0 && { "data-label": [...labels].join(" · ") }),
      ...(step && { "data-step": String(step) }),
    };
    ranges.push(Decoration.line({ class: `line-${onLine.at(-1)?.kind}`, attributes }).range(doc.line(line).from));
  }
  return ranges;
}

function paragraph(sentence: string): HTMLElement {
  const element = document.createElement("p");
  for (const [index, part] of sentence.split("`").entries()) {
    element.appendChild(document.createElement(index % 2 ? "code" : "span")).textContent = part;
  }
  return element;
}

export const hints: Extension = hoverTooltip((view, pos) => {
  const sentences = new Set<string>();
  for (const layer of view.state.field(layers).values()) {
    layer.between(pos, pos, (_from, _to, { spec }) => {
      if (spec.hint) sentences.add(spec.hint);
    });
  }
  if (sentences.size === 0) return null;
  const dom = document.createElement("div");
  dom.className = "hint";
  dom.append(...[...sentences].map(paragraph));
  return { pos, above: true, create: () => ({ dom }) };
});
