// The blank space that keeps the two panes level. Lines wrap, so it goes by their measured heights.
import type { Range } from "@codemirror/state";
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import type { Row } from "../wire.ts";
import { layers } from "./layers.ts";
import { lineTop, PANES, type Pane, type Panes } from "./pane.ts";

export const GAPS = "gaps";

class GapWidget extends WidgetType {
  constructor(readonly height: number) {
    super();
  }

  override eq(other: GapWidget): boolean {
    return other.height === this.height;
  }

  override get estimatedHeight(): number {
    return this.height;
  }

  override toDOM(): HTMLElement {
    const element = document.createElement("div");
    element.className = "gap";
    element.style.height = `${this.height}px`;
    return element;
  }
}

/** In each pane, the lines from one level line to just before the next, by their numbers. */
type Stretch = Record<Pane, { first: number; next: number }> & {
  /** The line of Before above which its gap goes. */
  gapLine: number;
  /** By how many pixels its text is taller in After. */
  surplus: number;
};

export class Gaps {
  private stretches: Stretch[] = [];

  constructor(private readonly panes: Panes) {}

  /** Both panes must hold the texts that `rows` tell of. */
  plan(rows: Row[], lineHeight: number): void {
    const [source, output] = [this.panes.before.state.doc, this.panes.after.state.doc];
    const level = rows
      .filter((row) => row.level)
      .map((row) => ({
        before: source.lineAt(row.source.from).number,
        after: output.lineAt(row.output.from).number,
        last: source.lineAt(row.source.to).number,
      }));
    // The ends are level too, so that the panes scroll equally far.
    if (level.length > 0) level.push({ before: source.lines + 1, after: output.lines + 1, last: 0 });
    this.stretches = [];
    let previous = { before: 1, after: 1, last: 0 };
    for (const lines of level) {
      if (lines.before <= previous.before && this.stretches.length > 0) continue;
      this.stretches.push({
        before: { first: previous.before, next: lines.before },
        after: { first: previous.after, next: lines.after },
        // What was inserted mostly follows its cause, so the gap follows that directly.
        gapLine: Math.min(previous.last + 1, lines.before),
        surplus: (lines.after - previous.after - (lines.before - previous.before)) * lineHeight,
      });
      previous = lines;
    }
  }

  /** Corrects the stretches that are drawn, and tells whether any was wrong. */
  measure(): boolean {
    const rulers = { before: new Ruler(this.panes.before), after: new Ruler(this.panes.after) };
    let changed = false;
    for (const stretch of this.stretches) {
      if (!PANES.some((pane) => rulers[pane].isDrawn(stretch[pane]))) continue;
      const surplus = Math.round(rulers.after.height(stretch.after) - rulers.before.height(stretch.before));
      changed ||= surplus !== stretch.surplus;
      stretch.surplus = surplus;
    }
    return changed;
  }

  decorations(pane: Pane): Range<Decoration>[] {
    const { doc } = this.panes[pane].state;
    return this.stretches.flatMap(({ surplus, gapLine, after }) => {
      const [height, line] = pane === "before" ? [surplus, gapLine] : [-surplus, after.next];
      if (height <= 0) return [];
      const [at, side] = line > doc.lines ? [doc.length, 1] : [doc.line(line).from, -1];
      return Decoration.widget({ widget: new GapWidget(height), block: true, side }).range(at);
    });
  }
}

/** Measures the text of one pane as if it had no gaps. */
class Ruler {
  private readonly firstDrawn: number;
  private readonly lastDrawn: number;

  constructor(private readonly editor: EditorView) {
    this.firstDrawn = editor.state.doc.lineAt(editor.viewport.from).number;
    this.lastDrawn = editor.state.doc.lineAt(editor.viewport.to).number;
  }

  isDrawn({ first, next }: Stretch[Pane]): boolean {
    return first <= this.lastDrawn && next > this.firstDrawn;
  }

  height({ first, next }: Stretch[Pane]): number {
    const { editor } = this;
    const { doc } = editor.state;
    const from = doc.line(first).from;
    const to = next > doc.lines ? doc.length : doc.line(next).from;
    let height = (next > doc.lines ? editor.lineBlockAt(to).bottom : lineTop(editor, to)) - lineTop(editor, from);
    editor.state
      .field(layers)
      .get(GAPS)
      ?.between(from, to, (at, _, { spec }) => {
        const isInside = spec.side < 0 ? at > from : next > doc.lines;
        if (isInside) height -= spec.widget.height;
      });
    return height;
  }
}
