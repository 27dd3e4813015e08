//! Tabs over one storage, driven by hand and by seeded random sequences.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::*;

#[derive(Clone, Default)]
struct Device {
    stored: Rc<RefCell<BTreeMap<String, String>>>,
    /// In bytes. `None` has no limit.
    room: Option<usize>,
    ticks: Rc<Cell<u64>>,
}

impl Browser for Device {
    type Text = String;
    /// The texts that undo goes back to, the latest last.
    type UndoHistory = Vec<String>;

    fn get(&self, key: &str) -> Option<String> {
        self.stored.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &String) -> bool {
        let mut stored = self.stored.borrow_mut();
        let others: usize = stored.iter().filter(|it| it.0 != key).map(|it| it.1.len()).sum();
        let fits = self.room.is_none_or(|room| others + value.len() <= room);
        stored.extend(fits.then(|| (key.into(), value.clone())));
        fits
    }

    fn remove(&self, key: &str) {
        self.stored.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.stored.borrow().keys().cloned().collect()
    }

    fn concat(start: &str, rest: &String) -> String {
        [start, rest].concat()
    }

    fn now(&self) -> u64 {
        self.ticks.replace(self.ticks.get() + 1)
    }

    fn new_number(&self) -> u64 {
        1000 + self.now()
    }
}

/// A workspace, with the editor and the history that the page puts around it.
struct Tab {
    workspace: Workspace<Device>,
    undo: Vec<String>,
    earlier: Vec<(Document, Bookmark)>,
}

fn original(document: &Document) -> String {
    format!("{document:?}")
}

impl Tab {
    fn visit(device: &Device, document: Document, bookmark: Option<Bookmark>) -> Tab {
        let workspace = Workspace::new(device.clone());
        let mut tab = Tab { workspace, undo: Vec::new(), earlier: Vec::new() };
        tab.show(document, bookmark);
        tab
    }

    fn show(&mut self, document: Document, bookmark: Option<Bookmark>) {
        let named = Buffer::new(document.clone(), &original(&document), Settings::default());
        self.workspace.open(named, bookmark, std::mem::take(&mut self.undo));
        self.undo = self.workspace.open.undo_history.clone().unwrap_or_default();
    }

    fn go(&mut self, document: Document, bookmark: Option<Bookmark>) {
        self.earlier.push(self.entry());
        self.show(document, bookmark);
    }

    fn back(&mut self) {
        if let Some((document, bookmark)) = self.earlier.pop() {
            self.show(document, Some(bookmark));
        }
    }

    fn entry(&self) -> (Document, Bookmark) {
        (self.workspace.open.document.clone(), self.workspace.bookmark())
    }

    /// The tab after a reload, and also its duplicate.
    fn reloaded(&self) -> Tab {
        let (document, bookmark) = self.entry();
        let tab = Tab::visit(&self.workspace.browser, document, Some(bookmark));
        Tab { earlier: self.earlier.clone(), ..tab }
    }

    fn text(&self) -> String {
        self.workspace.current().text.clone()
    }

    fn shown(&self) -> (String, Rc<Settings>) {
        (self.text(), self.workspace.open.settings.clone())
    }

    fn append(&mut self, word: &str) {
        self.undo.push(self.text());
        self.workspace.edit(self.text() + word);
    }

    fn paste(&mut self, text: &str) {
        self.undo.push(self.text());
        self.workspace.replace(text.into());
    }

    fn undo(&mut self) {
        match self.undo.pop() {
            Some(text) if self.text().starts_with(&text) => self.workspace.edit(text),
            Some(text) => self.workspace.replace(text),
            None => {}
        }
    }

    fn drafts(&self) -> Vec<String> {
        self.workspace.drafts().into_iter().map(|it| it.text).collect()
    }
}

/// Each word is written once, so the words of a text tell which edits it has had.
fn words(text: &str) -> impl Iterator<Item = String> {
    text.split_inclusive('>').filter_map(|piece| Some(piece[piece.find('<')?..].to_owned()))
}

struct Model {
    device: Device,
    tabs: Vec<Tab>,
    /// The words that the user wrote and has not knowingly given up.
    written: BTreeSet<String>,
    /// For each text, those that an edit made it from.
    parents: BTreeSet<(String, String)>,
}

