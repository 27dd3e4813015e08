import type { EditorView } from "@codemirror/view";

export const PANES = ["before", "after"] as const;
export type Pane = (typeof PANES)[number];
export type Panes = Record<Pane, EditorView>;

export const isInSight = (editor: EditorView): boolean => editor.scrollDOM.clientHeight > 0;

/** The style sheets leave room for one pane only, which then has nothing to be level with. */
export const areTabs = (panes: Panes): boolean => !PANES.every((pane) => isInSight(panes[pane]));

/** The top of the text of the line at `pos`, below any gap above it. */
export function lineTop(editor: EditorView, pos: number): number {
  const block = editor.lineBlockAt(Math.min(pos, editor.state.doc.length));
  const parts = Array.isArray(block.type) ? block.type : [block];
  return (parts.find((part) => !part.widget) ?? block).top;
}
