//! The control-flow graph of the function in view.

mod camera;
mod canvas;
mod drawing;
mod gestures;

use std::rc::Rc;

use yew::prelude::*;

use crate::api::page::inspect::{Draw, Graph, Target};
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::requests::{Worker, use_answer};
use crate::ui::widgets::{Select, linked};
use canvas::Canvas;

#[component]
pub fn GraphPanel() -> Html {
    let playground = use_playground();
    let asked = use_selected(|state| (state.target(), state.show.stage, state.version.clone()));
    let request = use_memo(asked, |&(target, stage, _)| Draw {
        target,
        stage,
        pointer: playground.state().pointer.clone(),
    });
    let answer = use_answer(Worker::Shared, Some(Draw::clone(&request)));
    let graph = use_memo(answer.clone(), |answer| {
        Some(Rc::new(Result::as_ref(answer.reply.as_ref()?).ok()?.clone()))
    });
    // The places in an answer about an older text would lead astray.
    let is_current = answer.current().is_some();
    // Until a link's cursor is in place, the graph may be that of another function.
    let (is_open, is_hidden) =
        use_selected(|state| (state.opening_line.is_some(), state.route.display.hides_answers));
    let followed = graph.as_deref().filter(|_| is_current && is_open).map(|it| it.pointer.clone());
    use_effect_with((playground.clone(), followed), |(playground, followed)| {
        followed.clone().into_iter().for_each(|it| playground.update(|state| state.pointer = it));
    });
    let follow = playground.callback(move |playground, target| {
        if is_current {
            playground.follow(target);
        }
    });
    html! {
        <div class="graph" data-testid="graph" aria-busy={answer.is_pending.to_string()}>
            if answer.failure.is_some() {
                <p class="empty">{ "The engine gave no graph for this function." }</p>
            } else if let Some(Err(refusal)) = answer.reply.as_deref() {
                <p class="empty">{ linked(refusal, &follow) }</p>
            } else if let Some(graph) = &*graph {
                <div class="about">
                    { pointer_menu(graph, &follow) }
                    if !is_hidden { <p>{ linked(&graph.caption, &follow) }</p> }
                </div>
                <Canvas graph={graph.clone()} {follow} />
            }
        </div>
    }
}

fn pointer_menu(graph: &Rc<Graph>, follow: &Callback<Target>) -> Html {
    let Some(chosen) = &graph.pointer else { return Html::default() };
    let chosen = graph.pointers.iter().position(|(name, _)| name == chosen).unwrap_or(0);
    let listed = graph.clone();
    html! {
        <label>
            { "Pointer" }
            <Select {chosen} onchange={follow.reform(move |index: usize| listed.pointers[index].1)}>
                for (name, _) in &graph.pointers { <option>{ name }</option> }
            </Select>
        </label>
    }
}
