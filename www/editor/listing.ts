// A text that is only there to be read.
import { EditorView, lineNumbers } from "@codemirror/view";
import type { Mark } from "../wire.ts";
import { setLayer } from "./layers.ts";
import { decorateMarks } from "./marks.ts";
import { outputViewer } from "./setup.ts";

/** Gives a function that takes it away again. */
export function showListing(parent: Element, text: string, marks: Mark[]): () => void {
  const label = EditorView.contentAttributes.of({ "aria-label": "IR before the pass" });
  const view = new EditorView({ parent, doc: text, extensions: [label, lineNumbers(), outputViewer] });
  const first = EditorView.scrollIntoView(marks[0]?.extent.from ?? 0, { y: "center" });
  view.dispatch({ effects: [setLayer("changes", decorateMarks(view.state.doc, marks)), first] });
  return () => view.destroy();
}
