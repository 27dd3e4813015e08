//! Hooks that know nothing of the page's state.

use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::api::page::{Size, decode};

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    /// Gives a function that stops watching.
    #[wasm_bindgen(js_name = watchSize)]
    fn watch_size(element: &Element, listener: JsValue) -> js_sys::Function;
}

/// Gives a `ref`, and runs `effect` on its element at first and whenever `cause` changes.
#[hook]
pub fn use_element<C: PartialEq + 'static, F: FnOnce(HtmlElement) + 'static>(
    cause: C,
    effect: F,
) -> NodeRef {
    let node = use_node_ref();
    use_effect_with((node.clone(), cause), |(node, _)| node.cast().map_or((), effect));
    node
}

#[hook]
pub fn use_size(element: NodeRef) -> Option<Size> {
    let size = use_state_eq(|| None);
    let setter = size.setter();
    use_effect_with(element, move |element| {
        let listener = Closure::<dyn Fn(JsValue)>::new(move |size| setter.set(Some(decode(size))));
        let stop = watch_size(&element.cast().expect("it is rendered"), listener.into_js_value());
        move || drop(stop.call0(&JsValue::NULL))
    });
    *size
}

/// Whether `condition` holds, and has for `milliseconds`, so that a short wait does not flicker.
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
