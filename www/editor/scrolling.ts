// Keeps both panes at one place: side by side they scroll together, and as tabs one takes over from the other.
import type { ChangeDesc } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Extent, View } from "../wire.ts";
import { areTabs, isInSight, lineTop, type Pane, type Panes } from "./pane.ts";

export type Reveal = "start" | "middle" | "center" | "opening";

const SETTLING_MS = 500;

/** The offsets of two lines that are level. */
type Pair = Record<Pane, number>;

/** The offset of the line that is `screens` below the top of what is in sight. */
function offsetAt(editor: EditorView, screens: number): number {
  const { scrollTop, clientHeight } = editor.scrollDOM;
  return editor.lineBlockAtHeight(scrollTop + screens * clientHeight).from;
}

export class Scrolling {
  private pairs: Pair[] = [];
  /** Unknown until the text has a view. */
  private covers?: Extent;
  /** The pane that was scrolled last. */
  private leader: Pane = "before";
  /** Where we scrolled the other to, to tell that from the user's scrolling. */
  private followedTo?: number;
  private frame?: number;
  /** As tabs, the offset of the source in the middle of the screen. */
  private middle = 0;
  /** As tabs, After waits for the view that holds `middle`. */
  private isBehind = false;
  private revealed?: { offset: number; how: Reveal; at: number };

  /** `nearsEdge` is told the source in sight when that nears the edge of what the view covers. */
  constructor(
    private readonly panes: Panes,
    private readonly nearsEdge: (offset: number) => void,
  ) {}

  /** Has `draw` put the text of `view` into After, and keeps what is in sight where it is. */
  show(view: View, draw: () => void): void {
    const { before, after } = this.panes;
    const held = areTabs(this.panes) && isInSight(after) && !this.isBehind ? this.firstInSight() : undefined;
    draw();
    const level = view.rows.filter((row) => row.level);
    this.pairs = level.map(({ source, output }) => ({ before: source.from, after: output.from }));
    this.covers = view.length === before.state.doc.length ? view.covers : undefined;
    this.leader = "before";
    if (held) {
      const offset = this.twin("before", held.source, "after");
      after.dispatch({ effects: EditorView.scrollIntoView(offset, { y: "start", yMargin: held.depth }) });
    } else {
      this.catchUp("after");
    }
    this.followSoon();
  }

  edited(changes: ChangeDesc): void {
    for (const pair of this.pairs) pair.before = changes.mapPos(pair.before);
    this.covers &&= { from: changes.mapPos(this.covers.from, -1), to: changes.mapPos(this.covers.to, 1) };
  }

  /** The offset of the source that stands beside the line at `offset` of `pane`. */
  sourceOf(pane: Pane, offset: number): number {
    return this.twin(pane, this.panes[pane].state.doc.lineAt(offset).from, "before");
  }

  /** The source in the middle of the screen, unless the line at `offset` of the source is in sight. */
  awayFrom(offset: number): number | undefined {
    const pane = isInSight(this.panes.before) ? "before" : "after";
    const [editor, at] = [this.panes[pane], this.twin("before", offset, pane)];
    if (!isInSight(editor) || (offsetAt(editor, 0) <= at && at <= offsetAt(editor, 1))) return undefined;
    return this.twin(pane, offsetAt(editor, 0.5), "before");
  }

  scrolled(pane: Pane): void {
    const editor = this.panes[pane];
    if (areTabs(this.panes)) {
      if (!isInSight(editor)) return;
      this.middle = this.twin(pane, offsetAt(editor, 0.5), "before");
    } else if (pane === this.leader || this.isScrolledByUser(editor)) {
      this.leader = pane;
      this.follow();
    }
    this.checkCoverage();
  }

