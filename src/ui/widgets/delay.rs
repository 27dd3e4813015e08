//! Holds back the signs of waiting, so that a quick answer neither flickers nor costs a repaint.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

/// Whether `condition` holds, and has for `milliseconds`.
#[hook]
pub fn use_lasting(condition: bool, milliseconds: u32) -> bool {
    let has_lasted = use_state_eq(|| false);
    let setter = has_lasted.setter();
    use_effect_with(condition, move |&condition| {
        setter.set(false);
        let timer = condition.then(|| Timeout::new(milliseconds, move || setter.set(true)));
        move || drop(timer)
    });
    condition && *has_lasted
}
