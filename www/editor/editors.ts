// The two panes as Rust sees them. It draws what it is given and reports what the user does.
import { isolateHistory, undo } from "@codemirror/commands";
import {
  Annotation,
  type ChangeSpec,
  EditorState,
  type Extension,
  Text,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { Mark, View } from "../wire.ts";
import { Anchor } from "./anchor.ts";
import { Batch } from "./batch.ts";
import { copyExactText } from "./copying.ts";
import { Gaps } from "./gaps.ts";
import { setLayer } from "./layers.ts";
import { decorateMarks } from "./marks.ts";
import { areTabs, PANES, type Pane, type Panes } from "./pane.ts";
import { printWhole } from "./printing.ts";
import { type Reveal, Scrolling } from "./scrolling.ts";
import { outputViewer, sourceEditor } from "./setup.ts";
import { setShortTypes } from "./short-types.ts";
import { adoptEditorStyles } from "./styles.ts";
import { dropUndoHistory, isInField, startUndoHistory, undoFromAnywhere, undoHistoryOf } from "./undo.ts";
import { familyAt, light, setOccurrences } from "./values.ts";

type EditorEvent = "edited" | "replaced" | "pasted" | "refused" | "moved" | "scrolled";
type Listener = (event: EditorEvent, pane: Pane, offset: number) => void;

/** Marks the change from one document to another, which is no edit. */
const opening = Annotation.define<true>();

export class Editors {
  private readonly panes: Panes;
  private readonly scrolling: Scrolling;
  private readonly gaps: Gaps;
  private readonly batches: Record<Pane, Batch>;
  private listener: Listener = () => {};
  private view?: View;
  /** The text has changed since `view` was shown. */
  private isEdited = false;
  private cursorPane: Pane = "before";
  /** Where in the source the cursor of that pane is. */
  private cursorSource = 0;
  private litFamily?: number;
  private lineHeight?: number;
  private replaced = Text.empty;
  /** The cursor has been put somewhere in this text. */
  private hasCursor = false;

  constructor(maxLength: number) {
    adoptEditorStyles();
    const limit = EditorState.transactionFilter.of((transaction) => {
      if (transaction.newDoc.length <= maxLength) return transaction;
      this.listener("refused", "before", 0);
      return [];
    });
    const copying = copyExactText(() => this.view?.rows ?? []);
    const create = (pane: Pane, extensions: Extension): EditorView =>
      new EditorView({ extensions: [extensions, this.watch(pane)] });
    this.panes = { before: create("before", [sourceEditor, limit]), after: create("after", [outputViewer, copying]) };
    const { before, after } = this.panes;
    this.batches = {
      before: new Batch(before, new Anchor(before, () => this.cursorSource)),
      after: new Batch(after, new Anchor(after)),
    };
    this.gaps = new Gaps(this.panes);
    this.scrolling = new Scrolling(this.panes, (offset) => this.listener("scrolled", "before", offset));
    document.addEventListener("paste", (event) => this.pastedOnPage(event));
    document.addEventListener("keydown", (event) => undoFromAnywhere(this.panes.before, event));
    printWhole(this.panes, () => this.view);
    const sizes = new ResizeObserver(() => {
      this.remeasure();
      this.scrolling.resized();
    });
    for (const pane of PANES) sizes.observe(this.panes[pane].scrollDOM);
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

  replacedText(): string {
    return this.replaced.toString();
  }

  undoHistory(): unknown {
    return undoHistoryOf(this.panes.before.state);
  }

  open(text: string, undoHistory: unknown): void {
    this.replaceAll(text, { effects: dropUndoHistory(), annotations: opening.of(true) });
    this.panes.before.dispatch({ effects: startUndoHistory(undoHistory) });
  }

  replaceText(text: string): boolean {
    const old = this.panes.before.state.doc;
    this.replaceAll(text, { annotations: isolateHistory.of("full") });
    return this.panes.before.state.doc !== old;
  }

  edit(edits: { start: number; end: number; replacement: string }[]): void {
    const changes = edits.map(({ start, end, replacement }) => ({ from: start, to: end, insert: replacement }));
    this.batches.before.flush();
    this.panes.before.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  undo(): void {
    this.batches.before.flush();
    undo(this.panes.before);
  }

  show(view: View): void {
    // A keystroke can slip in while the page renders; its own view will follow. An empty view fits any text.
    if (view.text && view.length !== this.length()) return;
    const { after } = this.panes;
    this.view = view;
    this.isEdited = false;
    this.batches.after.flush();
    const old = after.state.doc.toString();
    this.scrolling.show(view, () => old === view.text || after.dispatch({ changes: difference(old, view.text) }));
    for (const pane of PANES) {
      this.setMarks(pane, "view", view[pane].marks);
      this.batches[pane].add(setOccurrences.of(view[pane].occurrences));
    }
    this.planGaps();
    const { head } = this.panes[this.cursorPane].state.selection.main;
    this.light(
      view[this.cursorPane].occurrences.find(({ extent }) => extent.from <= head && head <= extent.to)?.family,
    );
  }

  /** The size of the text has changed. */
  remeasure(): void {
    this.lineHeight = undefined;
    if (!this.isEdited) this.planGaps();
  }

  setMarks(pane: Pane, layer: string, marks: Mark[]): void {
    this.batches[pane].add(setLayer(layer, decorateMarks(this.panes[pane].state.doc, marks)));
  }

  reveal(offset: number, how: Reveal): void {
    // Where the line stands depends on the gaps.
    this.batches.before.flush();
    this.scrolling.reveal(offset, how);
  }

  catchUp(pane: Pane): void {
    this.scrolling.catchUp(pane);
  }

  moveCursor(pane: Pane, offset: number): void {
    const editor = this.panes[pane];
    editor.dispatch({ selection: { anchor: Math.min(offset, editor.state.doc.length) }, userEvent: "select" });
  }

  scrolledFrom(line: number): number | undefined {
    const { doc } = this.panes.before.state;
    return this.scrolling.awayFrom(doc.line(Math.max(1, Math.min(line, doc.lines))).from);
  }

  shortenTypes(isOn: boolean): void {
    for (const pane of PANES) this.panes[pane].dispatch({ effects: setShortTypes(isOn) });
  }

  focus(pane: Pane): void {
    this.panes[pane].focus();
  }

  private replaceAll(text: string, how: TransactionSpec): void {
    this.batches.before.flush();
    const changes = { from: 0, to: this.length(), insert: text };
    this.panes.before.dispatch({ changes, selection: { anchor: 0 }, effects: EditorView.scrollIntoView(0) }, how);
  }

  private planGaps(): void {
    this.lineHeight ||= Number.parseFloat(getComputedStyle(this.panes.before.contentDOM).lineHeight);
    this.gaps.plan(areTabs(this.panes) ? [] : (this.view?.rows ?? []), this.lineHeight);
    this.drawGaps();
    this.measureGapsSoon("before");
  }

  private measureGapsSoon(pane: Pane): void {
    this.panes[pane].requestMeasure({
      key: this.gaps,
      read: () => !this.isEdited && this.gaps.measure(),
      write: (hasChanged) => hasChanged && this.drawGaps(),
    });
  }

  private drawGaps(): void {
    for (const pane of PANES) this.batches[pane].addGaps(setLayer("gaps", this.gaps.decorations(pane)));
  }

  /** The first thing a visitor does is paste, often without clicking into the editor. */
  private pastedOnPage(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain");
    if (!text || event.defaultPrevented || isInField(event)) return;
    event.preventDefault();
    const { before } = this.panes;
    // A click on a place in a panel moves the cursor, but leaves the focus on the panel.
    if (this.hasCursor) {
      this.batches.before.flush();
      before.dispatch(before.state.replaceSelection(text), { userEvent: "input.paste", scrollIntoView: true });
    } else if (this.replaceText(text)) {
      this.listener("pasted", "before", 0);
    }
    this.focus("before");
  }

  private watch(pane: Pane): Extension {
    return [
      EditorView.updateListener.of((update) => this.updated(pane, update)),
      EditorView.domEventObservers({
        scroll: () => this.scrolling.scrolled(pane),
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
      this.isEdited = true;
      this.scrolling.edited(update.changes);
      this.reportEdit(update);
    } else if (moved) {
      this.hasCursor ||= pane === "before";
      this.listener("moved", pane, head);
    }
    if (edited || moved) [this.cursorPane, this.cursorSource] = [pane, this.scrolling.sourceOf(pane, head)];
    if (moved) this.light(this.familyAtCursor());
    if (update.heightChanged) this.scrolling.followSoon();
    if (update.geometryChanged || update.viewportChanged) this.measureGapsSoon(pane);
  }

  private reportEdit({ transactions, startState, state }: ViewUpdate): void {
    const isReplaced = transactions.some(replacesAll);
    if (isReplaced) [this.replaced, this.hasCursor] = [startState.doc, false];
    if (transactions.some((transaction) => transaction.annotation(opening))) return;
    this.listener(isReplaced ? "replaced" : "edited", "before", state.selection.main.head);
  }

  private familyAtCursor(): number | undefined {
    const { state } = this.panes[this.cursorPane];
    return familyAt(state, state.selection.main.head);
  }

  private light(family: number | undefined): void {
    if (family === this.litFamily) return;
    this.litFamily = family;
    for (const pane of PANES) this.batches[pane].add(light.of(family));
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
