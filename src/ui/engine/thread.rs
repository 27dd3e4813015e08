//! One Web Worker.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker};

use crate::api::page::{FromWorker, ToWorker, decode, encode};

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker() -> Worker;
}

/// Dropping it ends the worker, even in the middle of its work.
pub struct Thread {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Thread {
    /// A trap that has no message of its own, such as running out of memory, arrives as a panic too.
    pub fn start(receive: impl Fn(FromWorker) + Clone + 'static) -> Thread {
        let worker = start_worker();
        let on_message = EventListener::new(&worker, "message", {
            let receive = receive.clone();
            move |event| receive(decode(event.unchecked_ref::<MessageEvent>().data()))
        });
        let options = EventListenerOptions::enable_prevent_default();
        let on_error = EventListener::new_with_options(&worker, "error", options, move |event| {
            event.prevent_default();
            let message = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
            receive(FromWorker::Panic(message.unwrap_or("its script did not load".into())));
        });
        Thread { worker, _listeners: [on_message, on_error] }
    }

    pub fn send(&self, message: &ToWorker) {
        self.worker.post_message(&encode(message)).expect("wire types can be cloned");
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
