//! The bar that shows the latest notice.

use yew::prelude::*;

use super::playground::{use_playground, use_selected};
use super::widgets::{Icon, prose};

#[component]
pub fn NoticeBar() -> Html {
    let notice = use_selected(|state| state.notice.clone());
    let dismiss = use_playground().updater(|state, _| state.notice = None);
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
