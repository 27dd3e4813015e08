//! A run under the moving collector: what `statepoint run --json` prints.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Label, Place};

/// Which run is meant. The same set-up on the same text always gives the same run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// Without its `@`. By default, `main` or else the first that no other function calls.
    pub function: Option<String>,
    /// Rewrite nothing, not even the functions that hold no statepoint.
    pub as_written: bool,
    /// Answers by the name of the choice.
    pub choices: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Story {
    pub schema: u32,
    pub function: String,
    /// Whether that function ran in its rewritten form.
    pub rewritten: bool,
    pub outcome: Ending,
    pub step_count: u64,
    pub collections: u32,
    /// The first that the run met, and all that were given.
    pub choices: Vec<Choice>,
    /// Of a long run, only the first and the last.
    pub steps: Vec<Step>,
    /// How many runs a search tried, if there was one.
    pub searched: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub kind: EndingKind,
    /// One sentence, with IR in backticks.
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EndingKind {
    /// It returned, unwound, or made a call that never comes back.
    Finished,
    Fault,
    NotModelled,
    /// Undefined behaviour that has nothing to do with the collector.
    Undefined,
    OutOfSteps,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// `%n`, `@next#2`, `load#1`, `unwind#1`
    pub name: String,
    pub value: String,
    pub default: String,
    /// Empty for a number.
    pub options: Vec<String>,
    /// The step that met it, or 0 for an argument.
    pub step: u64,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// From 1.
    pub number: u64,
    pub function: String,
    /// The instruction or, for one that the rewrite inserted, the one that it belongs beside.
    #[serde(flatten)]
    pub place: Place,
    /// What it did, with IR in backticks.
    pub sentence: String,
    pub collected: bool,
}
