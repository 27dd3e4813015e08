//! The function picker.

use yew::prelude::*;

use crate::api::{FunctionSummary, Verdict};
use crate::ui::dom::element;
use crate::ui::playground::{Playground, use_playground, use_selected};
use crate::ui::state::State;
use crate::ui::widgets::{Menu, MenuItem, count, input_value, use_is_open, verdict_icon};

const MENU: &str = "functions";
const MAX_LISTED: usize = 50;
/// With no more functions than this, a filter would only be in the way.
const FEW: usize = 8;

#[derive(Clone, PartialEq)]
struct Listed {
    /// Among the functions of the module.
    index: usize,
    title: String,
    detail: String,
    verdict: Option<Verdict>,
    is_current: bool,
}

/// The first functions whose names hold `filter`, and how many more there are.
fn matches(state: &State, filter: &str) -> (Vec<Listed>, usize) {
    let Some(checked) = &state.checked.reply else { return Default::default() };
    let (filter, current) = (filter.trim().trim_start_matches('@'), state.function());
    let wanted = filter.to_ascii_lowercase();
    let all = checked.functions.iter().enumerate();
    let mut matches = Vec::from_iter(all.filter(|(_, function)| {
        wanted.is_empty() || function.name.to_ascii_lowercase().contains(&wanted)
    }));
    // The very name comes first, for Enter, and a list that is cut short must not hide a fault.
    let more = matches.len().saturating_sub(MAX_LISTED);
    matches.sort_by_cached_key(|(_, function)| match function.verdict {
        _ if function.name == filter => 0_u32,
        Some(Verdict::Wrong) if more > 0 => 1,
        Some(Verdict::Unsure) if more > 0 => 2,
        _ => 3,
    });
    let listed = matches.into_iter().take(MAX_LISTED).map(|(index, function)| {
        let (title, is_current) = (format!("@{}", function.name), Some(function) == current);
        // The modules of a program may each have a function of one name.
        let module = function.module.as_ref().map_or(String::new(), |name| format!("{name} · "));
        Listed {
            index,
            title,
            detail: module + &describe(function),
            verdict: function.verdict,
            is_current,
        }
    });
    (listed.collect(), more)
}

#[component]
pub fn FunctionPicker() -> Html {
    let current = use_selected(|state| state.function().map(|it| format!("@{}", it.name)));
    html! { if let Some(current) = current { <FunctionMenu {current} /> } }
}

#[derive(PartialEq, Properties)]
struct FunctionMenuProps {
    current: AttrValue,
}

#[component]
fn FunctionMenu(FunctionMenuProps { current }: &FunctionMenuProps) -> Html {
    let playground = use_playground();
    let filter = use_state_eq(String::new);
    let clear = filter.setter();
    let is_open = use_is_open(MENU);
    use_effect_with(is_open, move |&is_open| {
        if !is_open {
            clear.set(String::new());
        }
    });
    let has_filter = use_selected(|state| state.functions().len() > FEW);
    let (value, wanted) = (String::clone(&filter), String::clone(&filter));
    let (listed, more) = use_selected(move |state| matches(state, &wanted));
    let item = |Listed { index, title, detail, verdict, is_current }| {
        let onclick = playground.callback(move |playground, _| choose(playground, index));
        let mark = verdict.map(verdict_icon).unwrap_or_default();
        html! { <MenuItem menu={MENU} {title} {detail} {mark} {is_current} autofocus={is_current && !has_filter} {onclick} /> }
    };
    html! {
        <Menu id={MENU} label="Function" value={current}>
            if has_filter {
                <input type="search" autofocus=true aria-label="Filter functions" placeholder="Filter by name" {value}
                    oninput={move |event: InputEvent| filter.set(input_value(event))} onkeydown={playground.callback(choose_first)} />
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

/// It goes by the input, since the list may not have caught up with the last keys yet.
fn choose_first(playground: &Playground, event: KeyboardEvent) {
    if event.key() != "Enter" {
        return;
    }
    // The key must not go on to whatever gets the focus back.
    event.prevent_default();
    if let Some(first) = matches(&playground.state(), &input_value(event)).0.first() {
        element(MENU).and_then(|menu| menu.hide_popover().ok());
        choose(playground, first.index);
    }
}

fn choose(playground: &Playground, index: usize) {
    playground.state().functions().get(index).inspect(|it| playground.show_function(it));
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
