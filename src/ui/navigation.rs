//! Back and Forward. Each entry of the history keeps its text and settings while the page is open.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use js_sys::JsString;
use wasm_bindgen::JsValue;
use yew::UseReducerDispatcher;

use super::editors::Editors;
use super::examples;
use super::lessons::catalogue;
use super::route::{Document, Route};
use super::state::{Notice, State};
use crate::api::Settings;

/// What a document opens as.
#[derive(Clone)]
pub struct Contents {
    pub text: JsString,
    pub settings: Rc<Settings>,
}

impl From<&str> for Contents {
    fn from(text: &str) -> Contents {
        Contents { text: text.into(), settings: Rc::default() }
    }
}

/// Fails with a sentence for the user.
fn open(document: &Document) -> Result<Contents, String> {
    match document {
        Document::Draft => Ok(examples::first().text.into()),
        Document::Example(name) => match examples::named(name) {
            Some(example) => Ok(example.text.into()),
            None => Err(format!("There is no example called `{name}`.")),
        },
        Document::Lesson(name) => Ok(catalogue::find(name)?.opening_text().as_str().into()),
    }
}

pub struct Navigator {
    editors: Editors,
    state: UseReducerDispatcher<State>,
    /// The id of the current entry, which the history holds as its state.
    entry: Cell<u64>,
    /// The entries that were left.
    left: RefCell<BTreeMap<u64, Contents>>,
}

impl Navigator {
    pub fn new(editors: Editors, state: UseReducerDispatcher<State>) -> Navigator {
        Navigator { editors, state, entry: Cell::default(), left: RefCell::default() }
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
        let (contents, complaint) = match kept.map_or_else(|| open(&route.document), Ok) {
            Ok(contents) => (contents, None),
            Err(complaint) => (examples::first().text.into(), Some(complaint)),
        };
        self.editors.replace_text(&contents.text);
        self.state.dispatch(Box::new(move |state| {
            let settings = std::mem::replace(&mut state.version.settings, contents.settings);
            navigator.left.borrow_mut().insert(old_entry, Contents { text: old_text, settings });
            state.replaced();
            state.route = route;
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
