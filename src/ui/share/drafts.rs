//! The list of drafts, and the warning that the text is not among them.

use gloo_events::EventListener;
use js_sys::Date;
use yew::prelude::*;

use super::use_is_open;
use crate::ui::drafts::{Change, MAX_DRAFTS, Stored};
use crate::ui::playground::{Playground, use_playground};
use crate::ui::route::Document;
use crate::ui::widgets::{Icon, Menu, MenuItem, count};
use crate::ui::{document, storage, window};

const MENU: &str = "drafts";
const NOT_SAVED: &str = "This browser's storage is full or switched off, so a reload loses your text. Download it to keep it.";

/// Drafts are kept for as long as this is mounted.
#[component]
pub fn DraftsMenu() -> Html {
    let playground = use_playground();
    let is_safe = use_keeping(playground);
    let is_open = use_is_open(MENU);
    html! {
        <>
            <span aria-live="polite">
                if !is_safe { <span class="badge warning" title={NOT_SAVED}>{ "Not saved" }</span> }
            </span>
            <Menu id={MENU} label="Drafts" icon={Icon::Drafts} compact=true>
                <h2>{ "Drafts" }</h2>
                if !is_safe { <p class="warning">{ NOT_SAVED }</p> }
                if is_open { <List /> }
                <p><small>{ format!("The last {MAX_DRAFTS} texts that you wrote or pasted are kept in this browser only.") }</small></p>
            </Menu>
        </>
    }
}

/// Whether a reload would bring the text back.
#[hook]
fn use_keeping(playground: Playground) -> bool {
    let is_safe = use_state_eq(|| true);
    use_effect_with((), {
        let drafts = playground.navigator.drafts.clone();
        move |()| {
            let flush = move |_: &Event| drafts.flush();
            let listeners = [
                EventListener::new(&window(), "pagehide", flush.clone()),
                EventListener::new(&document(), "visibilitychange", flush),
            ];
            move || drop(listeners)
        }
    });
    let setter = is_safe.setter();
    let (version, document) =
        (playground.state.version.clone(), playground.state.route.document.clone());
    use_effect_with((version, document), move |(version, document)| {
        let (drafts, edition) = (&playground.navigator.drafts, playground.state.edition);
        match document {
            Document::Draft if edition > 0 => {
                let on_stored = Callback::from(move |is_stored| setter.set(is_stored));
                drafts.keep(Change { edition, settings: version.settings.clone(), on_stored });
            }
            // The address would go on telling of the old settings.
            Document::Link(_) if drafts.has_other_settings(&version.settings) => {
                playground.update(|state| state.route.document = Document::Draft);
            }
            _ => setter.set(true),
        }
    });
    *is_safe
}

#[component]
fn List() -> Html {
    let playground = use_playground();
    let all = use_state(Stored::all);
    let item = |stored: &Stored| {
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
            all.set(Stored::all());
        };
        let title = title(&stored.source);
        let detail =
            format!("{}, {}", count(stored.source.lines().count() as u64, "line"), age(stored));
        html! {
            <div class="draft">
                <MenuItem menu={MENU} title={title.clone()} {detail} {is_current} {onclick} />
                <button class="button" aria-label={format!("Delete {title}")} title="Delete" onclick={delete}>{ Icon::Close.html() }</button>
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

fn age(stored: &Stored) -> String {
    let minutes = (Date::now() as u64).saturating_sub(stored.header.saved) / 60_000;
    let mut units = [(24 * 60, "day"), (60, "hour"), (1, "minute")].into_iter();
    let unit = units.find(|&(length, _)| minutes >= length);
    unit.map_or("just now".into(), |(length, name)| count(minutes / length, name) + " ago")
}
