//! A text to be copied, with its button.

use js_sys::JsString;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::deliver::copy;
use crate::ui::widgets::Icon;

#[derive(PartialEq, Properties)]
pub struct LinkFieldProps {
    pub link: AttrValue,
    pub label: &'static str,
    /// The button's label.
    pub action: &'static str,
    #[prop_or_default]
    pub copies_at_once: bool,
}

#[component]
pub fn LinkField(
    &LinkFieldProps { ref link, label, action, copies_at_once }: &LinkFieldProps,
) -> Html {
    let is_copied = use_state(|| None);
    let (text, setter) = (JsString::from(link.as_str()), is_copied.setter());
    let on_copied = Callback::from(move |is_done| setter.set(Some(is_done)));
    let copy_link = Callback::from(move |()| copy(&text, on_copied.clone()));
    let onclick = copy_link.reform(|_| ());
    let forget = is_copied.setter();
    use_effect_with(link.clone(), move |_| {
        if copies_at_once { copy_link.emit(()) } else { forget.set(None) }
    });
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <>
            <div class="field link">
                <input type="text" readonly=true aria-label={label} value={link} {onfocus} />
                <button class="button primary" {onclick}>{ action }</button>
            </div>
            <p class="remark" role="status">
                if *is_copied == Some(true) {
                    <span class="clean">{ Icon::CLEAN.html() }</span>{ "Copied to the clipboard." }
                } else if *is_copied == Some(false) {
                    <span class="note">{ Icon::NOTE.html() }</span>{ "Not copied yet. Use the button, or select the link." }
                }
            </p>
        </>
    }
}
