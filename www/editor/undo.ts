// Each document has an undo history of its own, and the keys for it work anywhere on the page.
import { history, historyField, historyKeymap, redo, undo } from "@codemirror/commands";
import { Compartment, type EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { type EditorView, keymap, runScopeHandlers } from "@codemirror/view";

const SCOPE = "page";
const current = new Compartment();
const pageKeys = historyKeymap.filter(({ run }) => run === undo || run === redo);

export const undoHistories: Extension = [current.of([]), keymap.of(pageKeys.map((key) => ({ ...key, scope: SCOPE })))];

export const undoHistoryOf = (state: EditorState): unknown => state.field(historyField, false);

export const dropUndoHistory = (): StateEffect<unknown> => current.reconfigure([]);

/** `kept` comes from `undoHistoryOf`, for the text that the editor now has. Without it, there is nothing to undo. */
export function startUndoHistory(kept: unknown): StateEffect<unknown> {
  return current.reconfigure([history(), kept === undefined ? [] : historyField.init(() => kept)]);
}

/** A click on a button leaves the focus there. Text fields keep their own undo. */
export function undoFromAnywhere(editor: EditorView, event: KeyboardEvent): void {
  if (!event.defaultPrevented && !isInField(event) && runScopeHandlers(editor, event, SCOPE)) event.preventDefault();
}

/** A text field has its own undo, and takes its own pastes. */
export function isInField({ target }: Event): boolean {
  return target instanceof Element && target.matches("input:read-write, textarea");
}