impl Model {
    fn act(&mut self, random: &mut Rng, word: String) {
        let documents = [
            Document::Draft,
            Document::Example("a".into()),
            Document::Example("b".into()),
            Document::Link("#l".into()),
            Document::Lesson("one".into()),
            Document::Lesson("two".into()),
        ];
        let (count, document) = (self.tabs.len(), random.choice(documents).unwrap());
        let at = random.usize(..count);
        let others = |tabs: &[Tab]| {
            Vec::from_iter((0..count).filter(|&it| it != at).map(|it| tabs[it].shown()))
        };
        let others_before = others(&self.tabs);
        let tab = &mut self.tabs[at];
        let (before, draft) = (tab.text(), random.choice(tab.workspace.drafts()));
        let mut give_up = |text: &str| words(text).for_each(|it| _ = self.written.remove(&it));
        let kind = random.u8(..13);
        println!("{word}: action {kind} in tab {at}, on {before:?}");
        match (kind, draft) {
            (kind @ 0..=3, _) => {
                if kind == 0 {
                    tab.paste(&word)
                } else {
                    tab.append(&word)
                }
                assert!(tab.text().ends_with(&word));
                self.parents.insert((tab.text(), before));
                self.written.insert(word);
            }
            (4, _) => {
                if let Some(earlier) = tab.undo.last().cloned() {
                    let step = (before.clone(), earlier.clone());
                    assert!(self.parents.contains(&step), "undo leads to another document");
                    give_up(before.strip_prefix(&earlier).unwrap_or_default());
                }
                tab.undo();
            }
            (5, _) => {
                let settings = Settings { remat_threshold: random.u32(..3), ..Settings::default() };
                tab.workspace.set_settings(settings.into());
            }
            (6, _) => {
                let (shown, undo, old) =
                    (tab.shown(), tab.undo.clone(), tab.workspace.open.clone());
                tab.go(document, None);
                if random.bool() && old.status != SaveStatus::Deleted && old.holds_work() {
                    tab.back();
                    assert_eq!((tab.shown(), tab.undo.clone()), (shown, undo), "Back");
                }
            }
            (7, _) => tab.back(),
            (8, Some(draft)) => {
                tab.go(
                    draft.document,
                    Some(Bookmark { draft: draft.draft, ..Bookmark::default() }),
                );
                assert_eq!(tab.shown(), (draft.text, draft.settings), "opening a draft");
            }
            (9, Some(draft)) => {
                tab.workspace.delete(&draft);
                if random.bool() { give_up(&draft.text) } else { tab.workspace.restore(draft) }
            }
            (10, _) if count < 4 => {
                let new = Tab::visit(&self.device, document, None);
                let new = if random.bool() { new } else { tab.reloaded() };
                self.tabs.push(new);
            }
            _ => {
                // The browser asks before it lets these go.
                tab.workspace.refused().for_each(|it| give_up(&it.text));
                *tab = tab.reloaded();
            }
        }
        // Each write is an event in the other tabs, which may write in turn.
        for _ in 0..2 {
            self.tabs.iter_mut().for_each(|tab| tab.workspace.catch_up());
        }
        assert_eq!(others(&self.tabs), others_before, "another tab changed");
    }

    fn check(&self) {
        let mut kept =
            BTreeSet::from_iter(self.device.stored.borrow().values().flat_map(|it| words(it)));
        for tab in &self.tabs {
            kept.extend(tab.workspace.refused().flat_map(|it| words(&it.text)));
            let open = &tab.workspace.open;
            assert!(self.device.room.is_some() || open.status != SaveStatus::Refused);
            let is_own = open.draft.is_some() || open.is_edited();
            // Where this tab has written nothing, these follow what other tabs write.
            let follows = !is_own && matches!(open.document, Document::Draft | Document::Lesson(_));
            if open.status == SaveStatus::Saved && !follows {
                assert_eq!(tab.reloaded().shown(), tab.shown(), "a reload");
            }
        }
        assert_eq!(Vec::from_iter(self.written.difference(&kept)), Vec::<&String>::new(), "lost");
    }
}

#[test]
fn no_sequence_of_edits_openings_reloads_and_tabs_loses_work() {
    for seed in 0..200 {
        println!("seed {seed}");
        let mut random = Rng::with_seed(seed);
        let room = [None, None, Some(random.usize(..600))][seed as usize % 3];
        let device = Device { room, ..Device::default() };
        let tabs = vec![Tab::visit(&device, Document::Draft, None)];
        let mut model = Model { device, tabs, written: BTreeSet::new(), parents: BTreeSet::new() };
        for step in 0..80 {
            model.act(&mut random, format!("<{step}>"));
            model.check();
        }
    }
}

