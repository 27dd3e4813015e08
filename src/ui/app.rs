//! The root: joins the editors, the worker and the address, and lays out the page.

use std::rc::Rc;

use gloo_events::EventListener;
use yew::prelude::*;

use super::editors::{Editors, Happening};
use super::engine::{Answer, Client, use_answer_from};
use super::files::{DropTarget, too_large};
use super::header::Header;
use super::lessons::OpenLesson;
use super::navigation::Navigator;
use super::panels::Dock;
use super::panes::Panes;
use super::playground::{Cursor, Playground};
use super::route::Route;
use super::stages::StageBar;
use super::state::{Notice, State};
use super::verdict::Verdict;
use super::widgets::{Axis, NoticeBar, Splitter};
use crate::api::MAX_PAGE_BYTES;
use crate::api::page::{Check, View};

#[component]
pub fn App() -> Html {
    let state = use_reducer_eq(State::default);
    let editors = Editors::clone(&use_memo((), |()| Editors::new(MAX_PAGE_BYTES)));
    let client = use_memo((), |()| Client::new(editors.clone()));
    let navigator = use_memo((), |()| Navigator::new(editors.clone(), state.dispatcher()));

    use_effect_with((), {
        let navigator = navigator.clone();
        move |()| {
            navigator.go(Route::current());
            let moved = move |_: &Event| navigator.go(Route::current());
            let listener = EventListener::new(&super::window(), "popstate", moved);
            move || drop(listener)
        }
    });
    let has_text = state.edition > 0;
    use_effect_with((state.route.clone(), state.edition), {
        let navigator = navigator.clone();
        move |(route, _)| {
            if has_text {
                navigator.record(route);
            }
        }
    });

    // The view is asked for first, since it needs only the functions in sight.
    let show = has_text.then(|| state.show.clone());
    let shown = use_answer_from(client.clone(), state.version.clone(), show);
    let checked = use_answer_from(client.clone(), state.version.clone(), has_text.then_some(Check));
    let (view, view_is_stale) = use_last_good_view(shown.clone(), state.edition);
    use_effect_with(Rc::as_ptr(&view), {
        let (state, editors, view) = (state.dispatcher(), editors.clone(), view.clone());
        move |_| {
            editors.show(&view);
            editors.listen(move |happening, pane, at| {
                let cursor = Cursor::new(&view, pane, at);
                state.dispatch(Box::new(move |state| record(state, happening, cursor)));
            });
        }
    });
    let is_busy = !has_text || shown.is_pending || checked.is_pending;
    let checked = match checked.failure.clone().or(shown.failure) {
        // Findings about an older text would mislead.
        failure @ Some(_) => Answer { failure, ..Answer::default() },
        None => checked,
    };
    let embed = state.route.embed;
    let dock_height = state.route.panel.height();
    let playground =
        Playground { state, editors, client, navigator, checked, view, view_is_stale, is_busy };
    html! {
        <ContextProvider<Playground> context={playground}>
            <div class={classes!("app", embed.then_some("embed"))}>
                <Header />
                <main>
                    <OpenLesson />
                    <div class="workbench">
                        <Verdict />
                        <NoticeBar />
                        <StageBar />
                        <Panes />
                        <Splitter axis={Axis::Rows} property="--dock" label="Height of the panels" initial={dock_height} />
                        <Dock />
                    </div>
                    <DropTarget />
                </main>
            </div>
        </ContextProvider<Playground>>
    }
}

fn record(state: &mut State, happening: Happening, cursor: Cursor) {
    match happening {
        Happening::Moved => state.cursor = Some(cursor),
        Happening::Strayed => state.show.focus = cursor.spot.source.from,
        Happening::Refused => state.notice = Some(Notice { text: too_large(), action: None }),
        Happening::Edited => state.edited(Some(cursor)),
        Happening::Replaced => state.replaced(),
    }
}

/// The newest view, except that the last good one stays while the function being edited does not
/// parse; and whether it is stale.
#[hook]
fn use_last_good_view(shown: Answer<View>, edition: u32) -> (Rc<View>, bool) {
    let kept = use_mut_ref(|| (Rc::<View>::default(), edition));
    let (view, kept_edition) = &mut *kept.borrow_mut();
    if let Some(new) = shown.current() {
        // In a text that was just pasted, one bad function must not hide the others.
        let is_better_than_nothing = edition != *kept_edition && !new.rows.is_empty();
        if !new.broken || is_better_than_nothing {
            (*view, *kept_edition) = (new.clone(), edition);
        }
    }
    (view.clone(), !shown.current().is_some_and(|new| Rc::ptr_eq(new, view)))
}
