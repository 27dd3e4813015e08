import type { EditorView } from "@codemirror/view";

export const PANES = ["before", "after"] as const;
export type Pane = (typeof PANES)[number];
export type Panes = Record<Pane, EditorView>;

/** Here the panes are tabs, with nothing to be level with. The style sheets have the same width. */
export const narrow = matchMedia("(max-width: 760px)");

/** The top of the text of the line at `pos`, below any gap above it. */
export function lineTop(editor: EditorView, pos: number): number {
  const block = editor.lineBlockAt(Math.min(pos, editor.state.doc.length));
  const parts = Array.isArray(block.type) ? block.type : [block];
  return (parts.find((part) => !part.widget) ?? block).top;
}
