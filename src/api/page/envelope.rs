//! How a request and its reply travel.

use js_sys::JsString;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, preserve};
use wasm_bindgen::JsValue;

use crate::api::Settings;

/// A question about the current text.
pub trait Request: Serialize + DeserializeOwned + Clone + PartialEq + 'static {
    /// Tells it from the other requests.
    const KIND: &str;
    type Reply: Serialize + DeserializeOwned + 'static;
}

#[derive(Serialize, Deserialize)]
pub struct ToWorker {
    /// `None` if the worker has it already.
    pub input: Option<Input>,
    pub kind: String,
    #[serde(with = "preserve")]
    pub request: JsValue,
}

#[derive(Serialize, Deserialize)]
pub struct Input {
    /// Stays a JavaScript string, so that the page never copies it into its own wasm.
    #[serde(with = "preserve")]
    pub text: JsString,
    pub settings: Settings,
}

#[derive(Serialize, Deserialize)]
pub enum FromWorker {
    Progress(Progress),
    Reply(#[serde(with = "preserve")] JsValue),
    /// The worker's last words before it traps.
    Panic(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

pub fn encode(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::json_compatible()).expect("wire types are plain data")
}

pub fn decode<T: DeserializeOwned>(value: JsValue) -> T {
    serde_wasm_bindgen::from_value(value).expect("both sides come from one build")
}
