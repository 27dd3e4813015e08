//! The bar that shows the latest notice. It takes its room from the panel, so it covers nothing
//! and moves nothing.

use yew::prelude::*;

use super::dom::focus_soon;
use super::playground::{use_playground, use_selected};
use super::widgets::{Icon, prose};

#[component]
pub fn NoticeBar() -> Html {
    let notice = use_selected(|state| state.notice.clone());
    let dismiss = use_playground().callback(|playground, _| {
        playground.update(|state| state.notice = None);
        focus_soon(".dock [aria-selected=true]");
    });
    html! {
        <div class="notices" aria-live="polite">
            if let Some(notice) = &notice {
                <div class="notice">
                    <span>{ prose(&notice.text) }</span>
                    if let Some((label, action)) = &notice.action {
                        <button class="button outlined" onclick={action.reform(|_| ())}>{ *label }</button>
                    }
                    <button class="button" aria-label="Dismiss" onclick={dismiss}>{ Icon::CLOSE.html() }</button>
                </div>
            }
        </div>
    }
}
