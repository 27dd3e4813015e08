//! One Web Worker, which www/workers.ts starts from the starter or the full build of the engine.

use wasm_bindgen::prelude::*;

use crate::api::page::{FIRST_RESULT, FromWorker, ToWorker, decode, encode};

#[wasm_bindgen(raw_module = "adapters")]
extern "C" {
    type EngineWorker;

    #[wasm_bindgen(constructor)]
    fn new(needs_engine: bool, receive: JsValue, fail: JsValue) -> EngineWorker;
    #[wasm_bindgen(method, js_name = isOutgrown)]
    fn is_outgrown(this: &EngineWorker, needs_engine: bool) -> bool;
    #[wasm_bindgen(method)]
    fn send(this: &EngineWorker, message: JsValue);
    #[wasm_bindgen(method)]
    fn end(this: &EngineWorker);
}

/// Dropping it ends the worker, even in the middle of its work.
pub struct WebWorker(EngineWorker);

pub fn needs_engine(kind: &str) -> bool {
    !FIRST_RESULT.contains(&kind)
}

impl WebWorker {
    /// One that can answer requests of `kind`. A trap with no message of its own, such as running
    /// out of memory, arrives as a panic too.
    pub fn start(kind: &str, receive: impl Fn(FromWorker) + Clone + 'static) -> WebWorker {
        let on_failure = receive.clone();
        let on_failure =
            Closure::<dyn Fn(String)>::new(move |why| on_failure(FromWorker::Panic(why)));
        let on_message = Closure::<dyn Fn(JsValue)>::new(move |message| receive(decode(message)));
        let (on_message, on_failure) = (on_message.into_js_value(), on_failure.into_js_value());
        WebWorker(EngineWorker::new(needs_engine(kind), on_message, on_failure))
    }

    /// Whether a new one must, or would better, answer a request of `kind`.
    pub fn is_outgrown(&self, kind: &str) -> bool {
        self.0.is_outgrown(needs_engine(kind))
    }

    pub fn send(&self, message: &ToWorker) {
        self.0.send(encode(message));
    }
}

impl Drop for WebWorker {
    fn drop(&mut self) {
        self.0.end();
    }
}
