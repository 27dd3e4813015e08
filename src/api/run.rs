//! A run under the moving collector: what `statepoint run --json` prints.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{DebugLocation, Label, Place};

/// What `run` is to do. Start from `RunOptions::default()`, and change fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct RunOptions {
    /// By default, `main` or else the first that no other function calls; in a search, all.
    pub function: Option<String>,
    /// Leave even the functions that hold no statepoint as they are.
    pub as_written: bool,
    /// Answers to the choices that a story lists, by name.
    pub choices: BTreeMap<String, String>,
    /// Try other choices, within a bound, and tell a run that ends in a fault, or else undecided.
    pub search: bool,
    /// Stop undecided after this many steps.
    pub max_steps: u64,
}

pub(crate) const MAX_STEPS: u64 = 1_000_000;

impl Default for RunOptions {
    fn default() -> Self {
        let Setup { function, as_written, choices } = Setup::default();
        RunOptions { function, as_written, choices, search: false, max_steps: MAX_STEPS }
    }
}

/// Why a run could not start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunError(pub(crate) String);

impl std::fmt::Display for RunError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for RunError {}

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
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Story {
    pub schema: u32,
    pub function: String,
    /// Whether that function ran in its rewritten form.
    pub rewritten: bool,
    pub outcome: Ending,
    /// What the program printed.
    #[serde(default)]
    pub output: String,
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ending {
    pub kind: EndingKind,
    /// One sentence, with IR in backticks.
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    pub labels: Vec<Label>,
    /// The innermost first, and at most 100. Empty if the run finished.
    #[serde(default)]
    pub backtrace: Vec<StackFrame>,
}

/// A running function, and the instruction at which it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StackFrame {
    pub function: String,
    #[serde(flatten)]
    pub place: Place,
    /// The same place in the front end's source, if the IR has `!dbg` there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub debug: Option<DebugLocation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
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
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    /// `%n`, `@next#2`, `load#1`, `unwind#1`
    pub name: String,
    pub value: String,
    pub default: String,
    /// Empty for a number.
    pub options: Vec<String>,
    /// It decides whether a call unwinds.
    pub unwind: bool,
    /// The step that met it, or 0 for an argument.
    pub step: u64,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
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