  /** An editor cannot be measured while it updates. */
  followSoon(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      if (!areTabs(this.panes)) this.follow();
      this.checkCoverage();
    });
  }

  /** As tabs, brings `pane` to the place that was last in sight. */
  catchUp(pane: Pane): void {
    const { from, to } = this.covers ?? { from: 0, to: Infinity };
    this.isBehind = pane === "after" && (this.middle < from || this.middle > to);
    if (!areTabs(this.panes) || this.isBehind) return;
    const editor = this.panes[pane];
    const offset = Math.min(this.twin("before", this.middle, pane), editor.state.doc.length);
    editor.dispatch({ effects: EditorView.scrollIntoView(offset, { y: "center" }) });
  }

  reveal(offset: number, how: Reveal): void {
    const { before } = this.panes;
    this.leader = "before";
    this.revealed = { offset, how, at: performance.now() };
    const line = before.state.doc.lineAt(Math.min(offset, before.state.doc.length));
    const { scrollTop, clientHeight } = before.scrollDOM;
    const top = lineTop(before, line.from);
    const yMargin = 2 * before.defaultLineHeight;
    const fitsBelow = (edge: number): boolean => top >= edge && top + yMargin <= edge + clientHeight;
    if (how === "center" && fitsBelow(scrollTop)) return;
    this.middle = how === "opening" && fitsBelow(0) ? 0 : line.from;
    const y = how === "start" ? how : "center";
    before.dispatch({ effects: EditorView.scrollIntoView(this.middle, { y, yMargin }) });
    this.catchUp("after");
    this.followSoon();
  }

  /** A click that reveals a line may also open a panel over it. */
  resized(): void {
    const { revealed } = this;
    if (revealed && performance.now() - revealed.at < SETTLING_MS) this.reveal(revealed.offset, revealed.how);
    this.revealed = revealed;
  }

  /** An editor also scrolls itself when its heights change, and then a following is pending. */
  private isScrolledByUser(follower: EditorView): boolean {
    return this.frame === undefined && follower.scrollDOM.scrollTop !== this.followedTo;
  }

  /** The source of the first level line in sight in After, and how far down that line is. */
  private firstInSight(): { source: number; depth: number } | undefined {
    const { after } = this.panes;
    const pair = this.pairFrom("after", offsetAt(after, 0));
    const place = pair && after.coordsAtPos(pair.after);
    if (!pair || !place) return undefined;
    return { source: pair.before, depth: place.top - after.scrollDOM.getBoundingClientRect().top };
  }

  /** The first pair at or after `offset` in `pane`, or else the last. */
  private pairFrom(pane: Pane, offset: number): Pair | undefined {
    return this.pairs.find((pair) => pair[pane] >= offset) ?? this.pairs.at(-1);
  }

  private twin(pane: Pane, offset: number, other: Pane): number {
    return pane === other ? offset : (this.pairFrom(pane, offset)?.[other] ?? 0);
  }

  /** Heights out of sight are only estimated, so this goes by the first pair in sight. */
  private follow(): void {
    const other = this.leader === "before" ? "after" : "before";
    const [leader, follower] = [this.panes[this.leader], this.panes[other]];
    const pair = this.pairFrom(this.leader, offsetAt(leader, 0));
    const drop = pair ? lineTop(follower, pair[other]) - lineTop(leader, pair[this.leader]) : 0;
    follower.scrollDOM.scrollTop = leader.scrollDOM.scrollTop + drop;
    this.followedTo = follower.scrollDOM.scrollTop;
  }

  private checkCoverage(): void {
    if (!this.covers) return;
    const { before, after } = this.panes;
    const { from, to } = this.covers;
    if (isInSight(before)) {
      if (offsetAt(before, -0.5) < from || offsetAt(before, 1.5) > to) this.nearsEdge(offsetAt(before, 0.5));
      return;
    }
    const isNearTop = offsetAt(after, -1) === 0 && from > 0;
    const isNearEnd =
      offsetAt(after, 2) === after.lineBlockAt(after.state.doc.length).from && to < before.state.doc.length;
    if (isNearTop || isNearEnd || this.middle < from || this.middle > to) this.nearsEdge(this.middle);
  }
}
