//! The browser's storage, which may be full or switched off; the page then goes on without it.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::{Event, Storage, StorageEvent};

use super::dom::window;

/// Other sites may share the origin.
const PREFIX: &str = "statepoint-playground.";
/// Written and removed at once, which tells the other tabs to forget too.
const FORGET: &str = "forget";

#[wasm_bindgen]
extern "C" {
    /// A `Storage`. web-sys would copy each value through wasm, which a long draft makes felt.
    type Strings;

    #[wasm_bindgen(method, catch, js_name = getItem)]
    fn get_item(this: &Strings, key: &str) -> Result<Option<JsString>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = setItem)]
    fn set_item(this: &Strings, key: &str, value: &JsString) -> Result<(), JsValue>;
}

#[derive(Clone, Copy)]
pub enum Area {
    Local,
    /// It ends with the tab.
    Session,
}

impl Area {
    fn storage(self) -> Option<Storage> {
        match self {
            Area::Local => window().local_storage().ok()?,
            Area::Session => window().session_storage().ok()?,
        }
    }

    fn strings(self) -> Option<Strings> {
        self.storage().map(Storage::unchecked_into)
    }

    pub fn get(self, key: &str) -> Option<JsString> {
        self.strings()?.get_item(&[PREFIX, key].concat()).ok()?
    }

    /// Tells whether it was stored.
    pub fn set(self, key: &str, value: &JsString) -> bool {
        self.strings().is_some_and(|it| it.set_item(&[PREFIX, key].concat(), value).is_ok())
    }

    pub fn remove(self, key: &str) {
        self.storage().and_then(|it| it.remove_item(&[PREFIX, key].concat()).ok());
    }

    pub fn keys(self) -> Vec<String> {
        let all = (0..).map_while(|index| self.storage()?.key(index).ok()?);
        all.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned())).collect()
    }

    pub fn clear(self) {
        self.keys().iter().for_each(|key| self.remove(key));
    }
}

pub fn get(key: &str) -> Option<String> {
    Area::Local.get(key).map(String::from)
}

pub fn set(key: &str, value: impl Into<JsString>) {
    Area::Local.set(key, &value.into());
}

/// Removes all that the page has stored for good, and tells the other tabs.
pub fn forget_everything() {
    Area::Local.clear();
    set(FORGET, "now");
    Area::Local.remove(FORGET);
}

/// Whether a `storage` event tells of another tab's [`forget_everything`].
pub fn asks_to_forget(event: &Event) -> bool {
    let event = event.unchecked_ref::<StorageEvent>();
    event.key() == Some([PREFIX, FORGET].concat()) && event.new_value().is_some()
}
