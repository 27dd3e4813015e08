//! One document as a tab holds it, and its place in the storage.

use std::cmp::Reverse;
use std::rc::Rc;

use crate::api::Settings;
use crate::share::draft::{self, Header};

pub const DRAFT_PREFIX: &str = "draft.";

/// What keeping documents needs of a browser. All its tabs see the same keys.
pub trait Browser: Clone {
    /// A JavaScript string in the page, so that a long text is saved without a copy in wasm.
    type Text: Clone + PartialEq + for<'a> From<&'a str> + Into<String>;
    type UndoHistory: Clone;

    fn get(&self, key: &str) -> Option<Self::Text>;
    /// Tells whether there was room.
    fn set(&self, key: &str, value: &Self::Text) -> bool;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
    fn concat(start: &str, rest: &Self::Text) -> Self::Text;
    /// In milliseconds since 1970.
    fn now(&self) -> u64;
    /// A number that no tab has had before.
    fn new_number(&self) -> u64;
}

/// What an address names.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Document {
    /// The visitor's own text.
    #[default]
    Draft,
    Example(String),
    /// The fragment of a shared link.
    Link(Rc<str>),
    Lesson(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SaveStatus {
    /// A reload brings it back.
    #[default]
    Saved,
    /// The storage is full or switched off. It is tried again when there may be room.
    Refused,
    /// The user deleted it while it was open. Only an edit stores it again.
    Deleted,
}

/// Its identity is the number of its draft or, while it has none, its document.
#[derive(Clone)]
pub struct Buffer<B: Browser> {
    pub document: Document,
    pub draft: Option<u64>,
    pub text: B::Text,
    pub settings: Rc<Settings>,
    /// As it was when the document was left last.
    pub undo_history: Option<B::UndoHistory>,
    pub status: SaveStatus,
    /// When it was changed last, in milliseconds since 1970.
    pub changed: u64,
    pub(super) from_link: bool,
    /// The text that the example, link or lesson comes with.
    pub(super) original: Option<B::Text>,
    /// What its key held when this tab last read or wrote it.
    pub(super) seen: Option<B::Text>,
}

impl<B: Browser> Buffer<B> {
    /// A document as it comes.
    pub fn new(document: Document, text: &str, settings: Settings) -> Self {
        let text = B::Text::from(text);
        Buffer {
            from_link: matches!(document, Document::Link(_)),
            document,
            draft: None,
            original: Some(text.clone()),
            text,
            settings: settings.into(),
            undo_history: None,
            status: SaveStatus::Saved,
            changed: 0,
            seen: None,
        }
    }

    /// `None` for a draft that is missing, damaged or of a newer version.
    pub(super) fn read(browser: &B, number: u64) -> Option<Self> {
        let seen = browser.get(&draft_key(number))?;
        let stored: String = seen.clone().into();
        let (Header { saved, from_link, lesson, settings }, text) = draft::decode(&stored)?;
        let buffer = Buffer::new(lesson.map_or(Document::Draft, Document::Lesson), text, settings);
        let (draft, seen) = (Some(number), Some(seen));
        Some(Buffer { draft, seen, from_link, changed: saved, original: None, ..buffer })
    }

    /// `known`, and the stored drafts that are not among them. The newest come first.
    pub(super) fn with_stored(browser: &B, mut known: Vec<Self>) -> Vec<Self> {
        let keys = browser.keys();
        for number in keys.iter().filter_map(|key| key.strip_prefix(DRAFT_PREFIX)?.parse().ok()) {
            if known.iter().all(|it| it.draft != Some(number)) {
                known.extend(Buffer::read(browser, number));
            }
        }
        known.sort_by_cached_key(|it| Reverse(it.changed));
        known
    }

    /// Takes up the text that a lesson was left with.
    pub(super) fn resume(&mut self, browser: &B) {
        self.seen = self.stored(browser);
        self.text = self.seen.clone().filter(|it| *it != "".into()).unwrap_or(self.text.clone());
    }

    pub fn is(&self, other: &Self) -> bool {
        self.draft == other.draft && (self.draft.is_some() || self.document == other.document)
    }

    pub fn is_edited(&self) -> bool {
        self.original.as_ref() != Some(&self.text)
    }

    /// Whether it has a text that the user would miss.
    pub(super) fn holds_work(&self) -> bool {
        self.is_edited() && self.text != "".into() && self.status != SaveStatus::Deleted
    }

    /// An example or a link has none, since it never changes.
    pub(super) fn key(&self) -> Option<String> {
        match (self.draft, &self.document) {
            (Some(number), _) => Some(draft_key(number)),
            (None, Document::Lesson(name)) => Some(format!("lesson.{name}.text")),
            (None, _) => None,
        }
    }

    fn stored(&self, browser: &B) -> Option<B::Text> {
        browser.get(&self.key()?)
    }

    /// Whether its key holds what another tab wrote.
    pub(super) fn is_overwritten(&self, browser: &B) -> bool {
        self.stored(browser).is_some_and(|it| it != self.seen.clone().unwrap_or("".into()))
    }

    pub(super) fn is_removed(&self, browser: &B) -> bool {
        self.seen.is_some() && self.stored(browser).is_none()
    }

    /// Gives it a new identity, and leaves what is stored under the old one as it is.
    pub(super) fn become_draft(&mut self, number: u64) {
        (self.draft, self.seen) = (Some(number), None);
        if self.lesson().is_none() {
            self.document = Document::Draft;
        }
    }

    pub fn lesson(&self) -> Option<&str> {
        if let Document::Lesson(name) = &self.document { Some(name) } else { None }
    }

    /// The only place that writes a text. It never writes over what this tab has not seen.
    pub(super) fn store(&mut self, browser: &B) {
        if self.key().is_none() || self.is_overwritten(browser) {
            self.become_draft(browser.new_number());
        }
        let value = match self.draft {
            Some(_) => B::concat(&draft::encode(&self.header(), ""), &self.text),
            None if self.is_edited() => self.text.clone(),
            // So a lesson that its teacher changes opens anew.
            None => "".into(),
        };
        if self.key().is_some_and(|key| browser.set(&key, &value)) {
            (self.status, self.seen) = (SaveStatus::Saved, Some(value));
        } else if self.draft.is_some() || self.is_edited() {
            self.status = SaveStatus::Refused;
        } else {
            self.status = SaveStatus::Saved;
        }
    }

    fn header(&self) -> Header {
        Header {
            saved: self.changed,
            from_link: self.from_link,
            lesson: self.lesson().map(Into::into),
            settings: Settings::clone(&self.settings),
        }
    }
}

fn draft_key(number: u64) -> String {
    format!("{DRAFT_PREFIX}{number}")
}
