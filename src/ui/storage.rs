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

pub fn remove(key: &str) {
    if let Some(storage) = storage() {
        storage.remove_item(&[PREFIX, key].concat()).ok();
    }
}

pub fn keys() -> impl Iterator<Item = String> {
    let all = (0..).map_while(|index| storage()?.key(index).ok()?);
    all.filter_map(|key| Some(key.strip_prefix(PREFIX)?.to_owned()))
}
