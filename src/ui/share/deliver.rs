//! Hands a text to the clipboard or to a file.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::ui::playground::Playground;
use crate::ui::state::Notice;

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    #[wasm_bindgen(js_name = copyText)]
    fn copy_text(text: &JsString, done: JsValue);
    fn download(name: &str, contents: &Blob);
}

/// `done` is told whether the browser allowed it.
pub fn copy(text: &JsString, done: impl FnOnce(bool) + 'static) {
    copy_text(text, Closure::once_into_js(done));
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
        let contents = Blob::new_with_str_sequence(&js_sys::Array::of1(&self.text));
        download(self.file_name, &contents.expect("a string makes a blob"));
    }

    /// Safari copies only straight after a click, and a page served over plain HTTP not at all.
    pub fn copy(self, playground: &Playground) {
        self.copy_or(playground, "Copy", |text, playground| {
            text.copy_or(playground, "Download", |text, _| text.download());
        });
    }

    fn copy_or(
        self,
        playground: &Playground,
        label: &'static str,
        instead: fn(ExportedText, &Playground),
    ) {
        let playground = playground.clone();
        copy(&self.text.clone(), move |is_copied| {
            let notice = if is_copied {
                self.copied
            } else {
                let retry = playground.callback(move |it, ()| instead(self.clone(), it));
                Notice {
                    text: "The browser did not allow copying.".into(),
                    action: Some((label, retry)),
                }
            };
            playground.update(|state| state.notice = Some(notice));
        });
    }
}
