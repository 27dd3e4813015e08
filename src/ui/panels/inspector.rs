//! Says why, about whatever the cursor is on.

use yew::prelude::*;

use crate::api::page::inspect::{Badge, Card, Fact, Inspect, Target};
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::requests::{Worker, use_answer};
use crate::ui::widgets::{hue_class, linked, use_element};

#[component]
pub fn InspectorPanel() -> Html {
    let playground = use_playground();
    let (target, stage) = use_selected(|state| (state.target(), state.show.stage));
    let answer = use_answer(Worker::Shared, Some(Inspect { target, stage }));
    let root = use_element(target, |root| {
        root.parent_element().inspect(|panel| panel.set_scroll_top(0));
    });
    let follow = playground.callback({
        let (root, is_current) = (root.clone(), answer.current().is_some());
        move |playground, target| {
            // The link is about to go, and the keyboard's place must not go with it.
            if let Some(root) = root.cast::<web_sys::HtmlElement>().filter(|_| is_current) {
                root.focus().ok();
                playground.follow(target);
            }
        }
    });
    let cards = answer.reply.as_deref().filter(|_| answer.failure.is_none());
    html! {
        <div ref={root} class="inspector" data-testid="inspector" tabindex="-1"
            aria-busy={answer.is_pending.to_string()}>
            { for cards.into_iter().flatten().map(|it| card(it, &follow)) }
            if answer.failure.is_some() {
                <p class="empty">{ "The engine gave no answer about this place." }</p>
            } else if cards.is_some_and(|cards| cards.len() < 2) {
                { introduction() }
            }
        </div>
    }
}

fn introduction() -> Html {
    html! {
        <section class="card introduction">
            <h3>{ "Ask why" }</h3>
            <p>{ "Put the cursor on a call, a pointer or an inserted line, in either pane." }</p>
            <dl>
                <dt>{ "Safepoint" }</dt>
                <dd>{ "A call during which the collector may run and move objects." }</dd>
                <dt>{ "Statepoint" }</dt>
                <dd>{ "That call, rewritten to list the GC pointers that are still needed." }</dd>
                <dt>{ "Relocate" }</dt>
                <dd>{ "A new SSA value: where one of those pointers points afterwards." }</dd>
            </dl>
        </section>
    }
}

fn card(card: &Card, follow: &Callback<Target>) -> Html {
    let fact = |Fact { term, badge: tag, text }: &Fact| {
        html! {
            <>
                <dt>{ linked(term, follow) }</dt>
                <dd>if let Some(tag) = tag { { badge(tag) }{ " " } }{ linked(text, follow) }</dd>
            </>
        }
    };
    html! {
        <section class="card">
            <h3>{ linked(&card.title, follow) }if let Some(tag) = &card.badge { { " " }{ badge(tag) } }</h3>
            for paragraph in &card.paragraphs { <p>{ linked(paragraph, follow) }</p> }
            if !card.facts.is_empty() { <dl>{ for card.facts.iter().map(fact) }</dl> }
            if card.unlisted > 0 { <p class="aside">{ format!("{} more not listed.", card.unlisted) }</p> }
        </section>
    }
}

fn badge(badge: &Badge) -> Html {
    html! { <span class={classes!("tag", hue_class(badge))}>{ &badge.text }</span> }
}
