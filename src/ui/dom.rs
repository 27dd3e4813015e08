//! The browser's window and document.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, HtmlElement};

#[wasm_bindgen]
extern "C" {
    type MediaQuery;
    #[wasm_bindgen(js_name = matchMedia)]
    fn match_media(query: &str) -> MediaQuery;
    #[wasm_bindgen(method, getter)]
    fn matches(this: &MediaQuery) -> bool;
}

/// As in `prefers("color-scheme: dark")`.
pub fn prefers(what: &str) -> bool {
    match_media(&format!("(prefers-{what})")).matches()
}

pub fn window() -> web_sys::Window {
    web_sys::window().expect("the page runs in a window")
}

pub fn document() -> web_sys::Document {
    window().document().expect("a window has a document")
}

pub fn element(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id).map(JsCast::unchecked_into)
}

/// Focuses an element once what the current event has changed is rendered.
pub fn focus_soon(selector: &'static str) {
    let focus = move || {
        let found = document().query_selector(selector).ok().flatten();
        found.and_then(|it| it.unchecked_into::<HtmlElement>().focus().ok());
    };
    Timeout::new(0, focus).forget();
}

/// Sets a property that the style sheets read. The content security policy forbids `style="…"`.
pub fn set_css_property(name: &str, value: &str) {
    if let Some(body) = document().body() {
        body.style().set_property(name, value).ok();
    }
}

/// Gives the function that stops listening, for an effect to return.
pub fn listen(
    target: &EventTarget,
    events: &[&'static str],
    handle: impl Fn(&Event) + 'static,
) -> Box<dyn FnOnce()> {
    let (handle, options) = (Rc::new(handle), EventListenerOptions::enable_prevent_default());
    let listeners = Vec::from_iter(events.iter().map(|&name| {
        let handle = handle.clone();
        EventListener::new_with_options(target, name, options, move |event| handle(event))
    }));
    Box::new(move || drop(listeners))
}
