//! Has a graph laid out, by the worker that www/graph/layouts.ts starts.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::drawing;
use crate::api::page::inspect::{Boxes, Graph, Layout};
use crate::api::page::{decode, encode};

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    /// Gives a function that withdraws the request.
    #[wasm_bindgen(js_name = layOut)]
    fn lay_out(boxes: JsValue, done: JsValue) -> js_sys::Function;
}

/// A graph with a layout that is its own.
#[derive(Clone)]
pub struct Picture {
    pub graph: Rc<Graph>,
    pub layout: Rc<Layout>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.graph, &other.graph) && Rc::ptr_eq(&self.layout, &other.layout)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Working,
    Done,
    Failed,
}

/// The latest picture, which is of an older graph until the layout of `graph` is done.
#[hook]
pub fn use_picture(graph: Rc<Graph>, across: Option<bool>) -> (Option<Picture>, Progress) {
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
    let picture = use_mut_ref(|| None);
    let progress = match answered.as_ref().filter(|(asked, _)| *asked == boxes) {
        Some((_, layout)) => {
            picture.replace(layout.clone().map(|layout| Picture { graph, layout }));
            if layout.is_some() { Progress::Done } else { Progress::Failed }
        }
        None => Progress::Working,
    };
    (picture.borrow().clone(), progress)
}
