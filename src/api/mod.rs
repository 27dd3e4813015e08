//! Plain, versioned wire types: all that the page, the JSON output and library users see.

mod grade;
#[cfg(any(feature = "app", feature = "cli", feature = "worker"))]
#[allow(dead_code, reason = "the page, the worker and the command each use a part of it")]
pub(crate) mod page;
mod report;
pub(crate) mod run;
mod settings;
#[cfg(test)]
mod typescript;

pub use grade::{Goal, Grade, GradedGoal, Rubric, RubricError};
pub use report::{
    DebugLocation, Diagnostic, Edit, Fix, FunctionSummary, Label, Place, Report, Rewrite, Role,
    SCHEMA, Severity, Verdict,
};
pub use run::{Choice, Ending, EndingKind, RunError, RunOptions, StackFrame, Step, Story};
pub use settings::{Rules, Settings};

/// The most text that the page takes.
#[cfg(any(feature = "app", feature = "engine"))]
pub(crate) const MAX_PAGE_BYTES: u32 = 32 << 20;
