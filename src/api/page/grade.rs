//! Whether the text solves a lesson's task.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::api::{Fix, Settings};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub goals: Vec<Goal>,
    pub solution: String,
    /// Those that the lesson opens with.
    pub settings: Settings,
}

/// Asks which of these fixes the lesson can offer.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct VetFixes {
    pub task: Grade,
    pub fixes: Vec<Fix>,
}

/// An entry of a lesson's `goals.json`, which docs/lessons.md describes. All its parts must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Goal {
    pub text: String,
    /// The function of the solution that it is about. By default, the one in which a run starts.
    pub function: Option<String>,
    pub clean: bool,
    pub most_relocates: Option<u32>,
    /// Parameters, by their names in the solution.
    pub never_relocated: Vec<String>,
    /// The function must name one of them.
    pub strategies: Vec<String>,
    pub contains: Vec<String>,
    /// Each fixes some choices. Whatever the others are, the run must go as the solution's does.
    pub runs: Vec<BTreeMap<String, String>>,
}

/// What a teacher fills in to make an exercise.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExerciseForm {
    pub title: String,
    pub task: String,
    pub start: String,
    pub solution: String,
    /// An answer may have no more relocates than the solution.
    pub counts_relocates: bool,
}
