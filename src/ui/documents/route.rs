//! All the state that lives in the page's address.

use std::rc::Rc;

use strum::{EnumString, IntoStaticStr, VariantArray};
use web_sys::{Url, UrlSearchParams};

use super::lessons;
use crate::ui::dom::window;

#[derive(Clone, Default, PartialEq)]
pub struct Route {
    pub document: Document,
    pub panel: Panel,
    /// The compact view for an iframe.
    pub embed: bool,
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
}

impl Panel {
    pub fn tab_id(self) -> String {
        format!("tab-{}", <&str>::from(self))
    }
}

/// Where the text comes from.
#[derive(Clone, Default, PartialEq)]
pub enum Document {
    /// The visitor's own text.
    #[default]
    Draft,
    Example(String),
    /// The fragment of a shared link.
    Link(Rc<str>),
    Lesson(String),
}

impl Document {
    /// What it is once the user has changed its text.
    pub fn edited(&self) -> Document {
        match self {
            Document::Lesson(name) if lessons::find(name).is_ok() => self.clone(),
            _ => Document::Draft,
        }
    }
}

impl Route {
    pub fn current() -> Route {
        let url = current_url();
        let (query, fragment) = (url.search_params(), url.hash());
        let link = (!fragment.is_empty()).then(|| Document::Link(fragment.into()));
        let lesson = query.get("lesson").map(Document::Lesson);
        Route {
            document: link
                .or(lesson)
                .or(query.get("example").map(Document::Example))
                .unwrap_or_default(),
            panel: query.get("panel").and_then(|name| name.parse().ok()).unwrap_or_default(),
            embed: query.has("embed"),
        }
    }

    /// The whole address.
    pub fn href(&self) -> String {
        let query = UrlSearchParams::new().expect("it takes no argument");
        if self.embed {
            query.set("embed", "");
        }
        let url = current_url();
        url.set_hash("");
        match &self.document {
            Document::Draft => {}
            Document::Link(fragment) => url.set_hash(fragment),
            Document::Example(name) => query.set("example", name),
            Document::Lesson(name) => query.set("lesson", name),
        }
        if self.panel != Panel::default() {
            query.set("panel", self.panel.into());
        }
        url.set_search(&String::from(query.to_string()));
        url.href()
    }
}

fn current_url() -> Url {
    let href = window().location().href();
    href.and_then(|href| Url::new(&href)).expect("the page has an address")
}
