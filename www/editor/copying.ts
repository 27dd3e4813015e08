import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Row } from "../wire.ts";

/** Copying from folded lines gives their exact text, since the folded form is not IR. */
export function copyExactText(rows: () => Row[]): Extension {
  return EditorView.clipboardOutputFilter.of((selected, state) => {
    const { main } = state.selection;
    // With nothing selected, the editor copies the cursor's line.
    const { from, to } = main.empty ? state.doc.lineAt(main.head) : main;
    const folded = rows().filter(({ output, exact }) => exact !== null && output.from < to && output.to > from);
    // A name or a type picked out of a folded line is exact as it stands.
    if (folded.length === 1 && folded[0]?.exact?.includes(selected)) return selected;
    let text = "";
    let copied = from;
    for (const { output, exact } of folded) {
      text += state.sliceDoc(copied, Math.max(copied, output.from)) + exact;
      copied = output.to;
    }
    return text + state.sliceDoc(copied, Math.max(copied, to));
  });
}
