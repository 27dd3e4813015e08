//! A log of LLVM's passes. It stays a file of the browser's, which the worker reads in pieces.

use serde::{Deserialize, Serialize};
use web_sys::Blob;

use super::Mark;
use crate::api::Verdict;

/// Asks for one step of one function. What is `None` is chosen: the first that is blamed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReadLog {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: Blob,
    pub function: Option<usize>,
    pub step: Option<usize>,
    /// Strategies, besides those of the settings, as the comments of this text define them.
    pub definitions: String,
}

/// In all its sentences, IR stands in backticks.
#[derive(Serialize, Deserialize)]
pub struct LogView {
    /// What was read and what was skipped.
    pub extent: String,
    /// Each with its verdict. Those that are blamed come first.
    pub functions: Vec<String>,
    pub function: usize,
    /// Which pass is to blame, if any.
    pub conclusion: String,
    pub guilty: Option<usize>,
    pub steps: Vec<LogStep>,
    pub step: usize,
    /// The titles of the two panes.
    pub titles: [String; 2],
    /// The function, with what it needs, before the step and after it.
    pub texts: [String; 2],
    /// The lines that only that text has.
    pub marks: [Vec<Mark>; 2],
    /// The step as a bug report, in Markdown.
    pub report: String,
}

#[derive(Serialize, Deserialize)]
pub struct LogStep {
    pub title: String,
    /// `None` if the function could not be read.
    pub verdict: Option<Verdict>,
    /// Of its dump in the log.
    pub line: u32,
}
