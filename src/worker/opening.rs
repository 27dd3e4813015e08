//! What the page asks when it opens, so that the build can record the replies.

use js_sys::JsString;
use wasm_bindgen::JsValue;

use crate::api::Settings;
use crate::api::page::{Check, Input, Request, Show, ToWorker, encode};

/// The messages that bring the first result for `text`, each whole in itself.
pub fn opening_messages(text: JsString) -> JsValue {
    encode(&[message(&text, &Show::default()), message(&text, &Check)])
}

fn message<R: Request>(text: &JsString, request: &R) -> ToWorker {
    let input = Input { text: text.clone(), settings: Settings::default() };
    ToWorker { input: Some(input), kind: R::KIND.into(), request: encode(request) }
}
