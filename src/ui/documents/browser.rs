//! The real browser, as a workspace sees it.

use js_sys::{Date, JsString, Math};
use wasm_bindgen::JsValue;

use crate::share::workspace::{self, Browser};
use crate::ui::storage::Area;

/// No browser stores more.
const MAX_LENGTH: u32 = 5 << 20;

pub type Buffer = workspace::Buffer<PageBrowser>;
pub type Workspace = workspace::Workspace<PageBrowser>;

#[derive(Clone)]
pub struct PageBrowser {
    /// An embedded page keeps its drafts apart from the reader's, and only while the tab lasts.
    pub drafts: Area,
}

impl PageBrowser {
    fn area(&self, key: &str) -> Area {
        if key.starts_with(workspace::DRAFT_PREFIX) { self.drafts } else { Area::Local }
    }
}

impl Browser for PageBrowser {
    type Text = JsString;
    type UndoHistory = JsValue;

    fn get(&self, key: &str) -> Option<JsString> {
        self.area(key).get(key)
    }

    fn set(&self, key: &str, value: &JsString) -> bool {
        value.length() <= MAX_LENGTH && self.area(key).set(key, value)
    }

    fn remove(&self, key: &str) {
        self.area(key).remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.drafts.keys()
    }

    fn concat(start: &str, rest: &JsString) -> JsString {
        JsString::from(start).concat(rest)
    }

    fn now(&self) -> u64 {
        Date::now() as u64
    }

    fn new_number(&self) -> u64 {
        (Math::random() * 1e15) as u64
    }
}
