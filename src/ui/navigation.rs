//! Joins the tab's documents to the editor, the state and the history.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;

use super::documents::browser::{Buffer, PageBrowser, Workspace};
use super::documents::route::{self, Document, Panel, Route};
use super::documents::{examples, history, lessons};
use super::editors::Editors;
use super::scene;
use super::state::Notice;
use super::storage::Area;
use super::store::Store;
use crate::api::{MAX_PAGE_BYTES, Settings};
use crate::share::link;
use crate::share::workspace::{Bookmark, SaveStatus};

/// Storing a longer text would be felt between keystrokes, so it waits for a pause.
const LONG_TEXT: u32 = 50_000;
const PAUSE_MS: u32 = 1_000;

fn decode(fragment: &str) -> Result<(link::Header, String), String> {
    link::decode(fragment, MAX_PAGE_BYTES as usize).map_err(|why| format!("This link {why}."))
}

fn first_example() -> Buffer {
    let example = examples::first();
    Buffer::new(Document::Example(example.name.into()), example.text, Settings::default())
}

/// What `route` names, as it comes, and what a link asks to be shown. Fails with a sentence.
fn named(route: &Route) -> Result<(Buffer, link::Header), String> {
    let mut header = link::Header::default();
    let text = match &route.document {
        Document::Link(fragment) => {
            let text;
            (header, text) =
                decode(fragment).map_err(|why| why + " An example is shown instead.")?;
            text
        }
        // The newest draft might be that of another frame.
        Document::Draft if route.embed => return Ok((first_example(), header)),
        Document::Draft => examples::first().text.into(),
        Document::Example(name) => {
            let example = examples::find(name)?;
            header.settings = (example.settings)();
            example.text.into()
        }
        Document::Lesson(name) if lessons::is_link(name) => {
            let text;
            (header, text) = decode(name)?;
            text
        }
        Document::Lesson(name) => {
            let lesson = lessons::find(name)?;
            header.settings = lesson.rubric.settings.clone();
            lesson.start.clone()
        }
    };
    Ok((Buffer::new(route.document.clone(), &text, header.settings.clone()), header))
}

pub struct Navigator {
    editors: Editors,
    store: Rc<Store>,
    workspace: RefCell<Workspace>,
    /// Runs while the editor has an edit that the workspace has not.
    pause: RefCell<Option<Timeout>>,
    /// What the current entry of the history holds. `None` while its document is not open yet.
    recorded: RefCell<Option<(Route, Bookmark)>>,
}

impl Navigator {
    pub fn new(editors: Editors, store: Rc<Store>) -> Navigator {
        let drafts = if Route::current().embed { Area::Session } else { Area::Local };
        let workspace = Workspace::new(PageBrowser { drafts }).into();
        Navigator { editors, store, workspace, pause: None.into(), recorded: None.into() }
    }

