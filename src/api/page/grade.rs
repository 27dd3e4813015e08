//! What the page asks about a lesson's task.

use serde::{Deserialize, Serialize};

use crate::api::{Fix, Rubric};

/// Asks which of these fixes the lesson can offer.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct VetFixes {
    pub task: Rubric,
    pub fixes: Vec<Fix>,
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
