//! What an exercise asks of an answer, and how an answer did.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Settings;

/// All that an answer is graded by. Start from `Rubric::default()`, and change fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rubric {
    pub goals: Vec<Goal>,
    /// One right answer.
    pub solution: String,
    #[serde(default)]
    pub settings: Settings,
}

/// An entry of a lesson's `goals.json`, which docs/lessons.md describes. All its parts must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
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

/// How one answer did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Grade {
    /// It meets every goal.
    pub passed: bool,
    pub goals: Vec<GradedGoal>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GradedGoal {
    pub text: String,
    pub met: bool,
    /// What differed, if the goal is not met.
    pub why: Option<String>,
}

/// Why no answer can be graded fairly: there are no goals, or the solution does not meet them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RubricError(pub(crate) String);

impl std::fmt::Display for RubricError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for RubricError {}
