//! The result of a check.

use serde::{Deserialize, Serialize};

/// Fields are added to a schema, but never removed or given another meaning.
pub const SCHEMA: u32 = 1;

/// What `statepoint check --json` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Report {
    pub schema: u32,
    /// The gravest of all. Under LLVM's rules there is none, unless it is `wrong`.
    pub verdict: Option<Verdict>,
    /// What `safe` takes on trust, in sentences.
    #[serde(default)]
    pub assumptions: Vec<String>,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// The functions that have a body.
    pub functions: Vec<FunctionSummary>,
}

impl Report {
    /// Whether it holds nothing worse than notes.
    pub fn is_clean(&self) -> bool {
        self.diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Note)
    }
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every address was followed to its end, under the report's assumptions.
    Safe,
    /// Something could not be checked. A note says what.
    Unsure,
    /// There is a warning or an error.
    Wrong,
}

impl Verdict {
    /// As in the JSON.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Safe => "safe",
            Verdict::Unsure => "unsure",
            Verdict::Wrong => "wrong",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A range of the text that was checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Place {
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// From 0, in UTF-16 code units, as JavaScript strings count.
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnostic {
    /// Stable; `statepoint explain` takes it.
    pub code: String,
    pub severity: Severity,
    /// Whether it is a note that keeps its function from being `safe`.
    #[serde(default)]
    pub unsure: bool,
    /// IR stands in backticks.
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    /// The function that holds the place, without its `@`.
    pub function: Option<String>,
    /// The section that holds it, if the text is a program of several modules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub module: Option<String>,
    /// The same place in the front end's source, if the IR has `!dbg` there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub debug: Option<DebugLocation>,
    pub labels: Vec<Label>,
    pub help: Vec<String>,
    pub fixes: Vec<Fix>,
    /// For `llvm-error`, a small module on which LLVM fails in the same way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub example: Option<String>,
}

/// A place in the source that the IR was compiled from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DebugLocation {
    pub file: String,
    pub line: u32,
    /// 0 if it is not known.
    pub column: u32,
    /// The variable that holds the value at this place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub variable: Option<String>,
    /// The calls that this code was inlined for, the innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<DebugLocation>>", optional))]
    pub inlined_at: Vec<DebugLocation>,
}

#[cfg(feature = "engine")]
impl DebugLocation {
    /// What is used here may be a temporary, which the variable of a label has gone into.
    pub(crate) fn named_by(self, labels: &[Label]) -> DebugLocation {
        let named = || labels.iter().find_map(|label| label.debug.as_ref()?.variable.clone());
        DebugLocation { variable: self.variable.or_else(named), ..self }
    }
}

/// Such as "list.toy:7:3, variable `node`, inlined at main.toy:20:5".
impl std::fmt::Display for DebugLocation {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}:{}", self.file, self.line)?;
        if self.column > 0 {
            write!(out, ":{}", self.column)?;
        }
        self.variable.iter().try_for_each(|name| write!(out, ", variable `{name}`"))?;
        self.inlined_at.iter().try_for_each(|call| write!(out, ", inlined at {call}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    Use,
    Definition,
    Safepoint,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Label {
    pub role: Role,
    /// Its place on the trail of an address, from 1.
    pub step: Option<u32>,
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    /// The same place in the front end's source, if the IR has `!dbg` there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub debug: Option<DebugLocation>,
}

impl Label {
    /// Its numbered message, and its place in the front end's source.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub(crate) fn with_source(&self) -> String {
        self.debug
            .as_ref()
            .map_or(self.numbered(), |debug| format!("{} ({debug})", self.numbered()))
    }

    /// Its message, after the number of its step if it has one.
    pub fn numbered(&self) -> String {
        self.step.map_or(self.message.clone(), |step| format!("{step}. {}", self.message))
    }
}

/// Edits that do not overlap, all placed in the unchanged text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Edit {
    #[serde(flatten)]
    pub place: Place,
    pub replacement: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FunctionSummary {
    /// Without its `@`.
    pub name: String,
    /// The section that holds it, if the text is a program of several modules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub module: Option<String>,
    #[serde(flatten)]
    pub place: Place,
    pub strategy: Option<String>,
    /// Under LLVM's rules there is none, unless it is `wrong`.
    pub verdict: Option<Verdict>,
    /// After the rewrite, counting those that were written by hand.
    pub statepoints: u64,
    /// Those that the text has already.
    #[serde(default)]
    pub written_statepoints: u64,
    pub relocates: u64,
    /// Why the rewrite did not touch it, as a sentence.
    pub left_alone: Option<String>,
}

/// A rewritten module, and all that was found on the way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Rewrite {
    /// `None` if nothing could be read. A function that has no rewrite stands in it as it was.
    pub module: Option<String>,
    pub report: Report,
}
