//! Back and Forward. Each entry of the history keeps its text and settings while the page is open.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use wasm_bindgen::JsValue;

use super::documents::drafts::{self, Contents, Drafts};
use super::documents::route::{Document, Panel, Route};
use super::documents::{examples, lessons};
use super::dom::window;
use super::editors::Editors;
use super::state::Notice;
use super::store::Store;
use crate::api::MAX_PAGE_BYTES;
use crate::share::link;

fn with_default_settings(text: &str) -> Contents {
    Contents { text: text.into(), settings: Rc::default() }
}

/// The header/// The header holds what a link asks to be shown. Fails with a sentence for the user.
fn open(route: &Route, entry: u64) -> Result<(Contents, link::Header), String> {
    let contents = match &route.document {
        Document::Link(fragment) => {
            let (header, source) = link::decode(fragment, MAX_PAGE_BYTES as usize)
                .map_err(|why| format!("This link {why}. An example is shown instead."))?;
            let settings = header.settings.clone().into();
            return Ok((Contents { text: source.into(), settings }, header));
        }
        Document::Draft => {
            let draft = if route.embed { None } else { drafts::open(entry) };
            draft.unwrap_or_else(|| with_default_settings(examples::first().text))
        }
        Document::Example(name) => with_default_settings(examples::find(name)?.text),
        Document::Lesson(name) => with_default_settings(&lessons::find(name)?.opening_text()),
    };
    Ok((contents, link::Header::default()))
}

pub struct Navigator {
    pub drafts: Rc<Drafts>,
    editors: Editors,
    store: Rc<Store>,
    /// The id of the current entry, which the history holds as its state.
    entry: Cell<u64>,
    /// The entries that were left.
    left: RefCell<BTreeMap<u64, Contents>>,
}

impl Navigator {
    pub fn new(editors: Editors, store: Rc<Store>) -> Navigator {
        let drafts = Drafts::new(editors.clone());
        Navigator { drafts, editors, store, entry: Cell::default(), left: RefCell::default() }
    }

    /// Goes to another address, as a link does. Back returns to this one, with its text.
    pub fn push(self: &Rc<Self>, route: Route) {
        // A sandboxed frame may have no history; the page then works without it.
        let history = window().history();
        history.and_then(|it| it.push_state_with_url(&JsValue::NULL, "", Some(&route.href()))).ok();
        self.go(route);
    }

    /// Shows what `route` names, now that the history stands at its entry.
    pub fn go(self: &Rc<Self>, route: Route) {
        if matches!(route.document, Document::Lesson(_)) && lessons::fetched().is_none() {
            let navigator = self.clone();
            return lessons::fetch(move || navigator.go(Route::current()));
        }
        let known = window().history().and_then(|history| history.state()).ok();
        // Ids are random, since entries outlive a reload.
        let entry =
            known.and_then(|id| id.as_f64()).unwrap_or(js_sys::Math::random() * 1e15) as u64;
        let settings = self.store.state().version.settings.clone();
        let kept = self.left.borrow_mut().remove(&entry);
        let old = Contents { text: self.editors.text(), settings };
        self.left.borrow_mut().insert(self.entry.replace(entry), old);

        let plain = |contents| (contents, link::Header::default());
        let opened = kept.map(plain).map_or_else(|| open(&route, entry), Ok);
        let notice = opened.as_ref().err().map(Notice::new);
        let (contents, link) =
            opened.unwrap_or_else(|_| plain(with_default_settings(examples::first().text)));
        self.drafts.enter(entry, &route.document, &contents);
        self.editors.replace_text(&contents.text);
        let panel = link.panel.and_then(|name| name.parse().ok());
        let panel = panel.filter(|_| route.panel == Panel::default()).unwrap_or(route.panel);
        self.store.update(|state| {
            state.replaced();
            state.version.settings = contents.settings;
            (state.wanted_function, state.notice) = (link.function, notice);
            state.dock_toggled |= route.embed && panel != Panel::default();
            state.route = Route { panel, ..route };
        });
    }

    /// Writes `route` into the current entry.
    pub fn record(&self, route: &Route) {
        let id = JsValue::from_f64(self.entry.get() as f64);
        let history = window().history();
        history.and_then(|it| it.replace_state_with_url(&id, "", Some(&route.href()))).ok();
    }
}
