//! Keeps what the user writes in the browser's storage.
//!
//! Each entry of the history has a draft of its own, so neither a link, an example nor a second tab
//! can overwrite one. A text that is replaced whole is set aside as one more.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use js_sys::JsString;
use yew::Callback;

use super::route::Document;
use crate::api::Settings;
use crate::share::draft::{self, Header};
use crate::ui::editors::Editors;
use crate::ui::storage;

const KEY_PREFIX: &str = "draft.";
pub const MAX_DRAFTS: usize = 20;
/// No browser stores more.
const MAX_LENGTH: u32 = 5 << 20;
/// Storing a longer text would be felt between keystrokes, so it waits for a pause.
const LONG_TEXT: u32 = 50_000;
const PAUSE_MS: u32 = 1_000;

#[derive(Clone, PartialEq)]
pub struct StoredDraft {
    pub key: String,
    pub header: Header,
    pub source: Rc<str>,
}

impl StoredDraft {
    fn read(key: String) -> Option<StoredDraft> {
        let stored = storage::get(&key)?;
        let (header, source) = draft::decode(&stored)?;
        Some(StoredDraft { key, header, source: source.into() })
    }

    /// The newest first. Those of a newer version are left out, and so left alone.
    pub fn all() -> Vec<StoredDraft> {
        let keys = storage::keys().filter(|key| key.starts_with(KEY_PREFIX));
        let mut all: Vec<_> = keys.filter_map(StoredDraft::read).collect();
        all.sort_by_key(|stored| Reverse(stored.header.saved));
        all
    }
}

fn key_of(entry: u64) -> String {
    format!("{KEY_PREFIX}{entry}")
}

/// The entry's own draft, else the newest that did not begin as a link, else the newest.
pub fn open(entry: u64) -> Option<Contents> {
    let newest = || StoredDraft::all().into_iter().min_by_key(|stored| stored.header.from_link);
    let StoredDraft { header, source, .. } = StoredDraft::read(key_of(entry)).or_else(newest)?;
    Some(Contents { text: (*source).into(), settings: header.settings.into() })
}

/// All that the result depends on.
#[derive(Clone, PartialEq)]
pub struct Contents {
    pub text: JsString,
    pub settings: Rc<Settings>,
}

/// A state of the text that is to be stored.
pub struct PendingSave {
    pub edition: u32,
    pub settings: Rc<Settings>,
    /// Is told whether it was.
    pub on_stored: Callback<bool>,
}

/// Where the current entry's draft goes.
struct CurrentDraft {
    key: String,
    from_link: bool,
    /// What was opened, or stored last, and its edition.
    contents: Contents,
    edition: u32,
    /// It shows another entry's draft, whose place it takes with the first edit.
    is_borrowed: bool,
}

pub struct Drafts {
    editors: Editors,
    slot: RefCell<Option<CurrentDraft>>,
    waiting: RefCell<Option<(PendingSave, Timeout)>>,
}

impl Drafts {
    pub fn new(editors: Editors) -> Rc<Drafts> {
        Rc::new(Drafts { editors, slot: RefCell::default(), waiting: RefCell::default() })
    }

    /// Call before the editor is given `contents`.
    pub fn enter(&self, entry: u64, document: &Document, contents: &Contents) {
        self.flush();
        let own = StoredDraft::read(key_of(entry));
        self.slot.replace(Some(CurrentDraft {
            key: key_of(entry),
            is_borrowed: own.is_none() && *document == Document::Draft,
            from_link: own.map_or(matches!(document, Document::Link(_)), |it| it.header.from_link),
            contents: contents.clone(),
            edition: 0,
        }));
    }

    pub fn is_current(&self, stored: &StoredDraft) -> bool {
        let is_shown =
            |slot: &CurrentDraft| slot.is_borrowed && slot.contents.text == *stored.source;
        self.slot.borrow().as_ref().is_some_and(|slot| slot.key == stored.key || is_shown(slot))
    }

    pub fn has_other_settings(&self, settings: &Settings) -> bool {
        self.slot.borrow().as_ref().is_some_and(|slot| *slot.contents.settings != *settings)
    }

    pub fn keep(self: &Rc<Self>, change: PendingSave) {
        let drafts = self.clone();
        self.waiting.replace(Some((change, Timeout::new(PAUSE_MS, move || drafts.flush()))));
        if self.editors.length() <= LONG_TEXT {
            self.flush();
        }
    }

    /// Stores what waits for a pause.
    pub fn flush(&self) {
        let Some((change, _)) = self.waiting.take() else { return };
        let is_stored = self.editors.length() <= MAX_LENGTH
            && self.slot.borrow_mut().as_mut().is_some_and(|slot| {
                slot.store(
                    Contents { text: self.editors.text(), settings: change.settings },
                    change.edition,
                )
            });
        change.on_stored.emit(is_stored);
    }
}

impl CurrentDraft {
    fn store(&mut self, contents: Contents, edition: u32) -> bool {
        let is_replaced = std::mem::replace(&mut self.edition, edition) != edition;
        if contents == self.contents {
            return true;
        }
        if is_replaced {
            self.is_borrowed = false;
            self.set_aside();
        }
        let (saved, settings) = (js_sys::Date::now() as u64, Settings::clone(&contents.settings));
        let header = Header { saved, from_link: self.from_link, settings };
        // The source comes last, so it is added without being copied into wasm and back.
        let stored = JsString::from(draft::encode(&header, "")).concat(&contents.text);
        if !storage::set(&self.key, stored) {
            return false;
        }
        let old = std::mem::replace(&mut self.contents, contents);
        if std::mem::take(&mut self.is_borrowed) {
            self.tidy(&old);
        } else if is_replaced {
            self.tidy(&self.contents);
        }
        true
    }

    /// Moves the stored draft to a key of its own.
    fn set_aside(&self) {
        let Some(old) = StoredDraft::read(self.key.clone()) else { return };
        if !old.source.trim().is_empty() {
            // First, since there may be no room for both.
            storage::remove(&self.key);
            storage::set(&key_of(old.header.saved), draft::encode(&old.header, &old.source));
        }
    }

    /// Removes the drafts that hold `superseded`, and the oldest if there are too many.
    fn tidy(&self, superseded: &Contents) {
        let mut kept = 1;
        for other in StoredDraft::all().into_iter().filter(|other| other.key != self.key) {
            let is_superseded =
                superseded.text == *other.source && (other.header.from_link || !self.from_link);
            kept += usize::from(!is_superseded);
            if is_superseded || kept > MAX_DRAFTS {
                storage::remove(&other.key);
            }
        }
    }
}
