//! The entries of the tab's history. A sandboxed frame may have none; the page then works without.

use wasm_bindgen::JsValue;

use super::route::Route;
use crate::share::workspace::Bookmark;
use crate::ui::dom::window;

/// `None` for an entry that the page has not shown yet.
pub fn bookmark() -> Option<Bookmark> {
    let state = window().history().and_then(|history| history.state()).ok()?;
    // Version 1 kept the draft's number alone.
    let numbered =
        state.as_f64().map(|it| Bookmark { draft: Some(it as u64), ..Bookmark::default() });
    numbered.or_else(|| serde_json::from_str(&state.as_string()?).ok())
}

pub fn push(route: &Route) {
    let history = window().history();
    history.and_then(|it| it.push_state_with_url(&JsValue::NULL, "", Some(&route.href()))).ok();
}

pub fn replace(route: &Route, bookmark: Option<&Bookmark>) {
    let state = bookmark.and_then(|it| serde_json::to_string(it).ok()).into();
    let history = window().history();
    history.and_then(|it| it.replace_state_with_url(&state, "", Some(&route.href()))).ok();
}
