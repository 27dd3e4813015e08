//! The root: joins the editors, the worker and the address, and lays out the page.

use yew::prelude::*;

use super::cursor::Cursor;
use super::display::use_display;
use super::dom::{listen, window};
use super::editors::{EditorEvent, Pane};
use super::files::{DropTarget, too_large};
use super::header::Header;
use super::lessons::OpenLesson;
use super::panels::Dock;
use super::panes::Panes;
use super::playground::{Playground, use_playground, use_selected};
use super::requests::{Worker, use_answer};
use super::share::use_saving;
use super::state::State;
use super::timeline::Timeline;
use super::verdict::Verdict;
use super::widgets::use_lasting;
use crate::api::page::Check;

const DIM_AFTER_MS: u32 = 150;

#[component]
pub fn App() -> Html {
    let context = Playground::clone(&use_memo((), |()| Playground::new()));
    html! { <ContextProvider<Playground> {context}><Page /></ContextProvider<Playground>> }
}

/// It is rendered for each edit and each result. Its children are not: they select what they show.
#[component]
fn Page() -> Html {
    let playground = use_playground();
    let (has_text, embed, show) =
        use_selected(|state| (state.edition > 0, state.route.embed, state.show.clone()));
    use_effect_with(playground.clone(), |playground| {
        let (listening, navigator) = (playground.clone(), playground.navigator.clone());
        playground.editors.listen(move |event, pane, at| record(&listening, event, pane, at));
        navigator.follow_history();
        listen(&window(), &["popstate"], move |_| navigator.follow_history())
    });
    use_saving();
    let display = use_display();

    // The view is asked for first, since it needs only the functions in sight.
    let shown = use_answer(Worker::Shared, has_text.then_some(show));
    let checked = use_answer(Worker::Shared, has_text.then_some(Check));
    // Not in an effect. Yew renders parents first, so no child sees an old result as current.
    playground.update(|state| state.receive(shown, checked));
    let state = playground.state();
    use_effect_with(state.view.clone(), move |view| playground.editors.show(view));
    let is_dimmed = use_lasting(state.view_is_stale, DIM_AFTER_MS);
    html! {
        <div id="app" class={classes!("app", embed.then_some("embed"), display)}>
            <Header />
            <main>
                <OpenLesson />
                <div class="workbench">
                    <Timeline />
                    <Verdict />
                    <Panes {is_dimmed} />
                    <Dock />
                </div>
                <DropTarget />
            </main>
        </div>
    }
}

fn record(playground: &Playground, event: EditorEvent, pane: Pane, at: u32) {
    let set_cursor = || playground.set_cursor(Cursor::new(&playground.state().view, pane, at));
    match event {
        EditorEvent::Moved => set_cursor(),
        EditorEvent::Scrolled => playground.update(|state| state.scrolled(at)),
        EditorEvent::Refused => playground.notify(too_large()),
        EditorEvent::Pasted => playground.offer_undo("What you pasted has replaced the text."),
        EditorEvent::Replaced => {
            playground.update(State::replaced);
            playground.navigator.replaced();
        }
        EditorEvent::Edited => {
            set_cursor();
            playground.update(State::edited);
            playground.navigator.edited();
        }
    }
}
