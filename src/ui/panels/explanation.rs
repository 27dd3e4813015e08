//! What a diagnostic's code means, with a wrong and a right example.

use yew::prelude::*;

use crate::api::page::ExplainCode;
use crate::ui::playground::use_playground;
use crate::ui::requests::{Worker, use_answer};
use crate::ui::widgets::{Icon, prose, use_element};

#[derive(PartialEq, Properties)]
pub struct ExplanationProps {
    pub code: String,
}

#[component]
pub fn Explanation(ExplanationProps { code }: &ExplanationProps) -> Html {
    let playground = use_playground();
    let answer = use_answer(Worker::Shared, Some(ExplainCode(code.clone())));
    let node = use_element(answer.reply.is_some(), |element| element.scroll_into_view());
    let Some(Some(explanation)) = answer.reply.as_deref() else { return Html::default() };
    let example = |class: &'static str, icon: Icon, title: &'static str, text: &str| {
        let module = text.to_owned();
        let onclick = playground.callback(move |playground, _| {
            playground.replace_text(module.as_str(), "The example has replaced your text.");
        });
        html! {
            <figure>
                <figcaption>
                    <strong {class}>{ icon.html() }{ title }</strong>
                    <button class="button" aria-label={format!("Try it: {title}")} {onclick}>{ "Try it" }</button>
                </figcaption>
                <pre tabindex="0">{ text.trim_end() }</pre>
            </figure>
        }
    };
    html! {
        <div class="explanation" ref={node}>
            <p><strong>{ prose(&explanation.title) }</strong></p>
            for paragraph in &explanation.paragraphs { <p>{ prose(paragraph) }</p> }
            <div class="examples">
                { example("error", Icon::ERROR, "Wrong", &explanation.wrong) }
                { example("clean", Icon::CLEAN, "Right", &explanation.right) }
            </div>
        </div>
    }
}
