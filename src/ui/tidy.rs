//! Tidy: replaces a pasted snippet by the complete module that it was read as.

use yew::prelude::*;

use super::playground::{Playground, use_selected};
use super::requests::{Worker, use_command};
use super::widgets::Icon;
use crate::api::page::Tidy;

#[component]
pub fn TidyButton() -> Html {
    let can_tidy = use_selected(|state| state.checked.reply.as_ref().is_some_and(|it| it.can_tidy));
    let disabled = use_selected(move |state| can_tidy && state.is_busy);
    let (ask, _) =
        use_command(Worker::Shared, |playground: &Playground, module: &Result<String, String>| {
            match module {
                Ok(module) => {
                    playground.replace_text(module.as_str(), "The text is now a complete module.")
                }
                Err(why) => playground
                    .notify(format!("Not tidied, since LLVM would refuse the result: {why}.")),
            }
        });
    html! {
        if can_tidy {
            <button class="button outlined" title="Replace the text by the complete module that it was read as"
                {disabled} onclick={ask.reform(|_| Some(Tidy))}>
                { Icon::TIDY.html() }{ "Tidy" }
            </button>
        }
    }
}
