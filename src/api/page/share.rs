//! Links, exports and the reducer.

use js_sys::JsString;
use serde::{Deserialize, Serialize};

use super::inspect::Stage;
use super::{DrawFile, Exercise, ExerciseForm, Scene};
use crate::api::Diagnostic;

/// Where a link leads, and what it shows there.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub base: String,
    pub function: Option<String>,
    pub panel: Option<String>,
    pub scene: Scene,
    pub exercise: Option<Exercise>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MakeExercise {
    pub base: String,
    pub form: ExerciseForm,
}

/// Each is `None` if it would be too long to open.
#[derive(Serialize, Deserialize)]
pub struct Links {
    pub playground: Option<String>,
    pub explorer: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Export {
    Report(Box<Share>),
    Picture(Box<DrawFile>),
    Test,
    /// After that stage, or after all.
    Rewritten(Option<Stage>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Exported {
    /// Stays a JavaScript string, so that the page never copies it into its own wasm.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub text: JsString,
    /// Parts of a report were left out, so that it fits an issue tracker.
    pub is_abridged: bool,
}

/// Its progress counts the lines that have gone, of those that there were.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Reduce {
    pub finding: Diagnostic,
    pub neutral_names: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Reduction {
    pub text: String,
    pub lines_before: usize,
    /// Those that were to be replaced, but on which the finding depends.
    pub kept_names: Vec<String>,
    /// The limit on work ended the search, so a smaller text may exist.
    pub is_cut_short: bool,
}
