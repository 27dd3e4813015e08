// The blank space that keeps the two panes level. Lines wrap, so it goes by their measured heights.
import type { Range } from "@codemirror/state";
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import type { Row } from "../wire.ts";
import { PANES, type Pane, type Panes } from "./pane.ts";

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
  private lineHeight = 0;
  /** By line number, the height that wrapping added to a line when it was last drawn. */
  private readonly wraps: Record<Pane, Map<number, number>> = { before: new Map(), after: new Map() };

  constructor(private readonly panes: Panes) {}

  /** Both panes must hold the texts that `rows` tell of. */
  plan(rows: Row[], lineHeight: number): void {
    this.lineHeight = lineHeight;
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
    // An edit leaves most lines in sight as they were, so their old heights are a good guess.
    for (const pane of PANES) {
      const { first, last } = drawnLines(this.panes[pane]);
      for (const line of this.wraps[pane].keys()) if (line < first || line > last) this.wraps[pane].delete(line);
    }
    this.correct();
  }

  /**
   * Tells whether any gap has changed. It reads the elements, since the editor's own heights fall
   * back to estimates whenever a gap is drawn, and so would never settle.
   */
  measure(): boolean {
    for (const pane of PANES) {
      const editor = this.panes[pane];
      for (const element of editor.contentDOM.querySelectorAll(".cm-line")) {
        const line = editor.state.doc.lineAt(editor.posAtDOM(element)).number;
        const added = element.getBoundingClientRect().height - this.lineHeight;
        if (added >= 1) this.wraps[pane].set(line, added);
        else this.wraps[pane].delete(line);
      }
    }
    return this.correct();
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

  private correct(): boolean {
    const drawn = { before: drawnLines(this.panes.before), after: drawnLines(this.panes.after) };
    let changed = false;
    for (const stretch of this.stretches) {
      const isDrawn = (pane: Pane): boolean =>
        stretch[pane].first <= drawn[pane].last && stretch[pane].next > drawn[pane].first;
      if (!PANES.some(isDrawn)) continue;
      const surplus = Math.round(this.textHeight("after", stretch) - this.textHeight("before", stretch));
      changed ||= surplus !== stretch.surplus;
      stretch.surplus = surplus;
    }
    return changed;
  }

  private textHeight(pane: Pane, stretch: Stretch): number {
    const { first, next } = stretch[pane];
    let height = (next - first) * this.lineHeight;
    for (const [line, added] of this.wraps[pane]) if (first <= line && line < next) height += added;
    return height;
  }
}

function drawnLines({ state, viewport }: EditorView): { first: number; last: number } {
  return { first: state.doc.lineAt(viewport.from).number, last: state.doc.lineAt(viewport.to).number };
}
