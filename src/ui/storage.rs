//! Local storage, which may be full or switched off; the page then goes on without it.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::Storage;

use super::dom::window;

/// Other sites may share the origin.
const PREFIX: &str = "statepoint-playground.";

#[wasm_bindgen]
extern "C" {
    /// A `Storage`. web-sys would copy each value through wasm, which a long draft makes felt.
    type Writer;

    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set_item(this: &Writer, key: &str, value: &JsString) -> Result<(), JsValue>;
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(&[PREFIX, key].concat()).ok()?
}

/// Tells whether it was stored.
pub fn set(key: &str, value: impl Into<JsString>) -> bool {
    let writer = storage().map(Storage::unchecked_into::<Writer>);
    writer.is_some_and(|writer| writer.set_item(&[PREFIX, key].concat(), &value.into()).is_ok())
}

pub fn remove(key: &str) {
    if let Some(storage) = storage() {
        storage.remove_item(&[PREFIX, key].concat()).ok();
    }
}

pub fn keys() -> impl Iterator<Item = String> {
    let all = (0..).map_while(|index| storage()?.key(index).ok()?);
    all.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned()))
}
