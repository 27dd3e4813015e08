//! Tidy: replaces a pasted snippet by the complete module that it was read as.

use yew::prelude::*;

use super::engine::use_command;
use super::playground::{Playground, use_playground};
use super::widgets::Icon;
use crate::api::page::Tidy;

#[component]
pub fn TidyButton() -> Html {
    let playground = use_playground();
    let tidy = use_command(|playground: &Playground, module: &Option<String>| {
        if let Some(module) = module {
            playground.replace_text(module.as_str(), "The text is now a complete module.");
        }
    });
    html! {
        if playground.checked.reply.as_ref().is_some_and(|checked| checked.can_tidy) {
            <button class="button outlined" title="Replace the text by the complete module that it was read as"
                disabled={playground.is_busy} onclick={tidy.reform(|_| Tidy)}>
                { Icon::Tidy.html() }{ "Tidy" }
            </button>
        }
    }
}
