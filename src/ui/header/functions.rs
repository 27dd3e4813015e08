//! The function picker.

use yew::prelude::*;

use crate::api::FunctionSummary;
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::state::State;
use crate::ui::widgets::{Menu, MenuItem, count, input_value};

const MAX_LISTED: usize = 50;
/// With no more functions than this, a filter would only be in the way.
const FEW: usize = 8;

#[derive(Clone, PartialEq)]
struct Listed {
    /// Among the functions of the module.
    index: usize,
    title: String,
    detail: String,
    is_current: bool,
}

/// The first functions whose names hold `filter`, and how many more there are.
fn matches(state: &State, filter: &str) -> (Vec<Listed>, usize) {
    let (wanted, current) = (filter.trim_start_matches('@').to_ascii_lowercase(), state.function());
    let mut matches = state.functions().iter().enumerate().filter(|(_, function)| {
        wanted.is_empty() || function.name.to_ascii_lowercase().contains(&wanted)
    });
    let listed = matches.by_ref().take(MAX_LISTED).map(|(index, function)| {
        let (title, is_current) = (format!("@{}", function.name), Some(function) == current);
        Listed { index, title, detail: describe(function), is_current }
    });
    (listed.collect(), matches.count())
}

#[component]
pub fn FunctionPicker() -> Html {
    let playground = use_playground();
    let filter = use_state(String::new);
    let current = use_selected(|state| state.function().map(|it| format!("@{}", it.name)));
    let has_filter = use_selected(|state| state.functions().len() > FEW);
    let wanted = if has_filter { String::clone(&filter) } else { String::new() };
    let (listed, more) = use_selected(move |state| matches(state, &wanted));
    let Some(value) = current else { return Html::default() };
    let item = |Listed { index, title, detail, is_current }| {
        let onclick = playground.callback(move |playground, _| {
            playground.state().functions().get(index).inspect(|it| playground.show_function(it));
        });
        html! { <MenuItem menu="functions" {title} {detail} {is_current} {onclick} /> }
    };
    html! {
        <Menu id="functions" label="Function" {value}>
            if has_filter {
                <input type="search" autofocus=true aria-label="Filter functions" placeholder="Filter by name"
                    oninput={move |event: InputEvent| filter.set(input_value(event))} />
            }
            { listed.iter().cloned().map(item).collect::<Html>() }
            if listed.is_empty() {
                <p class="aside">{ "No function has that in its name." }</p>
            } else if more > 0 {
                <p class="aside">{ format!("{more} more. Type to narrow the list.") }</p>
            }
        </Menu>
    }
}

fn describe(function: &FunctionSummary) -> String {
    if function.left_alone.is_some() && function.statepoints == 0 {
        return "left alone".into();
    }
    format!(
        "{} · {}",
        count(function.statepoints, "statepoint"),
        count(function.relocates, "relocate")
    )
}
