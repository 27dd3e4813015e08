//! The library's entry points for JavaScript. npm/index.ts gives them their types.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use statepoint_playground as engine;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn check(source: JsValue, settings: JsValue) -> Result<JsValue, JsError> {
    plain(engine::check(&read::<String>("source", source)?, &read("settings", settings)?))
}

#[wasm_bindgen]
pub fn rewrite(source: JsValue, settings: JsValue) -> Result<JsValue, JsError> {
    plain(engine::rewrite(&read::<String>("source", source)?, &read("settings", settings)?))
}

#[wasm_bindgen]
pub fn run(source: JsValue, settings: JsValue, options: JsValue) -> Result<JsValue, JsError> {
    let source: String = read("source", source)?;
    plain(engine::run(&source, &read("settings", settings)?, &read("options", options)?)?)
}

#[wasm_bindgen]
pub fn grade(answer: JsValue, rubric: JsValue) -> Result<JsValue, JsError> {
    // Read straight from JavaScript, a goal's misspelt key would be passed over, and the goal met.
    let rubric = serde_json::from_value(read("rubric", rubric)?)
        .map_err(|error| JsError::new(&format!("bad rubric ({error})")))?;
    plain(engine::grade(&read::<String>("answer", answer)?, &rubric)?)
}

fn read<T: DeserializeOwned>(name: &str, argument: JsValue) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(argument)
        .map_err(|error| JsError::new(&format!("bad {name} ({error})")))
}

fn plain(value: impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

fn main() {}
