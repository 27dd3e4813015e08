//! Fits the picture to its room, and plays the move of a collection.

use gloo_timers::callback::Interval;
use js_sys::Date;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::drawing::HeapDrawing;
use super::geometry::Geometry;
use crate::api::page::Picture;
use crate::ui::widgets::use_size;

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
pub struct FittedPictureProps {
    pub picture: Picture,
    pub step: u64,
    pub collected: bool,
}

#[component]
pub fn FittedPicture(FittedPictureProps { picture, step, collected }: &FittedPictureProps) -> Html {
    let frame = use_node_ref();
    let size = use_size(frame.clone());
    let geometry = Geometry::new(size.unwrap_or_default().width, picture);
    let drawing =
        HeapDrawing { picture, geometry, progress: use_progress(collected.then_some(*step)) };
    use_effect_with((frame.clone(), *step, size, drawing.focus() as i32), |(frame, .., y)| {
        if let Some(frame) = frame.cast::<Element>() {
            let lowest = (y + MARGIN - frame.client_height()).max(0);
            frame.set_scroll_top(frame.scroll_top().min(y - MARGIN).max(lowest));
        }
    });
    html! {
        <div class="run-stage" ref={frame} tabindex="0" role="group" aria-label="Frames and heap">{ drawing.html() }</div>
    }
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
