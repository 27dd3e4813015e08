//! Has the picture drawn for its room, and plays the move of a collection.

use gloo_timers::callback::Timeout;
use web_sys::Element;
use yew::prelude::*;

use crate::api::page::{DrawHeap, MOVE_MS, Picture};
use crate::ui::dom::prefers;
use crate::ui::playground::use_selected;
use crate::ui::requests::{Worker, use_answer};
use crate::ui::state::State;
use crate::ui::widgets::use_size;

/// What is scrolled to stays this far from the edge.
const MARGIN: i32 = 48;

#[derive(PartialEq, Properties)]
pub struct FittedPictureProps {
    pub picture: Picture,
    /// The number of the step, if the collector ran in it.
    pub collection: Option<u64>,
    /// Is told whether the drawing lags behind `picture`.
    pub onbusy: Callback<bool>,
}

#[component]
pub fn FittedPicture(
    FittedPictureProps { picture, collection, onbusy }: &FittedPictureProps,
) -> Html {
    let frame = use_node_ref();
    let (room, scale) = (use_size(frame.clone()), use_selected(State::scale));
    let has_moved = use_memo(*collection, |_| std::cell::Cell::new(false));
    let may_move = !prefers("reduced-motion: reduce");
    let moves = collection.is_some() && may_move && !has_moved.get();
    let request = room.map(|room| DrawHeap { picture: picture.clone(), room, scale, moves });
    let answer = use_answer(Worker::Shared, request);
    let (onbusy, redraw) = (onbusy.clone(), use_force_update());
    let is_busy = room.is_none() || answer.is_pending;
    use_effect_with(is_busy, move |&is_busy| onbusy.emit(is_busy));
    use_effect_with((frame.clone(), answer), move |(frame, answer)| {
        let drawn = frame.cast::<Element>().zip(answer.current()).map(|(frame, drawing)| {
            frame.set_inner_html(&drawing.markup);
            let y = drawing.focus as i32;
            let lowest = (y + MARGIN - frame.client_height()).max(0);
            frame.set_scroll_top(frame.scroll_top().min(y - MARGIN).max(lowest));
        });
        let rest = move || {
            has_moved.set(true);
            redraw.force_update();
        };
        let timer = drawn.filter(|()| moves).map(|()| Timeout::new(MOVE_MS, rest));
        move || drop(timer)
    });
    html! { <div class="run-stage" ref={frame} tabindex="0" role="group" aria-label="Frames and heap" /> }
}
