//! Whether the text solves a lesson's task.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub goals: Vec<Goal>,
    pub solution: String,
}

/// An entry of a lesson's `goals.json`, which docs/lessons.md describes. All its parts must hold.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Goal {
    pub text: String,
    pub clean: bool,
    pub most_relocates: Option<u32>,
    pub contains: Vec<String>,
    /// The choices of each run that must go as it does for the solution.
    pub runs: Vec<BTreeMap<String, String>>,
}
