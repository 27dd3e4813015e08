//! Local storage, which may be full or switched off; the page then goes on without it.

use web_sys::Storage;

/// Other sites may share the origin.
const PREFIX: &str = "statepoint-playground.";

fn storage() -> Option<Storage> {
    super::window().local_storage().ok()?
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(&[PREFIX, key].concat()).ok()?
}

/// Tells whether it was stored.
pub fn set(key: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&[PREFIX, key].concat(), value).is_ok())
}
