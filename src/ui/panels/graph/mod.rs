//! The control-flow graph of the function in view.

mod camera;
mod canvas;
mod drawing;
mod gestures;
mod layout;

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
    // The pointer stays chosen while the cursor is on something else.
    let pointer = use_mut_ref(|| None);
    let asked = use_selected(|state| (state.target(), state.show.stage, state.version.clone()));
    let request = use_memo(asked, |&(target, stage, _)| Draw {
        target,
        stage,
        pointer: pointer.borrow().clone(),
    });
    let answer = use_answer(Worker::Shared, Some(Draw::clone(&request)));
    let graph = use_memo(answer.clone(), |answer| {
        Some(Rc::new(Result::as_ref(answer.reply.as_ref()?).ok()?.clone()))
    });
    if let Some(graph) = &*graph {
        pointer.borrow_mut().clone_from(&graph.pointer);
    }
    // The places in an answer about an older text would lead astray.
    let is_current = answer.current().is_some();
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
                    <p>{ linked(&graph.caption, &follow) }</p>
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
