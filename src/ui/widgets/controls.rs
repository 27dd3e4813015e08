//! Switches, choices, progress and notices.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Icon, prose};
use crate::api::page::Progress;
use crate::ui::playground::use_playground;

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

#[derive(PartialEq, Properties)]
pub struct ChoiceProps<T: PartialEq> {
    /// Also groups the radio buttons, so it must be unique on the page.
    pub label: &'static str,
    pub options: Vec<(T, &'static str)>,
    pub chosen: T,
    pub onchange: Callback<T>,
}

/// One of a few options, side by side.
#[component]
pub fn Choice<T: Copy + PartialEq + 'static>(props: &ChoiceProps<T>) -> Html {
    html! {
        <div class="choice" role="radiogroup" aria-label={props.label}>
            for &(option, name) in &props.options {
                <label>
                    <input type="radio" name={props.label} checked={option == props.chosen} onchange={props.onchange.reform(move |_| option)} />
                    { name }
                </label>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ProgressBarProps {
    pub label: AttrValue,
    pub progress: Option<Progress>,
    pub cancel: Callback<MouseEvent>,
}

/// Fades in only if the work lasts long enough to be noticed.
#[component]
pub fn ProgressBar(props: &ProgressBarProps) -> Html {
    html! {
        <div class="progress">
            if let Some(Progress { done, total }) = props.progress {
                <progress aria-label={&props.label} max={total.to_string()} value={done.to_string()} />
            } else {
                <progress key="indeterminate" aria-label={&props.label} />
            }
            <button class="button outlined" onclick={&props.cancel}>{ "Cancel" }</button>
        </div>
    }
}

#[component]
pub fn NoticeBar() -> Html {
    let playground = use_playground();
    let dismiss =
        playground.callback(|playground, _| playground.update(|state| state.notice = None));
    html! {
        <div class="notices" aria-live="polite">
            if let Some(notice) = &playground.state.notice {
                <div class="notice">
                    <span>{ prose(&notice.text) }</span>
                    if let Some((label, action)) = &notice.action {
                        <button class="button outlined" onclick={action.reform(|_| ())}>{ *label }</button>
                    }
                    <button class="button" aria-label="Dismiss" onclick={dismiss}>{ Icon::Close.html() }</button>
                </div>
            }
        </div>
    }
}
