//! The way from an embedded page to the full one.

use std::rc::Rc;

use yew::prelude::*;

use super::view::current_view;
use crate::api::page::{Scene, Share};
use crate::ui::documents::route::{Document, Route};
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::requests::{Worker, use_answer};
use crate::ui::widgets::Icon;

const TOO_LONG: &str = "Your text is too long for a link. Download it, and open the file there.";

/// What the reader has changed travels in the link, since a frame's storage is not the page's.
#[component]
pub fn FullPageLink() -> Html {
    let playground = use_playground();
    let (route, version, view) =
        use_selected(|state| (state.route.clone(), state.version.clone(), current_view(state)));
    let route = Route { embed: false, display: Default::default(), ..route };
    let open = playground.navigator.workspace().current().clone();
    let original =
        if let Document::Link(_) = open.document { open.settings.clone() } else { Rc::default() };
    let is_changed = open.draft.is_some() || open.is_edited() || version.settings != original;
    let is_changed = is_changed || view.scene != Scene::default();
    let view = Share { base: route.base(), ..view };
    let answer = use_answer(Worker::Shared, is_changed.then_some(view));
    let link = answer.current().map(|links| links.playground.clone());
    let onclick = (link == Some(None)).then(|| playground.callback(|it, _| it.notify(TOO_LONG)));
    // Until the link is made there is none, for an older one would drop the last edit.
    let href = if is_changed { link.flatten() } else { Some(route.href()) };
    html! {
        <a class="button" target="_blank" {href} {onclick}>{ "Open the full page" }{ Icon::EXTERNAL.html() }</a>
    }
}
