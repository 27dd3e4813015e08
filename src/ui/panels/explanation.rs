//! What a diagnostic's code means, with a wrong and a right example.

use web_sys::Element;
use yew::prelude::*;

use crate::api::page::ExplainCode;
use crate::ui::engine::use_answer;
use crate::ui::playground::use_playground;
use crate::ui::widgets::{Icon, prose};

#[derive(PartialEq, Properties)]
pub struct ExplanationProps {
    pub code: String,
}

#[component]
pub fn Explanation(ExplanationProps { code }: &ExplanationProps) -> Html {
    let playground = use_playground();
    let answer = use_answer(Some(ExplainCode(code.clone())));
    let node = use_node_ref();
    use_effect_with((node.clone(), answer.reply.is_some()), |(node, _)| {
        node.cast::<Element>().inspect(|element| element.scroll_into_view());
    });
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
                { example("error", Icon::Error, "Wrong", &explanation.wrong) }
                { example("clean", Icon::Clean, "Right", &explanation.right) }
            </div>
        </div>
    }
}
