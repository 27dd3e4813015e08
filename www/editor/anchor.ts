// Keeps the line that the user is looking at in one place on the screen.
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { isInSight, lineTop } from "./pane.ts";

type Hold = {
  line: number;
  /** How far below the top of the pane it belongs. */
  depth: number;
  /** Where it came to rest, which differs if the pane could scroll no further. */
  restsAt: number;
  doc: Text;
  cursor: number;
};

export class Anchor {
  /** It lasts until the user scrolls, edits or moves the cursor, so that a switch and back ends where it began. */
  private last?: Hold;

  /** `cursor` gives the offset that the user is at. */
  constructor(
    private readonly editor: EditorView,
    private readonly cursor = (): number => editor.state.selection.main.head,
  ) {}

  holdThrough(change: () => void): void {
    const hold = isInSight(this.editor) ? this.choose() : undefined;
    change();
    if (!hold) return;
    const shift = this.depthOf(hold.line) - hold.depth;
    if (Math.abs(shift) >= 1) this.editor.scrollDOM.scrollTop += shift;
    this.last = { ...hold, restsAt: this.depthOf(hold.line) };
  }

  /** The cursor's line if that is in sight, else the first that is. */
  private choose(): Hold {
    const { editor, last } = this;
    const [{ doc }, cursor] = [editor.state, this.cursor()];
    if (last?.doc === doc && last.cursor === cursor && Math.abs(this.depthOf(last.line) - last.restsAt) < 1)
      return last;
    const isShown = (line: number): boolean => {
      const depth = this.depthOf(line);
      return depth >= 0 && depth < editor.scrollDOM.clientHeight;
    };
    const line = isShown(cursor) ? cursor : (editor.viewportLineBlocks.map(({ from }) => from).find(isShown) ?? cursor);
    const depth = this.depthOf(line);
    return { line, depth, restsAt: depth, doc, cursor };
  }

  private depthOf(line: number): number {
    const { editor } = this;
    // Asking by height makes the editor measure now. Until it has, its heights are estimates.
    editor.lineBlockAtHeight(0);
    return lineTop(editor, line) + editor.documentPadding.top - editor.scrollDOM.scrollTop;
  }
}
