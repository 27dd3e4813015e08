// The blank space that keeps the two panes level.
import type { Range, Text } from "@codemirror/state";
import { Decoration, WidgetType } from "@codemirror/view";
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
