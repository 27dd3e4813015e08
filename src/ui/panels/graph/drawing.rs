//! Has the engine draw a graph, and puts that drawing on the page.

use std::cell::RefCell;
use std::rc::Rc;

use by_address::ByAddress;
use web_sys::Element;
use yew::prelude::*;

use crate::api::page::inspect::Graph;
use crate::api::page::{DrawGraph, GraphDrawing};
use crate::ui::engine::Client;
use crate::ui::playground::{use_playground, use_selected};
use crate::ui::requests::use_answer_from;

#[derive(Clone)]
pub struct DrawnGraph {
    pub graph: Rc<Graph>,
    pub drawing: Rc<GraphDrawing>,
}

/// The graph that was drawn last, and whether that of `graph` is still awaited.
#[hook]
pub fn use_drawing(graph: Rc<Graph>, across: Option<bool>) -> (Option<DrawnGraph>, bool) {
    let editors = use_playground().editors;
    // A worker of its own, since a large layout takes long.
    let client = use_memo((), |()| Client::new(editors));
    let hides_answers = use_selected(|state| state.route.display.hides_answers);
    // The page marks the current block, so that moving the cursor draws nothing anew.
    let mut plain = Graph::clone(&graph);
    plain.nodes.iter_mut().for_each(|node| node.is_current = false);
    let request = across.map(|across| DrawGraph { graph: plain, across, hides_answers });
    let answer = use_answer_from(client, request);
    let drawing = use_memo(answer.reply.clone().map(ByAddress), |reply| {
        reply.as_ref().and_then(|reply| Option::clone(reply)).map(Rc::new)
    });
    let last = use_memo((), |()| RefCell::new(None));
    let is_busy = across.is_none() || answer.is_pending;
    if !is_busy {
        let drawing = Option::clone(&drawing).filter(|_| answer.failure.is_none());
        last.replace(drawing.map(|drawing| DrawnGraph { graph, drawing }));
    }
    (last.borrow().clone(), is_busy)
}

#[derive(PartialEq, Properties)]
pub struct BlocksProps {
    pub drawing: ByAddress<Rc<GraphDrawing>>,
    pub current: Option<usize>,
}

#[component]
pub fn Blocks(BlocksProps { drawing, current }: &BlocksProps) -> Html {
    let host = use_node_ref();
    let shown = use_mut_ref(String::new);
    use_effect_with((host.clone(), drawing.clone(), *current), move |(host, drawing, current)| {
        let Some(host) = host.cast::<Element>() else { return };
        // Otherwise a block would lose the focus.
        if shown.replace(drawing.markup.clone()) != drawing.markup {
            host.set_inner_html(&drawing.markup);
        }
        let find = |selector: &str| host.query_selector(selector).ok().flatten();
        let mark = |block: Element, tab_index, is_current: bool| {
            block.set_attribute("tabindex", tab_index).ok();
            block.set_attribute("aria-current", if is_current { "true" } else { "false" }).ok();
        };
        find("[tabindex='0']").into_iter().for_each(|old| mark(old, "-1", false));
        let block = find(&format!("[data-block='{}']", current.unwrap_or(0)));
        block.into_iter().for_each(|block| mark(block, "0", current.is_some()));
    });
    html! { <g ref={host} /> }
}
