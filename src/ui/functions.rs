//! The function picker.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::playground::use_playground;
use super::widgets::{Menu, MenuItem, count};
use crate::api::FunctionSummary;

const MAX_LISTED: usize = 50;
/// With no more functions than this, a filter would only be in the way.
const FEW: usize = 8;

#[component]
pub fn FunctionPicker() -> Html {
    let playground = use_playground();
    let filter = use_state(String::new);
    let (Some(checked), Some(current)) = (&playground.checked.reply, playground.function()) else {
        return Html::default();
    };
    let has_filter = checked.functions.len() > FEW;
    let wanted = if has_filter {
        filter.trim_start_matches('@').to_ascii_lowercase()
    } else {
        String::new()
    };
    let is_match = |function: &&FunctionSummary| {
        wanted.is_empty() || function.name.to_ascii_lowercase().contains(&wanted)
    };
    let matches: Vec<_> = checked.functions.iter().filter(is_match).collect();
    let oninput = Callback::from(move |event: InputEvent| {
        filter.set(event.target_unchecked_into::<HtmlInputElement>().value());
    });
    let item = |&function: &&FunctionSummary| {
        let chosen = function.clone();
        let onclick = playground.callback(move |playground, _| playground.show_function(&chosen));
        let (title, is_current) = (format!("@{}", function.name), function == current);
        html! { <MenuItem menu="functions" {title} detail={describe(function)} {is_current} {onclick} /> }
    };
    html! {
        <Menu id="functions" label="Function" value={format!("@{}", current.name)}>
            if has_filter {
                <input type="search" autofocus=true aria-label="Filter functions" placeholder="Filter by name" {oninput} />
            }
            { matches.iter().take(MAX_LISTED).map(item).collect::<Html>() }
            if matches.is_empty() {
                <p class="aside">{ "No function has that in its name." }</p>
            } else if matches.len() > MAX_LISTED {
                <p class="aside">{ format!("{} more. Type to narrow the list.", matches.len() - MAX_LISTED) }</p>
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
