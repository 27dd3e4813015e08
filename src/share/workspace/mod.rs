//! The documents of one tab. Each has one identity, with its own text, settings and undo history.
//!
//! A stored text changes only through an edit of that very document. A text that is replaced whole,
//! or that another tab writes over, goes on as a draft of its own.

mod buffer;
#[cfg(test)]
mod tests;

use std::rc::Rc;

#[cfg(feature = "app")]
pub use buffer::DRAFT_PREFIX;
pub use buffer::{Browser, Buffer, Document, SaveStatus};
use serde::{Deserialize, Serialize};

use crate::api::Settings;

/// What an entry of the tab's history holds besides its address. It outlives a reload.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    pub draft: Option<u64>,
    /// Those of a document that is no draft.
    pub settings: Settings,
}

pub struct Workspace<B: Browser> {
    browser: B,
    open: Buffer<B>,
    /// The one that was left last comes last.
    left: Vec<Buffer<B>>,
}

impl<B: Browser> Workspace<B> {
    pub fn new(browser: B) -> Self {
        let open = Buffer::new(Document::Example(String::new()), "", Settings::default());
        Workspace { browser, open, left: Vec::new() }
    }

    pub fn current(&self) -> &Buffer<B> {
        &self.open
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { draft: self.open.draft, settings: Settings::clone(&self.open.settings) }
    }

    /// The documents that a reload would lose.
    pub fn refused(&self) -> impl Iterator<Item = &Buffer<B>> {
        self.buffers().filter(|it| it.status == SaveStatus::Refused)
    }

    /// All drafts, and what else could not be stored. The newest come first.
    pub fn drafts(&self) -> Vec<Buffer<B>> {
        Buffer::with_stored(&self.browser, self.refused().cloned().collect())
    }

    /// Leaves the open document with `undo_history`, and opens the one that `bookmark` names, or else
    /// `named`, which is what the address names. A new entry of the history has no bookmark.
    pub fn open(
        &mut self,
        named: Buffer<B>,
        bookmark: Option<Bookmark>,
        undo_history: B::UndoHistory,
    ) {
        self.catch_up();
        self.open.undo_history = Some(undo_history);
        self.left.push(self.open.clone());
        // A document that is not open follows what other tabs make of it.
        let browser = &self.browser;
        self.left.retain(|it| match it.status {
            SaveStatus::Saved => !it.is_overwritten(browser) && !it.is_removed(browser),
            SaveStatus::Refused => true,
            SaveStatus::Deleted => false,
        });
        let marked = bookmark.as_ref().and_then(|it| self.find_marked(&named, it.draft));
        self.open = marked.or_else(|| self.find_named(&named.document)).unwrap_or_else(|| {
            let mut opened = named;
            opened.resume(browser);
            opened.settings = bookmark.map_or(opened.settings, |it| it.settings.into());
            opened
        });
        self.left.retain(|it| !it.is(&self.open));
    }

    /// Opens a text that no address names. Like a link, it is stored only once it is edited.
    #[cfg(feature = "app")]
    pub fn open_passing(&mut self, text: &str, undo_history: B::UndoHistory) {
        let passing =
            Buffer::new(Document::Link("".into()), text, Settings::clone(&self.open.settings));
        self.open(passing.clone(), None, undo_history);
        self.open = passing;
    }

    fn find_marked(&self, named: &Buffer<B>, draft: Option<u64>) -> Option<Buffer<B>> {
        let marked = Buffer { draft, ..named.clone() };
        let left = self.left.iter().rfind(|it| it.is(&marked)).cloned();
        left.or_else(|| Buffer::read(&self.browser, draft?))
    }

    /// `Draft` names this tab's last draft, else the newest that was no link, else the newest.
    fn find_named(&self, document: &Document) -> Option<Buffer<B>> {
        let is_draft = *document == Document::Draft;
        let is_named =
            |it: &Buffer<B>| it.document == *document && (!is_draft || it.draft.is_some());
        let left = self.left.iter().rfind(|it| is_named(it)).cloned();
        left.or_else(|| {
            let drafts = is_draft.then(|| self.drafts())?;
            drafts.into_iter().filter(is_named).min_by_key(|it| it.from_link)
        })
    }

    /// The first edit of an example or a link makes it a draft.
    pub fn edit(&mut self, text: B::Text) {
        if text != self.open.text {
            self.open.text = text;
            self.save();
        }
    }

