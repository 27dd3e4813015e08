//! The verdict on the whole text.

use serde::{Deserialize, Serialize};

use super::StrategyForm;
use crate::api::{Diagnostic, FunctionSummary, Verdict};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Check;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Checked {
    pub verdict: Option<Verdict>,
    pub assumptions: Vec<String>,
    /// The gravest first. Only as many as a person would read; `counts` covers them all.
    pub diagnostics: Vec<Diagnostic>,
    pub counts: Counts,
    pub functions: Vec<FunctionSummary>,
    /// Those that comments define.
    pub strategies: Vec<StrategyForm>,
    /// Reading had to clean, complete or upgrade the text, and lost nothing of it.
    pub can_tidy: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    /// Those of the errors that are illegal uses of a pointer.
    pub stale_uses: usize,
    pub errors: usize,
    pub warnings: usize,
    /// The notes that make a function unsure. `notes` counts the others.
    pub doubts: usize,
    pub notes: usize,
}

/// Asks what a diagnostic's code means.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ExplainCode(pub String);

/// In the title and the paragraphs, IR stands in backticks.
#[derive(Serialize, Deserialize)]
pub struct CodeExplanation {
    pub title: String,
    pub paragraphs: Vec<String>,
    /// A module that has the finding, and a like one that does not.
    pub wrong: String,
    pub right: String,
}
