//! Hands a text to the clipboard or to a file.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::Blob;
use yew::Callback;

use crate::ui::playground::Playground;
use crate::ui::state::Notice;

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    #[wasm_bindgen(js_name = copyText)]
    fn copy_text(text: &JsString, done: JsValue);
    fn download(name: &str, contents: &Blob);
}

/// `done` is told whether the browser allowed it.
pub fn copy(text: &JsString, done: Callback<bool>) {
    copy_text(text, Closure::once_into_js(move |is_copied| done.emit(is_copied)));
}

pub fn download_text(file_name: &str, text: &JsString) {
    let contents = Blob::new_with_str_sequence(&js_sys::Array::of1(text));
    download(file_name, &contents.expect("a string makes a blob"));
}

#[derive(Clone)]
pub struct ExportedText {
    pub text: JsString,
    pub file_name: &'static str,
    /// What to say once it is in the clipboard.
    pub copied: Notice,
}

impl ExportedText {
    pub fn download(&self) {
        download_text(self.file_name, &self.text);
    }

    /// Safari copies only straight after a click, and a page served over plain HTTP not at all.
    /// So a refusal offers a button that tries again, and a second one a download.
    pub fn copy(self, playground: &Playground, is_retry: bool) {
        let (exported, ExportedText { text, copied, .. }) = (self.clone(), self);
        let action = match is_retry {
            false => ("Copy", playground.callback(move |it, ()| exported.clone().copy(it, true))),
            true => ("Download", Callback::from(move |()| exported.download())),
        };
        let refused =
            Notice { action: Some(action), ..Notice::new("The browser did not allow copying.") };
        let tell = playground.updater(move |state, is_copied| {
            state.notice = Some(if is_copied { copied.clone() } else { refused.clone() });
        });
        copy(&text, tell);
    }
}
