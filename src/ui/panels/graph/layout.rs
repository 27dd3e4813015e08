//! Has a graph laid out, by the worker that www/graph/worker.ts starts.

use std::rc::Rc;

use by_address::ByAddress;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::drawing::{self, LaidOutGraph};
use crate::api::page::inspect::{Boxes, Graph, Layout};
use crate::api::page::{decode, encode};

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    /// Gives a function that withdraws the request.
    #[wasm_bindgen(js_name = layOut)]
    fn lay_out(boxes: JsValue, done: JsValue) -> js_sys::Function;
}

#[derive(Clone, Copy, PartialEq)]
pub enum LayoutStatus {
    Working,
    Done,
    Failed,
}

/// The graph that was laid out last, which is an older one until the layout of `graph` is done.
#[hook]
pub fn use_layout(graph: Rc<Graph>, across: Option<bool>) -> (Option<LaidOutGraph>, LayoutStatus) {
    let boxes = use_memo((graph.clone(), across), |(graph, across)| {
        across.map(|across| drawing::boxes(graph, across))
    });
    let answered = use_state(|| None::<(Rc<Option<Boxes>>, Option<Rc<Layout>>)>);
    use_effect_with(boxes.clone(), {
        let answered = answered.setter();
        move |boxes| {
            let asked = boxes.clone();
            let done =
                move |layout| answered.set(Some((asked, decode::<Option<_>>(layout).map(Rc::new))));
            let ask = |boxes| lay_out(encode(boxes), Closure::once_into_js(done));
            let withdraw = Option::as_ref(boxes).map(ask);
            move || drop(withdraw.map(|withdraw| withdraw.call0(&JsValue::NULL)))
        }
    });
    let laid_out = use_mut_ref(|| None);
    let status =
        match answered.as_ref().filter(|(asked, _)| *asked == boxes) {
            Some((_, layout)) => {
                laid_out.replace(layout.clone().map(|layout| LaidOutGraph {
                    graph: ByAddress(graph),
                    layout: ByAddress(layout),
                }));
                if layout.is_some() { LayoutStatus::Done } else { LayoutStatus::Failed }
            }
            None => LayoutStatus::Working,
        };
    (laid_out.borrow().clone(), status)
}
