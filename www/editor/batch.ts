import type { StateEffect } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { lineTop } from "./pane.ts";

/** One result brings many sets of decorations. This has the editor draw them all at once. */
export class Batch {
  private effects: StateEffect<unknown>[] = [];

  /** `cursor` gives the offset that the user is at. */
  constructor(
    private readonly editor: EditorView,
    private readonly cursor = (): number => editor.state.selection.main.head,
  ) {}

  add(...effects: StateEffect<unknown>[]): void {
    if (this.effects.length === 0) queueMicrotask(() => this.flush());
    this.effects.push(...effects);
  }

  /** Must come before any change of the text, since the effects hold its offsets. */
  flush(): void {
    if (this.effects.length === 0) return;
    const { editor } = this;
    const { scrollTop } = editor.scrollDOM;
    const anchor = anchorAt(editor, this.cursor(), scrollTop);
    const top = lineTop(editor, anchor);
    editor.dispatch({ effects: this.effects.splice(0) });
    // Gaps above push the text about. The editor makes up for that only if it gets one update a frame.
    const shift = lineTop(editor, anchor) - top;
    if (Math.abs(shift) >= 1) editor.scrollDOM.scrollTop = scrollTop + shift;
  }
}

/** The line that should stay where it is: the cursor's if that is in sight, else the first that is. */
function anchorAt(editor: EditorView, head: number, scrollTop: number): number {
  const depth = lineTop(editor, head) - scrollTop;
  if (depth >= 0 && depth < editor.scrollDOM.clientHeight) return head;
  return editor.viewportLineBlocks.find((block) => block.bottom > scrollTop)?.from ?? head;
}
