//! The two editors, which www/editor/editors.ts adapts from CodeMirror.

use js_sys::JsString;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::api::Edit;
use crate::api::page::{Mark, View, decode, encode};

#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Before = "before",
    After = "after",
}

#[expect(clippy::derivable_impls, reason = "wasm_bindgen drops `#[default]`")]
impl Default for Pane {
    fn default() -> Pane {
        Pane::Before
    }
}

/// What the user did. Each comes with a pane and an offset in it.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EditorEvent {
    Edited,
    /// An edit that left nothing of the old text.
    Replaced,
    /// Follows `Replaced`, for a paste with the focus outside the editor.
    Pasted,
    /// An edit that was not made, as the text would have passed the limit.
    Refused,
    /// Moved the cursor.
    Moved,
    /// Scrolled towards source that the view does not cover.
    Scrolled,
}

#[wasm_bindgen]
pub enum Reveal {
    /// Always scroll the line to the top.
    Start = "start",
    /// Always scroll it to the middle.
    Middle = "middle",
    /// Scroll it to the middle if it is out of sight.
    Center = "center",
    /// Show the text from its first line if the line is then in sight, else as `Center`.
    Opening = "opening",
}

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Editors;

    #[wasm_bindgen(constructor)]
    pub fn new(max_length: u32) -> Editors;
    #[wasm_bindgen(method)]
    pub fn text(this: &Editors) -> JsString;
    #[wasm_bindgen(method)]
    pub fn length(this: &Editors) -> u32;
    /// From 1.
    #[wasm_bindgen(method, js_name = lineAt)]
    pub fn line_at(this: &Editors, offset: u32) -> u32;
    /// The text before the last [`EditorEvent::Replaced`].
    #[wasm_bindgen(method, js_name = replacedText)]
    pub fn replaced_text(this: &Editors) -> JsString;
    #[wasm_bindgen(method, js_name = undoHistory)]
    pub fn undo_history(this: &Editors) -> JsValue;
    /// Shows another document, with its own undo history. That is no edit, and is not reported.
    #[wasm_bindgen(method)]
    pub fn open(this: &Editors, text: &JsString, undo_history: &JsValue);
    /// One step that the user can undo. Tells whether the text was within the limit.
    #[wasm_bindgen(method, js_name = replaceText)]
    pub fn replace_text(this: &Editors, text: &JsString) -> bool;
    #[wasm_bindgen(method)]
    pub fn undo(this: &Editors);
    #[wasm_bindgen(method, js_name = moveCursor)]
    pub fn move_cursor(this: &Editors, pane: Pane, offset: u32);
    /// The offset of the source in the middle of the screen, unless `line` is in sight.
    #[wasm_bindgen(method, js_name = scrolledFrom)]
    pub fn scrolled_from(this: &Editors, line: u32) -> Option<u32>;
    #[wasm_bindgen(method, js_name = shortenTypes)]
    pub fn shorten_types(this: &Editors, is_on: bool);
    /// Call after changing the size of the text.
    #[wasm_bindgen(method)]
    pub fn remeasure(this: &Editors);
    #[wasm_bindgen(method)]
    pub fn mount(this: &Editors, pane: Pane, parent: &web_sys::Element);
    /// Scrolls both panes to an offset of the source.
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editors, offset: u32, how: Reveal);
    /// Where the panes are tabs, scrolls `pane` to the place that the other showed.
    #[wasm_bindgen(method, js_name = catchUp)]
    pub fn catch_up(this: &Editors, pane: Pane);
    #[wasm_bindgen(method)]
    pub fn focus(this: &Editors, pane: Pane);

    #[wasm_bindgen(method, js_name = listen)]
    fn js_listen(this: &Editors, listener: JsValue);
    #[wasm_bindgen(method, js_name = edit)]
    fn js_edit(this: &Editors, edits: JsValue);
    #[wasm_bindgen(method, js_name = show)]
    fn js_show(this: &Editors, view: JsValue);
    #[wasm_bindgen(method, js_name = setMarks)]
    fn js_set_marks(this: &Editors, pane: Pane, layer: &str, marks: JsValue);
}

impl Editors {
    pub fn listen(&self, listener: impl Fn(EditorEvent, Pane, u32) + 'static) {
        let decoding = move |event, pane, at| listener(decode(event), pane, at);
        self.js_listen(Closure::<dyn Fn(JsValue, Pane, u32)>::new(decoding).into_js_value());
    }

    /// Makes all the edits as one step that the user can undo.
    pub fn edit(&self, edits: &[Edit]) {
        self.js_edit(encode(&edits));
    }

    pub fn show(&self, view: &View) {
        self.js_show(encode(view));
    }

    /// Replaces the marks that were last set under the name `layer`.
    pub fn set_marks(&self, pane: Pane, layer: &str, mut marks: Vec<Mark>) {
        marks.sort_by_cached_key(|mark| mark.kind as u32);
        self.js_set_marks(pane, layer, encode(&marks));
    }
}
