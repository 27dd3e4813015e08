//! The two editors, which www/editor/editors.ts adapts from CodeMirror.

use js_sys::JsString;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::api::Edit;
use crate::api::page::{Mark, View, decode, encode};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pane {
    #[default]
    Before,
    After,
}

/// What the user did. Each comes with a pane and an offset in it.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Happening {
    Edited,
    /// An edit that left nothing of the old text.
    Replaced,
    /// An edit that was not made, as the text would have passed the limit.
    Refused,
    /// Moved the cursor.
    Moved,
    /// Scrolled towards source that the view does not cover.
    Strayed,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reveal {
    /// Always scroll the line to the top.
    Start,
    /// Scroll it to the middle if it is out of sight.
    Center,
    /// Show the text from its first line if the line is then in sight, else as `Center`.
    Opening,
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
    /// One step that the user can undo. Tells whether the text was within the limit.
    #[wasm_bindgen(method, js_name = replaceText)]
    pub fn replace_text(this: &Editors, text: &JsString) -> bool;
    #[wasm_bindgen(method)]
    pub fn undo(this: &Editors);
    #[wasm_bindgen(method, js_name = moveCursor)]
    pub fn move_cursor(this: &Editors, offset: u32);
    /// Call after changing the size of the text.
    #[wasm_bindgen(method)]
    pub fn remeasure(this: &Editors);

    #[wasm_bindgen(method, js_name = listen)]
    fn js_listen(this: &Editors, listener: JsValue);
    #[wasm_bindgen(method, js_name = mount)]
    fn js_mount(this: &Editors, pane: JsValue, parent: &web_sys::Element);
    #[wasm_bindgen(method, js_name = edit)]
    fn js_edit(this: &Editors, changes: JsValue);
    #[wasm_bindgen(method, js_name = show)]
    fn js_show(this: &Editors, view: JsValue);
    #[wasm_bindgen(method, js_name = setMarks)]
    fn js_set_marks(this: &Editors, pane: JsValue, layer: &str, marks: JsValue);
    #[wasm_bindgen(method, js_name = reveal)]
    fn js_reveal(this: &Editors, offset: u32, how: JsValue);
    #[wasm_bindgen(method, js_name = catchUp)]
    fn js_catch_up(this: &Editors, pane: JsValue);
    #[wasm_bindgen(method, js_name = focus)]
    fn js_focus(this: &Editors, pane: JsValue);
}

impl Editors {
    pub fn listen(&self, listener: impl Fn(Happening, Pane, u32) + 'static) {
        let decoding = move |happening, pane, at| listener(decode(happening), decode(pane), at);
        self.js_listen(Closure::<dyn Fn(JsValue, JsValue, u32)>::new(decoding).into_js_value());
    }

    pub fn mount(&self, pane: Pane, parent: &web_sys::Element) {
        self.js_mount(encode(&pane), parent);
    }

    /// Makes all the edits as one step that the user can undo.
    pub fn edit(&self, edits: &[Edit]) {
        #[derive(Serialize)]
        struct Change<'a> {
            from: u32,
            to: u32,
            insert: &'a str,
        }
        let changes = edits.iter().map(|Edit { place, replacement }| Change {
            from: place.start,
            to: place.end,
            insert: replacement,
        });
        self.js_edit(encode(&changes.collect::<Vec<_>>()));
    }

    pub fn show(&self, view: &View) {
        self.js_show(encode(view));
    }

    /// Replaces the marks that were last set under the name `layer`.
    pub fn set_marks(&self, pane: Pane, layer: &str, mut marks: Vec<Mark>) {
        marks.sort_by_cached_key(|mark| mark.kind as u32);
        self.js_set_marks(encode(&pane), layer, encode(&marks));
    }

    /// Scrolls both panes to an offset of the source.
    pub fn reveal(&self, offset: u32, how: Reveal) {
        self.js_reveal(offset, encode(&how));
    }

    /// Where the panes are tabs, scrolls `pane` to the place that the other showed.
    pub fn catch_up(&self, pane: Pane) {
        self.js_catch_up(encode(&pane));
    }

    pub fn focus(&self, pane: Pane) {
        self.js_focus(encode(&pane));
    }
}
