//! The list of drafts, and the warning that a text is not among them.

use js_sys::Date;
use yew::prelude::*;

use super::deliver::download_text;
use super::saving::{FILE_NAME, NO_ROOM};
use crate::share::workspace::SaveStatus;
use crate::ui::documents::browser::Buffer;
use crate::ui::dom::{element, listen, window};
use crate::ui::playground::{Playground, use_playground, use_selected};
use crate::ui::state::Notice;
use crate::ui::storage;
use crate::ui::widgets::{Icon, Menu, MenuItem, count, use_element, use_is_open};

const MENU: &str = "drafts";

#[component]
pub fn DraftsMenu() -> Html {
    let warning = use_selected(|state| match state.save_status {
        SaveStatus::Saved => None,
        SaveStatus::Refused => {
            Some(format!("{NO_ROOM} Download it, or delete drafts to make room."))
        }
        SaveStatus::Deleted => Some("The open draft was deleted. An edit saves it again.".into()),
    });
    let is_open = use_is_open(MENU);
    html! {
        <>
            <span aria-live="polite">
                if let Some(warning) = &warning {
                    <button class="badge warning" popovertarget={MENU} title={warning.clone()}>{ "Not saved" }</button>
                }
            </span>
            <Menu id={MENU} label="Drafts" icon={Icon::DRAFTS} compact=true>
                <h2>{ "Drafts" }</h2>
                if let Some(warning) = warning { <p class="warning">{ warning }</p> }
                if is_open { <DraftList /> }
                <p><small>{ "Your texts stay in this browser only, until you delete them." }</small></p>
                if is_open { <Forget /> }
            </Menu>
        </>
    }
}

#[component]
fn DraftList() -> Html {
    let (playground, redraw) = (use_playground(), use_force_update());
    use_effect_with((), {
        let (navigator, redraw) = (playground.navigator.clone(), redraw.clone());
        move |()| {
            navigator.save();
            redraw.force_update();
            listen(&window(), &["storage"], move |_| redraw.force_update())
        }
    });
    let workspace = playground.navigator.workspace();
    let item = |draft: Buffer| {
        let is_current = draft.is(workspace.current());
        let (source, is_refused) = (String::from(&draft.text), draft.status == SaveStatus::Refused);
        let title = title(&source);
        let kind = if draft.lesson().is_some() { "Lesson, " } else { "" };
        let when = if is_refused { "unsaved".into() } else { age(draft.changed) };
        let detail = format!("{kind}{}, {when}", count(source.lines().count(), "line"));
        let with_draft = |act: fn(&Playground, &Buffer)| {
            let (draft, redraw) = (draft.clone(), redraw.clone());
            playground.callback(move |playground, event: MouseEvent| {
                // The second click of a double click falls on the next draft.
                if event.detail() <= 1 {
                    act(playground, &draft);
                    redraw.force_update();
                }
            })
        };
        let tool = |verb: &'static str, icon: Icon, act: fn(&Playground, &Buffer)| {
            html! { <button class="button" aria-label={format!("{verb} {title}")} title={verb} onclick={with_draft(act)}>{ icon.html() }</button> }
        };
        html! {
            <div class={classes!("draft", is_refused.then_some("refused"))}>
                <MenuItem menu={MENU} title={title.clone()} {detail} {is_current} onclick={with_draft(open)} />
                if is_refused { { tool("Download", Icon::DOWNLOAD, |_, draft| download_text(FILE_NAME, &draft.text)) } }
                { tool("Delete", Icon::CLOSE, delete) }
            </div>
        }
    };
    html! { <div class="draft-list">{ for workspace.drafts().into_iter().map(item) }</div> }
}

fn open(playground: &Playground, draft: &Buffer) {
    let is_open = draft.is(playground.navigator.workspace().current());
    if !is_open {
        playground.navigator.open_draft(draft);
    }
}

fn delete(playground: &Playground, draft: &Buffer) {
    playground.navigator.change(|workspace| workspace.delete(draft));
    let draft = draft.clone();
    let restore = playground.callback(move |playground, ()| {
        playground.update(|state| state.notice = None);
        playground.navigator.change(|workspace| workspace.restore(draft.clone()));
    });
    let notice = Notice { action: Some(("Undo", restore)), ..Notice::new("Deleted the draft.") };
    playground.update(|state| state.notice = Some(notice));
}

/// Asks once more, since nothing undoes it.
#[component]
fn Forget() -> Html {
    let is_asking = use_state(|| None);
    let ask = |to: bool| {
        let is_asking = is_asking.setter();
        move |_| is_asking.set(Some(to))
    };
    let was_clicked = is_asking.is_some();
    // The button that had the focus is gone.
    let first = use_element(*is_asking, move |button| {
        if was_clicked {
            button.focus().ok();
        }
    });
    let forget = use_playground().callback(|playground, _| {
        storage::forget_everything();
        playground.navigator.forget();
        element(MENU).and_then(|menu| menu.hide_popover().ok());
        playground.notify(
            "Everything is forgotten. Links that you opened are still in the browser's history.",
        );
    });
    html! {
        <div class="forget">
            if *is_asking == Some(true) {
                <p>{ "This deletes all drafts, lesson progress and preferences, in every tab. It cannot be undone." }</p>
                <button ref={first} class="button outlined" onclick={ask(false)}>{ "Cancel" }</button>
                <button class="button outlined error" onclick={forget}>{ "Forget everything" }</button>
            } else {
                <button ref={first} class="button outlined" onclick={ask(true)}>{ "Forget everything on this device" }</button>
            }
        </div>
    }
}

/// The first function's name, else the first line.
fn title(source: &str) -> String {
    let mut lines = source.lines().map(str::trim).filter(|line| !line.is_empty());
    let header = lines.clone().find(|line| line.contains("define ") && line.contains('@'));
    let name = header.and_then(|line| line[line.find('@')?..].split('(').next());
    name.or(lines.next()).unwrap_or("Empty").chars().take(40).collect()
}

fn age(changed: u64) -> String {
    let minutes = (Date::now() as u64).saturating_sub(changed) / 60_000;
    let mut units = [(24 * 60, "day"), (60, "hour"), (1, "minute")].into_iter();
    let unit = units.find(|&(length, _)| minutes >= length);
    unit.map_or("just now".into(), |(length, name)| count(minutes / length, name) + " ago")
}
