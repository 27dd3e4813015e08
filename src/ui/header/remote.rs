//! The presenting view's keys, and its few buttons, which show only when they are pointed at.

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use strum::VariantArray;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::ui::display::display_fields;
use crate::ui::documents::display::{Display, PRESENTING_SIZE, Parts};
use crate::ui::documents::route::Panel;
use crate::ui::dom::{document, element};
use crate::ui::editors::Reveal;
use crate::ui::panels::step_to_problem;
use crate::ui::playground::{Playground, use_playground, use_selected};
use crate::ui::stages;
use crate::ui::state::State;
use crate::ui::widgets::{Icon, Menu, Select};

pub fn toggle_presenting(playground: &Playground) {
    playground.update(|state| {
        let size = Some(state.text_size()).filter(|&size| size > PRESENTING_SIZE);
        state.route.display = match state.route.display {
            Display { is_presenting: true, .. } => Display::default(),
            display => {
                Display { is_presenting: true, theme: state.preferred.theme, size, ..display }
            }
        };
    });
    // Far fewer lines fit now, or far more.
    let state = playground.state();
    let header = state.function().map(|function| function.place.start);
    let place = state.cursor.map(|cursor| cursor.spot.source.from).or(header);
    place.into_iter().for_each(|offset| playground.editors.reveal(offset, Reveal::Middle));
}

/// The rewrite has no stages to show of a function that it leaves alone.
fn has_only_problems(state: &State) -> bool {
    let has_problems = state.checked.current().is_some_and(|it| !it.diagnostics.is_empty());
    has_problems
        && state.show.stage.is_none()
        && state.function().is_some_and(|it| it.left_alone.is_some())
}

/// One press of a clicker: reveals the answers, else steps through what is on the screen.
fn step(playground: &Playground, forward: bool) {
    let state = playground.state();
    let parts = state.route.parts().unwrap_or(Parts::ALL);
    let panel = Some(state.route.panel).filter(|_| parts.panel);
    if forward && state.route.display.hides_answers {
        playground.update(|state| state.route.display.hides_answers = false);
    } else if panel == Some(Panel::Run) && (state.show.stage.is_none() || !parts.after) {
        element(if forward { "step-forward" } else { "step-back" }).inspect(|it| it.click());
    } else if panel == Some(Panel::Problems) && !parts.after {
        step_to_problem(playground, forward);
    } else if panel.is_none() && has_only_problems(&state) {
        let parts = Some(Parts { before: true, after: false, panel: true });
        playground.update(|state| state.route.display.parts = parts);
        step_to_problem(playground, forward);
    } else {
        if panel.is_none() && !parts.after {
            playground
                .update(|state| state.route.display.parts = Some(Parts { after: true, ..parts }));
        }
        stages::step(playground, forward);
    }
}

fn pressed(playground: &Playground, event: &Event) {
    let Some(key) = event.dyn_ref().map(KeyboardEvent::key) else { return };
    let is_taken = || matches!(document().query_selector(":popover-open, .cm-search"), Ok(Some(_)));
    match key.as_str() {
        "PageDown" | "PageUp" => step(playground, key == "PageDown"),
        "Escape" if !is_taken() && !playground.state().route.embed => toggle_presenting(playground),
        _ => return,
    }
    event.prevent_default();
    event.stop_propagation();
}

#[derive(PartialEq, Properties)]
pub struct RemoteProps {
    pub children: Html,
}

#[component]
pub fn Remote(RemoteProps { children }: &RemoteProps) -> Html {
    let playground = use_playground();
    let (route, size) = use_selected(|state| (state.route.clone(), state.text_size()));
    use_effect_with(playground.clone(), |playground| {
        // Before the editors, which would take these keys for themselves.
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let playground = playground.clone();
        let handle = move |event: &Event| pressed(&playground, event);
        let listener = EventListener::new_with_options(&document(), "keydown", options, handle);
        move || drop(listener)
    });
    let button = |label: &'static str, icon: Icon, act: fn(&Playground)| {
        let onclick = playground.callback(move |playground, _| act(playground));
        html! { <button class="button" aria-label={label} title={label} {onclick}>{ icon.html() }</button> }
    };
    let open = playground.callback(|it, index: usize| it.open_panel(Panel::VARIANTS[index]));
    let change = playground.updater(|state, display| state.route.display = display);
    html! {
        <header class="remote tools" data-testid="remote">
            <h1>{ "Statepoint Playground" }</h1>
            { button("Back (PageUp)", Icon::STEP_BACK, |it| step(it, false)) }
            { button("Onward (PageDown)", Icon::STEP_FORWARD, |it| step(it, true)) }
            <Menu id="view" label="View" icon={Icon::APPEARANCE}>
                <label class="field">
                    { "Panel" }
                    <Select chosen={route.panel as usize} onchange={open}>
                        for panel in Panel::VARIANTS { <option>{ panel.title() }</option> }
                    </Select>
                </label>
                { display_fields("Theme", route.display, size, change) }
            </Menu>
            { children.clone() }
            if !route.embed { { button("Stop presenting (Esc)", Icon::CLOSE, toggle_presenting) } }
        </header>
    }
}
