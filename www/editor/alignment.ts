// Keeps the two panes level: blank space between lines, and scrolling together.
import type { Range, Text } from "@codemirror/state";
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import type { Gap } from "../wire.ts";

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

export function decorateGaps(doc: Text, gaps: Gap[], lineHeight: number): Range<Decoration>[] {
  return gaps.map(({ at, above, lines }) => {
    const line = doc.lineAt(at);
    const widget = new GapWidget(lines * lineHeight);
    return Decoration.widget({ widget, block: true, side: above ? -1 : 1 }).range(above ? line.from : line.to);
  });
}

/** The top of the text of the line at `pos`, below any gap above it. */
function lineTop(view: EditorView, pos: number): number {
  const block = view.lineBlockAt(Math.min(pos, view.state.doc.length));
  const parts = Array.isArray(block.type) ? block.type : [block];
  return (parts.find((part) => !part.widget) ?? block).top;
}

/** An offset in the leading pane, and the one in the other pane that is level with it. */
export type Pair = [leader: number, follower: number];

/**
 * Where `follower` must be scrolled to. The editor only estimates the height of what is out of
 * sight, so this goes by the first pair in sight, not by the distance from the top.
 */
export function levelScrollTop(leader: EditorView, follower: EditorView, pairs: Pair[]): number {
  const { scrollTop } = leader.scrollDOM;
  const top = leader.lineBlockAtHeight(scrollTop).from;
  const pair = pairs.find(([offset]) => offset >= top) ?? pairs.at(-1);
  return pair ? scrollTop + lineTop(follower, pair[1]) - lineTop(leader, pair[0]) : scrollTop;
}
