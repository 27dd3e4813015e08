import type { StateEffect } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

/** One result brings many sets of decorations. This has the editor draw them all at once. */
export class Batch {
  private effects: StateEffect<unknown>[] = [];

  constructor(private readonly editor: EditorView) {}

  add(...effects: StateEffect<unknown>[]): void {
    if (this.effects.length === 0) queueMicrotask(() => this.flush());
    this.effects.push(...effects);
  }

  /** Must come before any change of the text, since the effects hold its offsets. */
  flush(): void {
    if (this.effects.length > 0) this.editor.dispatch({ effects: this.effects.splice(0) });
  }
}