#[test]
fn no_draft_is_dropped_however_many_there_are() {
    let mut tab = Tab::visit(&Device::default(), Document::Draft, None);
    let texts = Vec::from_iter((0..50).map(|number| format!("<{number}>")));
    texts.iter().rev().for_each(|text| tab.paste(text));
    assert_eq!(tab.drafts(), texts);
}

#[test]
fn undoing_a_paste_and_visiting_again_make_no_copies() {
    let device = Device::default();
    let mut tab = Tab::visit(&device, Document::Draft, None);
    tab.paste("first");
    for _ in 0..3 {
        tab.paste("second");
        tab.undo();
    }
    Tab::visit(&device, Document::Draft, None).append(", later");
    assert_eq!(tab.drafts(), ["first, later", "second"]);
}

#[test]
fn deleting_a_draft_makes_room_for_one_that_was_refused() {
    let mut tab =
        Tab::visit(&Device { room: Some(500), ..Device::default() }, Document::Draft, None);
    let [first, second] = ["1", "2"].map(|digit| digit.repeat(300));
    for text in [&first, &second, "small"] {
        tab.paste(text);
    }
    assert_eq!(Vec::from_iter(tab.workspace.refused().map(|it| &it.text)), [&second]);
    let oldest = tab.workspace.drafts().pop().unwrap();
    tab.workspace.delete(&oldest);
    assert_eq!(tab.reloaded().drafts(), ["small", &second]);
}

#[test]
fn a_replaced_attempt_is_a_draft_that_a_new_visit_passes_over() {
    let device = Device::default();
    let mut tab = Tab::visit(&device, Document::Draft, None);
    tab.paste("mine");
    tab.go(Document::Lesson("one".into()), None);
    tab.paste("attempt");
    tab.paste("solution");
    assert_eq!(tab.drafts(), ["attempt", "mine"]);
    assert_eq!(Tab::visit(&device, Document::Lesson("one".into()), None).text(), "solution");
    assert_eq!(Tab::visit(&device, Document::Draft, None).text(), "mine");
}

#[test]
fn forgetting_leaves_nothing_in_the_tab() {
    let device = Device::default();
    let mut tab = Tab::visit(&device, Document::Draft, None);
    tab.paste("secret");
    tab.go(Document::Lesson("one".into()), None);
    tab.append("secret");
    tab.workspace.forget();
    tab.back();
    assert_eq!((tab.text(), tab.undo, device.keys()), (original(&Document::Draft), vec![], vec![]));
}

#[test]
fn what_version_1_stored_opens_whole_and_is_not_rewritten() {
    let fixture = include_str!("../../../tests/fixtures/share/v1-storage.json");
    let stored: BTreeMap<String, String> = serde_json::from_str(fixture).unwrap();
    let device = Device::default();
    for (key, value) in &stored {
        device.set(key.strip_prefix("statepoint-playground.").unwrap(), value);
    }
    let visit = |document| Tab::visit(&device, document, None);
    let (text, settings) = visit(Document::Draft).shown();
    assert_eq!(text, include_str!("../../../tests/fixtures/share/source.ll"));
    assert_eq!(settings.remat_threshold, 0);
    assert_eq!(visit(Document::Draft).drafts(), ["; from a link\n", &text]);
    let [attempted, untouched] =
        ["why-pointers-move", "base-phis"].map(|name| Document::Lesson(name.into()));
    assert_eq!(visit(attempted).text(), "; my attempt: café\n");
    assert_eq!(visit(untouched.clone()).text(), original(&untouched));
    assert!(device.stored.borrow().values().eq(stored.values()));
}

#[test]
fn undoing_a_delete_brings_back_the_deleted_text_and_not_an_older_one_that_is_open() {
    let device = Device::default();
    let mut first = Tab::visit(&device, Document::Draft, None);
    first.paste("old");
    let mut second = first.reloaded();
    first.workspace.delete(&first.workspace.drafts()[0]);
    second.append(", new");
    let draft = first.workspace.drafts().remove(0);
    first.workspace.delete(&draft);
    first.workspace.restore(draft);
    assert_eq!(first.drafts(), ["old, new"]);
}