    pub fn workspace(&self) -> Ref<'_, Workspace> {
        self.workspace.borrow()
    }

    /// Brings the workspace up to date, changes it, and has the state and the history follow.
    pub fn change(&self, change: impl FnOnce(&mut Workspace)) {
        let (state, mut workspace) = (self.store.state(), self.workspace.borrow_mut());
        if self.pause.take().is_some() {
            workspace.edit(self.editors.text());
        }
        workspace.set_settings(state.version.settings.clone());
        change(&mut workspace);

        let (open, bookmark) = (workspace.current(), workspace.bookmark());
        let status = workspace.refused().next().unwrap_or(open).status;
        // A frame keeps the address that its host gave it.
        let is_draft = open.document == Document::Draft && !state.route.embed;
        drop((state, workspace));
        self.store.update(|state| {
            state.save_status = status;
            if is_draft {
                state.route.document = Document::Draft;
            }
        });
        let entry = (self.store.state().route.clone(), bookmark);
        // Browsers limit how often an entry may change.
        if let Some(recorded) = self.recorded.borrow_mut().as_mut().filter(|it| **it != entry) {
            history::replace(&entry.0, Some(&entry.1));
            *recorded = entry;
        }
    }

    /// Stores the open document as it now is.
    pub fn save(&self) {
        self.change(|_| ());
    }

    /// Follows each edit that leaves some of the old text.
    pub fn edited(self: &Rc<Self>) {
        let navigator = self.clone();
        self.pause.replace(Some(Timeout::new(PAUSE_MS, move || navigator.save())));
        if self.editors.length() <= LONG_TEXT || !self.workspace().current().is_edited() {
            self.save();
        }
    }

    /// Follows each edit that leaves nothing of the old text.
    pub fn replaced(&self) {
        if self.pause.take().is_some() {
            self.change(|workspace| workspace.edit(self.editors.replaced_text()));
        }
        self.change(|workspace| workspace.replace(self.editors.text()));
    }

    /// Goes to another address, as a link does. Back returns to this one, with its text.
    pub fn push(self: &Rc<Self>, route: Route) {
        let rules = self.store.state().version.settings.rules;
        let is_example = matches!(route.document, Document::Example(_));
        self.push_marked(route, None);
        // Examples are there to be compared under the rules that the user chose.
        if is_example {
            self.store.update(|state| Rc::make_mut(&mut state.version.settings).rules = rules);
            self.save();
        }
    }

    /// Shows a text that no address names. Back returns to the document that was open before the first.
    pub fn show_passing(&self, text: &str) {
        self.save();
        self.recorded.take();
        self.workspace.borrow_mut().open_passing(text, self.editors.undo_history());
        let (state, document) = (self.store.state(), self.workspace().current().document.clone());
        let route = Route { document, ..state.route.clone() };
        if route.document != state.route.document && !route.embed {
            history::push(&route);
        }
        drop(state);
        self.show(route);
    }

    /// Goes to one of [`Workspace::drafts`].
    pub fn open_draft(self: &Rc<Self>, draft: &Buffer) {
        let route = Route { document: draft.document.clone(), ..self.store.state().route.clone() };
        self.push_marked(route, Some(Bookmark { draft: draft.draft, ..Bookmark::default() }));
    }

    fn push_marked(self: &Rc<Self>, route: Route, bookmark: Option<Bookmark>) {
        self.save();
        // A frame's entries would take over the Back button of its host.
        if !route.embed {
            history::push(&route);
        }
        history::replace(&route, bookmark.as_ref());
        self.go(route, bookmark);
    }

    /// Shows the entry at which the history stands.
    pub fn follow_history(self: &Rc<Self>) {
        let (route, shown) = (Route::current(), self.recorded.borrow().clone());
        match shown {
            // The host went back or forward, which is not meant for the frame.
            Some((shown, bookmark)) if route.embed && shown.document == route.document => {
                history::replace(&shown, Some(&bookmark));
            }
            _ => self.go(route, history::bookmark()),
        }
    }

    /// Drops all that this tab holds, and shows the first example, or in a frame what its host chose.
    pub fn forget(&self) {
        self.pause.take();
        self.workspace.borrow_mut().forget();
        Area::Session.clear();
        let document = first_example().document;
        let route = Some(Route::current()).filter(|route| route.embed);
        let route = route.unwrap_or(Route { document, ..Route::default() });
        let fresh = named(&route).map_or_else(|_| first_example(), |(fresh, _)| fresh);
        self.workspace.borrow_mut().open(fresh, None, JsValue::UNDEFINED);
        self.show(route);
    }

    /// Opens a document, now that the history stands at its entry.
    fn go(self: &Rc<Self>, route: Route, bookmark: Option<Bookmark>) {
        self.recorded.take();
        let is_lesson = matches!(&route.document, Document::Lesson(it) if !lessons::is_link(it));
        let is_link = route::fragment().is_some() && !is_lesson;
        if is_lesson && lessons::fetched().is_none() {
            let navigator = self.clone();
            return lessons::fetch(move || navigator.follow_history());
        }
        self.save();
        let attempt = route::fragment().filter(|_| is_lesson);
        let opened = named(&route);
        let notice = opened.as_ref().err().map(Notice::new);
        let (named, link) = opened.unwrap_or_else(|_| (first_example(), link::Header::default()));
        // Once the entry has been shown, its address tells which panel the user left open.
        let is_asked = bookmark.is_none() && route.panel == Panel::default();
        let document = named.document.clone();
        self.workspace.borrow_mut().open(named, bookmark, self.editors.undo_history());
        self.show(route);
        self.store.update(|state| {
            // A lesson that could not be opened is not shown beside the example that took its place.
            if is_lesson {
                state.route.document = document;
            }
            state.notice = notice;
        });
        let link = match attempt {
            Some(fragment) => self.take_up(&fragment),
            // The places in a link are those of its own text.
            None => Some(link).filter(|_| is_link && !self.workspace().current().is_edited()),
        };
        let Some(link) = link else { return };
        self.store.update(|state| {
            if let Some(panel) = link.panel.filter(|_| is_asked).and_then(|it| it.parse().ok()) {
                (state.route.panel, state.dock_toggled) = (panel, state.route.embed);
            }
            state.wanted_function = link.function;
            scene::enter(state, link.scene);
        });
    }

    /// Puts the workspace's open document on the screen and into the current entry.
    fn show(&self, route: Route) {
        let open = self.workspace().current().clone();
        self.editors.open(&open.text, &open.undo_history.unwrap_or(JsValue::UNDEFINED));
        let bookmark = self.workspace().bookmark();
        history::replace(&route, Some(&bookmark));
        self.recorded.replace(Some((route.clone(), bookmark)));
        self.store.update(|state| {
            state.replaced();
            state.version.settings = open.settings;
            state.dock_toggled |= route.embed && route.panel != Panel::default();
            state.route = route;
        });
        self.save();
    }

    /// Replaces a lesson's text by the attempt that a link brings.
    fn take_up(&self, fragment: &str) -> Option<link::Header> {
        let tell = |why: &String| self.store.update(|state| state.notice = Some(Notice::new(why)));
        let (header, text) = decode(fragment).inspect_err(tell).ok()?;
        self.editors.replace_text(&text.into());
        self.store.update(|state| state.version.settings = header.settings.clone().into());
        Some(header)
    }

    /// Whether a draft that is open here was deleted.
    pub fn is_deleted(&self) -> bool {
        self.workspace().current().status == SaveStatus::Deleted
    }
}
