//! All the state that lives in the page's address.

use std::rc::Rc;

use strum::{EnumString, IntoStaticStr, VariantArray};
use web_sys::{Url, UrlSearchParams};

use super::display::{Display, Parts};
use super::lessons;
pub use crate::share::workspace::Document;
use crate::ui::dom::window;

#[derive(Clone, Default, PartialEq)]
pub struct Route {
    pub document: Document,
    pub panel: Panel,
    /// The compact view for an iframe.
    pub embed: bool,
    pub display: Display,
}

/// In the order of the tabs. The name in lower case stands in the address.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Panel {
    #[default]
    Problems,
    Inspector,
    Graph,
    Run,
    Reduce,
    StackMap,
}

impl Panel {
    pub fn title(self) -> String {
        if self == Panel::StackMap { "Stack map".into() } else { format!("{self:?}") }
    }

    pub fn tab_id(self) -> String {
        format!("tab-{}", <&str>::from(self))
    }
}

impl Route {
    pub fn current() -> Route {
        let query = current_url().search_params();
        let lesson = query.get("lesson").map(Document::Lesson);
        Route {
            document: lesson
                .or(fragment().map(linked))
                .or(query.get("example").map(Document::Example))
                .unwrap_or_default(),
            panel: query.get("panel").and_then(|name| name.parse().ok()).unwrap_or_default(),
            embed: query.has("embed"),
            display: Display::read(&query),
        }
    }

    /// `None` for the usual layout.
    pub fn parts(&self) -> Option<Parts> {
        let panel = self.panel != Panel::default();
        // A graph needs the width, and is no help beside a text that it leaves no room for.
        let usual = Parts { before: self.panel != Panel::Graph, after: !panel, panel };
        self.display.parts.or(self.display.is_presenting.then_some(usual))
    }

    /// What stands before the `#` of a link to this view.
    pub fn base(&self) -> String {
        let is_lesson = matches!(&self.document, Document::Lesson(name) if !lessons::is_link(name));
        let document = if is_lesson { self.document.clone() } else { Document::Draft };
        Route { document, panel: Panel::default(), ..self.clone() }.href()
    }

    /// The whole address.
    pub fn href(&self) -> String {
        let query = UrlSearchParams::new().expect("it takes no argument");
        if self.embed {
            query.set("embed", "");
        }
        self.display.write(&query);
        let url = current_url();
        url.set_hash("");
        match &self.document {
            Document::Draft => {}
            Document::Link(fragment) => url.set_hash(fragment),
            Document::Example(name) => query.set("example", name),
            Document::Lesson(name) if lessons::is_link(name) => url.set_hash(name),
            Document::Lesson(name) => query.set("lesson", name),
        }
        if self.panel != Panel::default() {
            query.set("panel", self.panel.into());
        }
        url.set_search(&String::from(query.to_string()));
        url.href()
    }
}

/// An exercise is a lesson whose name is its link, so it keeps its attempts as a lesson does.
fn linked(fragment: Rc<str>) -> Document {
    match lessons::find(&fragment) {
        Ok(_) => Document::Lesson(fragment.to_string()),
        Err(_) => Document::Link(fragment),
    }
}

/// A shared link. In the address of a lesson, it holds an attempt.
pub fn fragment() -> Option<Rc<str>> {
    Some(current_url().hash()).filter(|fragment| !fragment.is_empty()).map(Rc::from)
}

fn current_url() -> Url {
    let href = window().location().href();
    href.and_then(|href| Url::new(&href)).expect("the page has an address")
}
