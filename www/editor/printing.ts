// An editor draws only the lines in sight, so paper gets a copy of both panes that holds them all.
import { type EditorState, RangeSet } from "@codemirror/state";
import type { View } from "../wire.ts";
import { layers } from "./layers.ts";
import { PANES, type Pane, type Panes } from "./pane.ts";

/** Of the source around the functions, no more lines than this are printed on either side. */
const MOST_AROUND = 2000;

function create(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** With the marks that the editor gives it. */
function printedLine(state: EditorState, number: number): HTMLElement {
  const { from, to } = state.doc.line(number);
  const line = create("div", "cm-line");
  const all = state.field(layers);
  const sets = ["view", "problems", "run"].flatMap((name) => all.get(name) ?? []);
  line.dataset.line = String(number);
  RangeSet.spans(sets, from, to, {
    point: (_from, _to, { spec }) => {
      line.classList.add(spec.class);
      const label = spec.attributes?.["data-label"];
      if (label) line.dataset.label = label;
    },
    span: (start, end, marks) => {
      line.append(create("span", marks.map(({ spec }) => spec.class).join(" "), state.sliceDoc(start, end)));
    },
  });
  return line;
}

/** One row for each stretch between level lines, so that a page breaks both panes alike. */
function sheet(panes: Panes, view: View | undefined): HTMLElement {
  const { before, after } = { before: panes.before.state.doc, after: panes.after.state.doc };
  const lineAt = (offset: number): number => before.lineAt(Math.min(offset, before.length)).number;
  const level = (view?.rows ?? [])
    .filter((row) => row.level)
    .map(({ source, output }) => ({ before: lineAt(source.from), after: after.lineAt(output.from).number }));
  const first = Math.max(lineAt(view?.covers.from ?? 0), (level[0]?.before ?? 1) - MOST_AROUND);
  const last = Math.min(lineAt(view?.covers.to ?? before.length), (level.at(-1)?.before ?? 1) + MOST_AROUND);
  const row = (cell: (pane: Pane) => (Node | string)[]): HTMLElement =>
    create("div", "printed-row", ...PANES.map((pane) => create("div", `printed-${pane}`, ...cell(pane))));
  const part = first > 1 || last < before.lines ? `, lines ${first} to ${last} of ${before.lines}` : "";
  const whole = create(
    "div",
    "printed-panes",
    row((pane) => [create("h2", "", pane === "before" ? `Before${part}` : "After")]),
  );
  let start = { before: first, after: 1 };
  for (const end of [...level, { before: last + 1, after: after.lines + 1 }]) {
    const lines = (pane: Pane): HTMLElement[] =>
      Array.from({ length: end[pane] - start[pane] }, (_, index) =>
        printedLine(panes[pane].state, start[pane] + index),
      );
    whole.append(row(lines));
    start = { before: Math.max(start.before, end.before), after: end.after };
  }
  return whole;
}

/** `view` gives what the panes show. */
export function printWhole(panes: Panes, view: () => View | undefined): void {
  const follow = (isPrinting: boolean): void => {
    document.querySelector(".printed-panes")?.remove();
    if (isPrinting) panes.before.dom.closest(".pane-area")?.prepend(sheet(panes, view()));
  };
  const medium = matchMedia("print");
  addEventListener("beforeprint", () => follow(true));
  addEventListener("afterprint", () => follow(medium.matches));
  medium.addEventListener("change", () => follow(medium.matches));
}
