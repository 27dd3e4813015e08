// The extensions that make each pane what it is.
import { defaultKeymap, historyKeymap, standardKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { layers } from "./layers.ts";
import { hints } from "./marks.ts";
import { shortTypes } from "./short-types.ts";
import { syntax } from "./syntax.ts";
import { undoHistories } from "./undo.ts";
import { values } from "./values.ts";

const common: Extension = [
  values,
  layers,
  syntax,
  shortTypes,
  hints,
  drawSelection(),
  EditorView.lineWrapping,
  search({ top: true }),
  keymap.of(searchKeymap),
  // The page opens a dropped file in place of the text; the editor would insert it.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
];

// Tab is left to move the focus, so that the keyboard is never trapped.
export const sourceEditor: Extension = [
  common,
  undoHistories,
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  placeholder("Paste LLVM IR here, or drop a file."),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  EditorState.languageData.of(() => [{ commentTokens: { line: ";" } }]),
  EditorView.contentAttributes.of({ "aria-label": "IR before the rewrite", tabindex: "0" }),
];

export const outputViewer: Extension = [
  common,
  EditorState.readOnly.of(true),
  keymap.of(standardKeymap),
  EditorView.contentAttributes.of({ "aria-label": "IR after the rewrite", tabindex: "0", inputmode: "none" }),
];
