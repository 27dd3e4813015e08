import type { EditorView } from "@codemirror/view";

export const PANES = ["before", "after"] as const;
export type Pane = (typeof PANES)[number];
export type Panes = Record<Pane, EditorView>;

/** Here the panes are tabs, with nothing to be level with. The style sheets have the same width. */
export const narrow = matchMedia("(max-width: 760px)");
