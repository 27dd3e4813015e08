import type { StateEffect } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Anchor } from "./anchor.ts";

/** Measuring may bring new gaps, and those new measures. So that this can never spin, each round waits for a frame. */
let isMeasuring = false;

/** One result brings many sets of decorations. This has the editor draw them all at once. */
export class Batch {
  private effects: StateEffect<unknown>[] = [];
  private pushesText = false;

  constructor(
    private readonly editor: EditorView,
    private readonly anchor: Anchor,
  ) {}

  add(...effects: StateEffect<unknown>[]): void {
    if (this.effects.length === 0) (isMeasuring ? requestAnimationFrame : queueMicrotask)(() => this.flush());
    this.effects.push(...effects);
  }

  /** Gaps push the text about, which has to be made up for. */
  addGaps(effect: StateEffect<unknown>): void {
    this.pushesText = true;
    this.add(effect);
  }

  /** Must come before any change of the text, since the effects hold its offsets. */
  flush(): void {
    const effects = this.effects.splice(0);
    if (effects.length === 0) return;
    const draw = (): void => this.editor.dispatch({ effects });
    [isMeasuring, this.pushesText] = [this.pushesText, false];
    try {
      if (isMeasuring) this.anchor.holdThrough(draw);
      else draw();
    } finally {
      isMeasuring = false;
    }
  }
}
