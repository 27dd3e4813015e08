//! The list of drafts, and the warning that the text is not among them.

use js_sys::Date;
use yew::prelude::*;

use crate::ui::documents::drafts::{MAX_DRAFTS, PendingSave, StoredDraft};
use crate::ui::documents::route::Document;
use crate::ui::dom::{document, listen, window};
use crate::ui::engine::Version;
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::storage;
use crate::ui::widgets::{Icon, Menu, MenuItem, count, use_is_open};

const MENU: &str = "drafts";
const NOT_SAVED: &str = "This browser's storage is full or switched off, so a reload loses your text. Download it to keep it.";

#[component]
pub fn DraftsMenu() -> Html {
    let is_unsaved = use_selected(|state| state.is_unsaved);
    let is_open = use_is_open(MENU);
    html! {
        <>
            <span aria-live="polite">
                if is_unsaved { <span class="badge warning" title={NOT_SAVED}>{ "Not saved" }</span> }
            </span>
            <Menu id={MENU} label="Drafts" icon={Icon::DRAFTS} compact=true>
                <h2>{ "Drafts" }</h2>
                if is_unsaved { <p class="warning">{ NOT_SAVED }</p> }
                if is_open { <DraftList /> }
                <p><small>{ format!("The last {MAX_DRAFTS} texts that you wrote or pasted are kept in this browser only.") }</small></p>
            </Menu>
        </>
    }
}

/// Stores the user's own text whenever it changes, unless the page is embedded.
#[hook]
pub fn use_draft_saving() {
    let playground = use_playground();
    let drafts = playground.navigator.drafts.clone();
    use_effect_with((), |()| {
        let flush = move |_: &Event| drafts.flush();
        let hidden = listen(&document(), &["visibilitychange"], flush.clone());
        let left = listen(&window(), &["pagehide"], flush);
        move || [hidden, left].into_iter().for_each(|stop| stop())
    });
    let open = use_selected(|state| {
        let is_kept = state.edition > 0 && !state.route.embed;
        is_kept.then(|| (state.route.document.clone(), state.version.clone(), state.edition))
    });
    use_effect_with(open, move |open| {
        let Some((document, Version { settings, .. }, edition)) = open.clone() else { return };
        let drafts = &playground.navigator.drafts;
        let on_stored = playground.updater(|state, is_stored: bool| state.is_unsaved = !is_stored);
        match document {
            Document::Draft => drafts.keep(PendingSave { edition, settings, on_stored }),
            // The address would go on telling of the old settings.
            Document::Link(_) if drafts.has_other_settings(&settings) => {
                playground.update(|state| state.route.document = Document::Draft);
            }
            _ => on_stored.emit(true),
        }
    });
}

#[component]
fn DraftList() -> Html {
    let playground = use_playground();
    let all = use_state(StoredDraft::all);
    let item = |stored: &StoredDraft| {
        let is_current = playground.navigator.drafts.is_current(stored);
        let onclick = playground.callback({
            let stored = stored.clone();
            move |playground, _| {
                if !is_current {
                    let settings = stored.header.settings.clone();
                    playground.replace_text(&*stored.source, "Opened a draft.");
                    playground.change_settings(|current| *current = settings);
                }
            }
        });
        let (key, all) = (stored.key.clone(), all.setter());
        let delete = move |_| {
            storage::remove(&key);
            all.set(StoredDraft::all());
        };
        let title = title(&stored.source);
        let detail = format!("{}, {}", count(stored.source.lines().count(), "line"), age(stored));
        html! {
            <div class="draft">
                <MenuItem menu={MENU} title={title.clone()} {detail} {is_current} {onclick} />
                <button class="button" aria-label={format!("Delete {title}")} title="Delete" onclick={delete}>{ Icon::CLOSE.html() }</button>
            </div>
        }
    };
    html! { <>{ for all.iter().map(item) }</> }
}

/// The first function's name, else the first line.
fn title(source: &str) -> String {
    let mut lines = source.lines().map(str::trim).filter(|line| !line.is_empty());
    let header = lines.clone().find(|line| line.contains("define ") && line.contains('@'));
    let name = header.and_then(|line| line[line.find('@')?..].split('(').next());
    name.or(lines.next()).unwrap_or("Empty").chars().take(40).collect()
}

fn age(stored: &StoredDraft) -> String {
    let minutes = (Date::now() as u64).saturating_sub(stored.header.saved) / 60_000;
    let mut units = [(24 * 60, "day"), (60, "hour"), (1, "minute")].into_iter();
    let unit = units.find(|&(length, _)| minutes >= length);
    unit.map_or("just now".into(), |(length, name)| count(minutes / length, name) + " ago")
}
