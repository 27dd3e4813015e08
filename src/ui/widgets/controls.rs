//! Switches, choices and progress.

use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::hooks::use_element;
use super::text::prose;
use crate::api::page::Progress;

/// What the input in which `event` happened holds.
pub fn input_value<E: TargetCast>(event: E) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

#[derive(PartialEq, Properties)]
pub struct SwitchProps {
    #[prop_or_default]
    pub id: Option<AttrValue>,
    pub label: AttrValue,
    /// A line under the label. IR stands in backticks.
    #[prop_or_default]
    pub detail: Option<AttrValue>,
    pub checked: bool,
    pub onchange: Callback<bool>,
}

#[component]
pub fn Switch(props: &SwitchProps) -> Html {
    let is_on = |event: Event| event.target_unchecked_into::<HtmlInputElement>().checked();
    html! {
        <label class="field">
            <span>
                { &props.label }
                if let Some(detail) = &props.detail { <small>{ prose(detail) }</small> }
            </span>
            <input id={props.id.clone()} class="switch" type="checkbox" checked={props.checked} onchange={props.onchange.reform(is_on)} />
        </label>
    }
}

/// One of a few options, side by side. `label` groups the buttons, so it must be unique on the page.
pub fn radio_group<T: Copy + PartialEq + 'static>(
    label: &'static str,
    options: &[(T, &str)],
    chosen: T,
    onchange: Callback<T>,
) -> Html {
    html! {
        <div class="choice" role="radiogroup" aria-label={label}>
            for &(option, name) in options {
                <label>
                    <input type="radio" name={label} checked={option == chosen} onchange={onchange.reform(move |_| option)} />
                    { name }
                </label>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub disabled: bool,
    /// An index into the options, which are the children.
    pub chosen: Option<usize>,
    pub onchange: Callback<usize>,
    pub children: Html,
}

#[component]
pub fn Select(SelectProps { label, disabled, chosen, onchange, children }: &SelectProps) -> Html {
    // An option's `selected` attribute counts only until the user has chosen.
    let index = chosen.map_or(-1, |index| index as i32);
    let select = use_element((index, children.clone()), move |select| {
        select.unchecked_into::<HtmlSelectElement>().set_selected_index(index);
    });
    let onchange = onchange.reform(|event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize
    });
    html! { <select ref={select} aria-label={label.clone()} disabled={*disabled} {onchange}>{ children }</select> }
}

/// Fades in only if the work lasts long enough to be noticed.
pub fn progress_bar(
    label: &'static str,
    progress: Option<Progress>,
    cancel: Callback<MouseEvent>,
) -> Html {
    html! {
        <div class="progress">
            if let Some(Progress { done, total }) = progress {
                <progress aria-label={label} max={total.to_string()} value={done.to_string()} />
            } else {
                <progress key="indeterminate" aria-label={label} />
            }
            <button class="button outlined" onclick={cancel}>{ "Cancel" }</button>
        </div>
    }
}
