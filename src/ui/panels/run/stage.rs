//! Fits the picture to its room, and plays the move of a collection.

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use js_sys::Date;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::drawing::Drawing;
use super::geometry::Geometry;
use crate::api::page::Picture;
use crate::ui::window;

const MOVE_MS: f64 = 900.0;
const FRAME_MS: u32 = 16;
/// What is scrolled to stays this far from the edge.
const MARGIN: i32 = 48;

#[wasm_bindgen]
extern "C" {
    type MediaQuery;
    #[wasm_bindgen(js_name = matchMedia)]
    fn match_media(query: &str) -> MediaQuery;
    #[wasm_bindgen(method, getter)]
    fn matches(this: &MediaQuery) -> bool;
}

#[derive(PartialEq, Properties)]
pub struct StageProps {
    pub picture: Picture,
    pub step: u64,
    pub collected: bool,
}

#[component]
pub fn Stage(StageProps { picture, step, collected }: &StageProps) -> Html {
    let stage = use_node_ref();
    let geometry = Geometry::new(use_width(stage.clone()).into(), picture);
    let drawing = Drawing { picture, geometry, progress: use_progress(collected.then_some(*step)) };
    use_effect_with((stage.clone(), *step, drawing.focus() as i32), |(stage, _, y)| {
        if let Some(stage) = stage.cast::<Element>() {
            let lowest = (y + MARGIN - stage.client_height()).max(0);
            stage.set_scroll_top(stage.scroll_top().min(y - MARGIN).max(lowest));
        }
    });
    html! {
        <div class="run-stage" ref={stage} tabindex="0" role="group" aria-label="Frames and heap">{ drawing.html() }</div>
    }
}

#[hook]
fn use_width(element: NodeRef) -> i32 {
    let width = use_state_eq(|| 0);
    use_effect_with(element, {
        let width = width.clone();
        move |element| {
            let element = element.clone();
            let measure = move || {
                width.set(element.cast::<Element>().map_or(0, |found| found.client_width()))
            };
            measure();
            let listener = EventListener::new(&window(), "resize", move |_| measure());
            move || drop(listener)
        }
    });
    *width
}

/// Eases from 0 to 1 whenever `collection`, the number of a step, is a new one. Else it is 1.
#[hook]
fn use_progress(collection: Option<u64>) -> f64 {
    let collection =
        collection.filter(|_| !match_media("(prefers-reduced-motion: reduce)").matches());
    let start = *use_memo(collection, |_| Date::now());
    let time = if collection.is_some() { ((Date::now() - start) / MOVE_MS).min(1.0) } else { 1.0 };
    let redraw = use_force_update();
    use_effect_with(time < 1.0, |&is_moving| {
        let timer = is_moving.then(|| Interval::new(FRAME_MS, move || redraw.force_update()));
        move || drop(timer)
    });
    time * time * (3.0 - 2.0 * time)
}
