use js_sys::JsString;
use statepoint_playground::worker;
use wasm_bindgen::prelude::*;

/// For scripts/opening.js.
#[wasm_bindgen(js_name = openingMessages)]
pub fn opening_messages(text: JsString) -> JsValue {
    worker::opening_messages(text)
}

fn main() {
    worker::serve();
}
