//! Ways out of the page for a module: links, reports, tests, files and drafts.

mod deliver;
mod drafts;
mod export;
mod menu;

pub use drafts::DraftsMenu;
pub use export::{PaneExports, ReportButton};
use gloo_events::EventListener;
pub use menu::ShareMenu;
use yew::prelude::*;

use super::panels::Panel;
use super::playground::Playground;
use super::route::{Document, Route};
use crate::api::page::Share;

/// The current view, as a link to this copy of the page holds it.
fn current_view(playground: &Playground) -> Share {
    let functions = playground.checked.reply.as_ref().map_or(0, |checked| checked.functions.len());
    let function = playground.function().filter(|_| functions > 1);
    let panel = Some(playground.state.route.panel).filter(|&panel| panel != Panel::default());
    Share {
        base: Route { document: Document::Draft, ..Route::default() }.href(),
        function: function.map(|function| function.name.clone()),
        panel: panel.map(|panel| <&str>::from(panel).to_owned()),
    }
}

fn is_on_disk(view: &Share) -> bool {
    view.base.starts_with("file:")
}

/// Whether the menu with this id is open, for one whose contents take work.
#[hook]
fn use_is_open(menu: &'static str) -> bool {
    let is_open = use_state_eq(|| false);
    let setter = is_open.setter();
    use_effect_with((), move |()| {
        let listener = super::document().get_element_by_id(menu).map(|popover| {
            EventListener::new(&popover.clone(), "toggle", move |_| {
                setter.set(popover.matches(":popover-open") == Ok(true));
            })
        });
        move || drop(listener)
    });
    *is_open
}
