//! The Stack map panel's question and answer.

use serde::{Deserialize, Serialize};

use super::inspect::Target;

/// Asks for the record of the statepoint that is nearest to `target`.
#[cfg(feature = "wasm")]
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ShowRecord {
    pub target: Target,
    pub map: Option<GivenMap>,
    /// A record of that map, to be shown instead.
    pub record: Option<usize>,
}

/// A map that was pasted or dropped.
#[cfg(feature = "wasm")]
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GivenMap {
    /// Tells it from the maps before it, so that the worker reads each once.
    pub serial: u32,
    /// A string or an `ArrayBuffer`, which the page never copies into its own wasm.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub content: wasm_bindgen::JsValue,
    /// It was compiled from our rewrite, and not from that of `opt`.
    pub is_of_own_rewrite: bool,
}

/// In all its sentences, IR stands in backticks.
#[derive(Default, Serialize, Deserialize)]
pub struct RecordView {
    /// What the given map holds.
    pub summary: Option<String>,
    /// Why it cannot be read.
    pub error: Option<String>,
    /// Names depend on which rewrite the map was compiled from.
    pub asks_origin: bool,
    pub choices: Vec<RecordChoice>,
    pub chosen: Option<usize>,
    pub title: String,
    pub fields: Vec<RecordField>,
    pub notes: Vec<String>,
    /// An SVG. Empty if there is no record.
    pub picture: String,
    /// What makes a real map of `rewritten.ll`.
    pub command: String,
}

/// A statepoint to move the cursor to, or else a record of the map.
#[derive(Serialize, Deserialize)]
pub struct RecordChoice {
    pub label: String,
    pub target: Option<Target>,
    pub record: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct RecordField {
    pub role: String,
    pub place: String,
    pub name: Option<String>,
    pub remark: String,
    /// Its relocate, or else its statepoint.
    pub link: Option<Target>,
}
