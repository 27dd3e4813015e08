// The two panes as Rust sees them. It draws what it is given and reports what the user does.
import { isolateHistory, undo } from "@codemirror/commands";
import { type ChangeSet, type ChangeSpec, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { Mark, View } from "../wire.ts";
import { decorateGaps, levelScrollTop, type Pair } from "./alignment.ts";
import { copyExactText } from "./copying.ts";
import { setLayer } from "./layers.ts";
import { decorateMarks } from "./marks.ts";
import { outputViewer, sourceEditor } from "./setup.ts";
import { adoptEditorStyles } from "./styles.ts";
import { familyAt, light, setOccurrences } from "./values.ts";

const PANES = ["before", "after"] as const;
type Pane = (typeof PANES)[number];
const other = (pane: Pane): Pane => (pane === "before" ? "after" : "before");

type Happening = "edited" | "replaced" | "refused" | "moved" | "strayed";
type Listener = (happening: Happening, pane: Pane, offset: number) => void;

/** Where the panes are tabs there is nothing to be level with. The same width is in panes.css. */
const narrow = matchMedia("(max-width: 760px)");

export class Editors {
  private readonly panes: Record<Pane, EditorView>;
  private listener: Listener = () => {};
  private view?: View;
  /** The edits made since `view` was shown. */
  private drift?: ChangeSet;
  /** The pane that was scrolled last. */
  private leader: Pane = "before";
  /** Where we scrolled the follower to, to tell that from the user's scrolling. */
  private followedTo?: number;
  private followFrame?: number;
  private cursorPane: Pane = "before";
  private litFamily?: number;
  private hadText = false;

  constructor(maxLength: number) {
    adoptEditorStyles();
    const limit = EditorState.transactionFilter.of((transaction) => {
      if (transaction.newDoc.length <= maxLength) return transaction;
      this.listener("refused", "before", 0);
      return [];
    });
    const copying = copyExactText(() => this.view?.rows ?? []);
    this.panes = {
      before: new EditorView({ extensions: [sourceEditor, limit, this.watch("before")] }),
      after: new EditorView({ extensions: [outputViewer, copying, this.watch("after")] }),
    };
    narrow.addEventListener("change", () => this.remeasure());
  }

  listen(listener: Listener): void {
    this.listener = listener;
  }

  mount(pane: Pane, parent: Element): void {
    parent.append(this.panes[pane].dom);
  }

  text(): string {
    return this.panes.before.state.doc.toString();
  }

  length(): number {
    return this.panes.before.state.doc.length;
  }

  lineAt(offset: number): number {
    return this.panes.before.state.doc.lineAt(Math.min(offset, this.length())).number;
  }

  replaceText(text: string): boolean {
    const old = this.panes.before.state.doc;
    // The first text is not an edit: there is nothing before it to go back to.
    const addToHistory = this.hadText;
    this.panes.before.dispatch({
      changes: { from: 0, to: this.length(), insert: text },
      selection: { anchor: 0 },
      effects: EditorView.scrollIntoView(0),
      annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(addToHistory)],
    });
    this.hadText = true;
    return this.panes.before.state.doc !== old;
  }

  edit(changes: ChangeSpec): void {
    this.panes.before.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  undo(): void {
    undo(this.panes.before);
  }

  show(view: View): void {
    // A keystroke can slip in while the page renders; its own view will follow.
    if (view.length !== this.length()) return;
    const { after } = this.panes;
    this.view = view;
    this.drift = undefined;
    this.leader = "before";
    after.dispatch({ changes: difference(after.state.doc.toString(), view.text) });
    for (const pane of PANES) {
      const { marks, occurrences } = view[pane];
      const editor = this.panes[pane];
      editor.dispatch({
        effects: [setLayer("view", decorateMarks(editor.state.doc, marks)), setOccurrences.of(occurrences)],
      });
    }
    this.remeasure();
    this.light(this.familyAtCursor(), true);
    this.followSoon();
  }

  /** Draws the gaps again, at the current size of the text. */
  remeasure(): void {
    if (this.drift) return;
    for (const pane of PANES) {
      const editor = this.panes[pane];
      const gaps = narrow.matches ? [] : (this.view?.[pane].gaps ?? []);
      const lineHeight = Number.parseFloat(getComputedStyle(editor.contentDOM).lineHeight);
      editor.dispatch({ effects: setLayer("gaps", decorateGaps(editor.state.doc, gaps, lineHeight)) });
    }
  }

  setMarks(pane: Pane, layer: string, marks: Mark[]): void {
    const editor = this.panes[pane];
    editor.dispatch({ effects: setLayer(layer, decorateMarks(editor.state.doc, marks)) });
  }

  reveal(pane: Pane, offset: number, how: "start" | "center" | "opening"): void {
    const editor = this.panes[pane];
    const line = editor.state.doc.lineAt(Math.min(offset, editor.state.doc.length));
    const { scrollTop, clientHeight } = editor.scrollDOM;
    const { top, bottom } = editor.lineBlockAt(line.from);
    const yMargin = 2 * editor.defaultLineHeight;
    const isInSightFrom = (edge: number): boolean => top >= edge && bottom + yMargin <= edge + clientHeight;
    if (how === "center" && isInSightFrom(scrollTop)) return;
    const target = how === "opening" && isInSightFrom(0) ? 0 : line.from;
    editor.dispatch({ effects: EditorView.scrollIntoView(target, { y: how === "start" ? how : "center", yMargin }) });
  }

  moveCursor(offset: number): void {
    this.panes.before.dispatch({ selection: { anchor: Math.min(offset, this.length()) }, userEvent: "select" });
  }

  focus(pane: Pane): void {
    this.panes[pane].focus();
  }

  private watch(pane: Pane): Extension {
    return [
      EditorView.updateListener.of((update) => this.updated(pane, update)),
      EditorView.domEventObservers({
        scroll: () => this.scrolled(pane),
        mousemove: (event, editor) => {
          const onName = event.target instanceof Element && event.target.closest(".tok-local");
          const family = onName ? familyAt(editor.state, editor.posAtDOM(onName)) : undefined;
          this.light(family ?? this.familyAtCursor());
        },
        mouseleave: () => this.light(this.familyAtCursor()),
      }),
    ];
  }

  private updated(pane: Pane, update: ViewUpdate): void {
    const { head } = update.state.selection.main;
    const edited = pane === "before" && update.docChanged;
    const moved = update.transactions.some((transaction) => transaction.isUserEvent("select"));
    if (edited) {
      this.drift = this.drift?.compose(update.changes) ?? update.changes;
      this.listener(update.transactions.some(replacesAll) ? "replaced" : "edited", pane, head);
    } else if (moved) {
      this.listener("moved", pane, head);
    }
    if (edited || moved) this.cursorPane = pane;
    if (moved) this.light(this.familyAtCursor());
    if (update.heightChanged) this.followSoon();
  }

  private familyAtCursor(): number | undefined {
    const { state } = this.panes[this.cursorPane];
    return familyAt(state, state.selection.main.head);
  }

  private light(family: number | undefined, again = false): void {
    if (family === this.litFamily && !again) return;
    this.litFamily = family;
    for (const editor of Object.values(this.panes)) editor.dispatch({ effects: light(editor.state, family) });
  }

  private scrolled(pane: Pane): void {
    const { scrollTop } = this.panes[pane].scrollDOM;
    if (pane === this.leader || scrollTop !== this.followedTo) {
      this.leader = pane;
      this.follow();
    }
    if (pane === "before") this.checkCoverage();
  }

  /** An editor cannot be measured while it updates. */
  private followSoon(): void {
    this.followFrame ??= requestAnimationFrame(() => {
      this.followFrame = undefined;
      this.follow();
      this.checkCoverage();
    });
  }

  private follow(): void {
    if (narrow.matches) return;
    const pairs = (this.view?.rows ?? [])
      .filter((row) => row.level)
      .map(({ source, output }): Pair => {
        const from = this.drift?.mapPos(source.from) ?? source.from;
        return this.leader === "before" ? [from, output.from] : [output.from, from];
      });
    const follower = this.panes[other(this.leader)];
    follower.scrollDOM.scrollTop = levelScrollTop(this.panes[this.leader], follower, pairs);
    this.followedTo = follower.scrollDOM.scrollTop;
  }

  /** Asks for another view when the source in sight nears the edge of this one. */
  private checkCoverage(): void {
    if (!this.view || this.drift) return;
    const { before } = this.panes;
    const { scrollTop, clientHeight } = before.scrollDOM;
    const at = (screens: number): number => before.lineBlockAtHeight(scrollTop + screens * clientHeight).from;
    const { from, to } = this.view.covers;
    if (at(-0.5) < from || at(1.5) > to) this.listener("strayed", "before", at(0.5));
  }
}

function replacesAll({ changes, startState }: Transaction): boolean {
  let keepsText = false;
  changes.iterGaps(() => {
    keepsText = true;
  });
  // The first keystroke in an empty editor is no replacement, but a paste into one is.
  return !keepsText && (startState.doc.length > 0 || changes.newLength > 1);
}

/** One change that leaves the common start and end alone, so that the cursor stays where it is. */
function difference(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}
