//! Saves the open document when it must be, and says so when it cannot be.

use yew::prelude::*;

use super::deliver::download_text;
use crate::share::workspace::SaveStatus;
use crate::ui::documents::browser::Workspace;
use crate::ui::dom::{document, listen, window};
use crate::ui::playground::{Playground, use_playground, use_selected};
use crate::ui::state::Notice;
use crate::ui::storage;

pub const NO_ROOM: &str =
    "This browser's storage is full or switched off, so a reload would lose your text.";
pub const FILE_NAME: &str = "input.ll";

/// Edits are saved by the navigator, as the editor reports them.
#[hook]
pub fn use_saving() {
    let playground = use_playground();
    use_effect_with(playground.clone(), |playground| {
        let (navigator, playground) = (playground.navigator.clone(), playground.clone());
        let hidden = listen(&document(), &["visibilitychange"], move |_| navigator.save());
        let events = ["beforeunload", "pagehide", "pageshow", "storage"];
        let others = listen(&window(), &events, move |event| follow(&playground, event));
        move || [hidden, others].into_iter().for_each(|stop| stop())
    });
    let besides_text = use_selected(|state| (state.route.clone(), state.version.settings.clone()));
    let navigator = playground.navigator.clone();
    use_effect_with(besides_text, move |_| navigator.save());
    let is_refused =
        use_selected(|state| state.save_status == SaveStatus::Refused && !state.route.embed);
    use_effect_with(is_refused, move |&is_refused| {
        if is_refused {
            offer_download(&playground);
        }
    });
}

fn follow(playground: &Playground, event: &Event) {
    let (navigator, name) = (&playground.navigator, event.type_());
    if name == "storage" && storage::asks_to_forget(event) {
        return navigator.forget();
    }
    navigator.change(Workspace::catch_up);
    let state = playground.state();
    if name == "beforeunload" && state.save_status == SaveStatus::Refused && !state.route.embed {
        // The browser then asks before it leaves.
        event.prevent_default();
    } else if name == "pageshow" && navigator.is_deleted() {
        // Back has woken a page that slept while its text was deleted or forgotten.
        window().location().reload().ok();
    }
}

fn offer_download(playground: &Playground) {
    let download = playground.callback(|playground, ()| {
        playground.navigator.save();
        let refused = playground.navigator.workspace().refused().next().map(|it| it.text.clone());
        download_text(FILE_NAME, &refused.unwrap_or_else(|| playground.editors.text()));
    });
    playground.update(|state| {
        let before = state.notice.take().map_or(String::new(), |notice| notice.text + " ");
        state.notice =
            Some(Notice { text: before + NO_ROOM, action: Some(("Download", download)) });
    });
}