    pub fn set_settings(&mut self, settings: Rc<Settings>) {
        if settings != self.open.settings {
            self.open.settings = settings;
            // A link becomes a draft, since its address would go on telling of the old settings.
            let is_in_bookmark =
                matches!(self.open.document, Document::Example(_) | Document::Lesson(_));
            if self.open.draft.is_some() || !is_in_bookmark {
                self.save();
            }
        }
    }

    /// An edit that leaves nothing of the old text, which stays among the drafts.
    pub fn replace(&mut self, text: B::Text) {
        if text == self.open.text {
            return;
        }
        self.catch_up();
        let mut old = self.open.clone();
        self.open.text = text;
        if old.lesson().is_some() && old.draft.is_none() {
            // The lesson's own key has the latest attempt.
            self.save();
            if old.holds_work() {
                old = self.as_draft(old);
                old.store(&self.browser);
            }
        } else {
            if let Some(key) = old.key().filter(|_| old.text == "".into()) {
                self.browser.remove(&key);
            }
            self.open = self.as_draft(self.open.clone());
            self.save();
        }
        if old.holds_work() && old.status == SaveStatus::Refused {
            self.left.push(Buffer { undo_history: None, ..old });
        }
    }

    /// Call when another tab has changed the storage. Keeps this tab's text if that tab wrote over
    /// it, and stores what there was no room for.
    pub fn catch_up(&mut self) {
        let is_own = self.open.draft.is_some() || self.open.is_edited();
        if is_own && self.open.status == SaveStatus::Saved {
            if self.open.is_removed(&self.browser) {
                (self.open.status, self.open.seen) = (SaveStatus::Deleted, None);
            } else if self.open.is_overwritten(&self.browser) {
                self.open = self.as_draft(self.open.clone());
            }
        }
        for buffer in std::iter::once(&mut self.open).chain(self.left.iter_mut().rev()) {
            if buffer.status == SaveStatus::Refused {
                buffer.store(&self.browser);
            }
        }
    }

    /// Takes one of [`Workspace::drafts`]. If it is open, it stays so.
    pub fn delete(&mut self, deleted: &Buffer<B>) {
        deleted.key().inspect(|key| self.browser.remove(key));
        self.left.retain(|it| !it.is(deleted));
        if self.open.is(deleted) {
            (self.open.status, self.open.seen) = (SaveStatus::Deleted, None);
        }
        self.catch_up();
    }

    /// Undoes [`Workspace::delete`].
    pub fn restore(&mut self, deleted: Buffer<B>) {
        if self.open.is(&deleted) && self.open.text == deleted.text {
            self.open.status = SaveStatus::Refused;
        } else {
            self.left.insert(0, Buffer { status: SaveStatus::Refused, ..deleted });
        }
        self.catch_up();
    }

    /// Drops this tab's documents, and whatever it has stored of them.
    pub fn forget(&mut self) {
        let own = self.buffers().filter(|it| !it.is_overwritten(&self.browser));
        own.filter_map(Buffer::key).for_each(|key| self.browser.remove(&key));
        *self = Workspace::new(self.browser.clone());
    }

    fn buffers(&self) -> impl Iterator<Item = &Buffer<B>> {
        std::iter::once(&self.open).chain(&self.left)
    }

    fn save(&mut self) {
        self.open.changed = self.browser.now().max(self.open.changed + 1);
        self.open.store(&self.browser);
    }

    /// `buffer` as the draft that is just like it, so that undo and redo make no copies, or else as
    /// a new draft that is yet to be stored.
    fn as_draft(&mut self, mut buffer: Buffer<B>) -> Buffer<B> {
        let is_itself = |it: &Buffer<B>| it.is(&buffer) && it.status == SaveStatus::Refused;
        let twin = self.drafts().into_iter().find(|it| {
            let is_alike = (&it.text, &it.settings) == (&buffer.text, &buffer.settings);
            is_alike && it.lesson() == buffer.lesson() && it.draft.is_some() && !is_itself(it)
        });
        let number = twin.as_ref().and_then(|twin| twin.draft);
        buffer.become_draft(number.unwrap_or_else(|| self.browser.new_number()));
        buffer.status = SaveStatus::Refused;
        if let Some(twin) = twin {
            self.left.retain(|it| !it.is(&twin));
            (buffer.status, buffer.seen) = (twin.status, twin.seen);
            buffer.from_link &= twin.from_link;
        }
        buffer
    }
}
