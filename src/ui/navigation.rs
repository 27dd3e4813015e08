//! Back and Forward. Each entry of the history keeps its text and settings while the page is open.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use js_sys::JsString;
use wasm_bindgen::JsValue;
use yew::UseReducerDispatcher;

use super::drafts::{self, Drafts};
use super::editors::Editors;
use super::examples;
use super::lessons::catalogue;
use super::panels::Panel;
use super::route::{Document, Route};
use super::state::{Notice, State};
use crate::api::MAX_PAGE_BYTES;
use crate::api::Settings;
use crate::share::link;

/// What a document opens as.
#[derive(Clone)]
pub struct Contents {
    pub text: JsString,
    pub settings: Rc<Settings>,
    /// What a link asks to be shown.
    pub function: Option<String>,
    pub panel: Option<Panel>,
}

impl From<&str> for Contents {
    fn from(text: &str) -> Contents {
        Contents::new(text.into(), Rc::default())
    }
}

impl Contents {
    pub fn new(text: JsString, settings: Rc<Settings>) -> Contents {
        Contents { text, settings, function: None, panel: None }
    }
}

/// Fails with a sentence for the user.
fn open(route: &Route, entry: u64) -> Result<Contents, String> {
    match &route.document {
        Document::Draft => {
            let draft = if route.embed { None } else { drafts::open(entry) };
            Ok(draft.unwrap_or_else(|| examples::first().text.into()))
        }
        Document::Link(fragment) => {
            let (header, source) = link::decode(fragment, MAX_PAGE_BYTES as usize)
                .map_err(|why| format!("This link {why}. An example is shown instead."))?;
            Ok(Contents {
                function: header.function,
                panel: header.panel.and_then(|name| name.parse().ok()),
                ..Contents::new(source.into(), header.settings.into())
            })
        }
        Document::Example(name) => match examples::named(name) {
            Some(example) => Ok(example.text.into()),
            None => Err(format!("There is no example called `{name}`.")),
        },
        Document::Lesson(name) => Ok(catalogue::find(name)?.opening_text().as_str().into()),
    }
}

pub struct Navigator {
    pub drafts: Rc<Drafts>,
    editors: Editors,
    state: UseReducerDispatcher<State>,
    /// The id of the current entry, which the history holds as its state.
    entry: Cell<u64>,
    /// The entries that were left.
    left: RefCell<BTreeMap<u64, Contents>>,
}

impl Navigator {
    pub fn new(editors: Editors, state: UseReducerDispatcher<State>) -> Navigator {
        let drafts = Drafts::new(editors.clone());
        Navigator { drafts, editors, state, entry: Cell::default(), left: RefCell::default() }
    }

    pub fn push(self: &Rc<Self>, route: Route) {
        // A sandboxed frame may have no history; the page then works without it.
        let history = super::window().history();
        history.and_then(|it| it.push_state_with_url(&JsValue::NULL, "", Some(&route.href()))).ok();
        self.go(route);
    }

    /// Shows what `route` names, now that the history stands at its entry.
    pub fn go(self: &Rc<Self>, route: Route) {
        let navigator = self.clone();
        if matches!(route.document, Document::Lesson(_)) && catalogue::fetched().is_none() {
            return catalogue::fetch(move || navigator.go(Route::current()));
        }
        let known = super::window().history().and_then(|history| history.state()).ok();
        // Ids are random, since entries outlive a reload.
        let entry =
            known.and_then(|id| id.as_f64()).unwrap_or(js_sys::Math::random() * 1e15) as u64;
        let (old_entry, old_text) = (self.entry.replace(entry), self.editors.text());
        let kept = self.left.borrow_mut().remove(&entry);
        let (contents, complaint) = match kept.map_or_else(|| open(&route, entry), Ok) {
            Ok(contents) => (contents, None),
            Err(complaint) => (examples::first().text.into(), Some(complaint)),
        };
        self.drafts.enter(entry, &route.document, &contents);
        self.editors.replace_text(&contents.text);
        self.state.dispatch(Box::new(move |state| {
            let settings = std::mem::replace(&mut state.version.settings, contents.settings);
            navigator.left.borrow_mut().insert(old_entry, Contents::new(old_text, settings));
            state.replaced();
            state.wanted_function = contents.function;
            let panel = contents.panel.filter(|_| route.panel == Panel::default());
            state.route = Route { panel: panel.unwrap_or(route.panel), ..route };
            state.dock_toggled |= state.route.embed && state.route.panel != Panel::default();
            state.notice = complaint.map(|text| Notice { text, action: None });
        }));
    }

    /// Writes `route` into the current entry.
    pub fn record(&self, route: &Route) {
        let id = JsValue::from_f64(self.entry.get() as f64);
        let history = super::window().history();
        history.and_then(|it| it.replace_state_with_url(&id, "", Some(&route.href()))).ok();
    }
}
