//! Runs a function of a session on the machine, and tells what happened.

#[cfg(feature = "worker")]
mod behaviour;
mod describe;
#[cfg(feature = "worker")]
mod moment;
mod names;
mod narrate;
#[cfg(feature = "worker")]
mod picture;
mod prepared;
mod program;
#[cfg(feature = "worker")]
mod remaining_uses;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod whole;
#[cfg(feature = "worker")]
mod witness;

#[cfg(feature = "worker")]
pub use moment::{seek, summarize};
pub use prepared::PreparedRun;
pub use whole::{MAX_TOLD, tell};
#[cfg(feature = "worker")]
pub use witness::find_witness;

use crate::api::{RunError, RunOptions, Settings, Story};
use crate::driver::{Limits, Session};

/// Why there is nothing to run.
#[derive(Debug, PartialEq)]
pub enum Obstacle {
    NoFunctions,
    NoSuchFunction(String),
    IllFormed(String),
    NoRewrite(String),
    /// Holds the message.
    BadChoice(String),
}

impl std::fmt::Display for Obstacle {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Obstacle::NoFunctions => write!(out, "There is no function with a body to run."),
            Obstacle::NoSuchFunction(name) => {
                write!(out, "There is no function `@{name}` with a body.")
            }
            Obstacle::IllFormed(name) => {
                write!(out, "`@{name}` cannot run until its errors are fixed.")
            }
            Obstacle::BadChoice(message) => out.write_str(message),
            Obstacle::NoRewrite(name) => {
                write!(out, "`@{name}` cannot be rewritten, so it can only run as written.")
            }
        }
    }
}

/// Runs a function under a collector that moves every reachable object at every safepoint.
///
/// A fault is an outcome of the story. The error is for a run that cannot start: its function is
/// missing, is ill-formed or has no rewrite, or one of the choices does not fit it.
///
/// ```
/// use statepoint_playground::api::{EndingKind, RunOptions, Settings};
/// use statepoint_playground::run;
///
/// let source = r#"
///     define void @clear(ptr addrspace(1) %object) gc "statepoint-example" {
///       call void @poll()
///       store i64 0, ptr addrspace(1) %object
///       ret void
///     }"#;
/// let story = run(source, &Settings::default(), &RunOptions::default())?;
/// assert_eq!((story.outcome.kind, story.collections), (EndingKind::Finished, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run(source: &str, settings: &Settings, options: &RunOptions) -> Result<Story, RunError> {
    let story = tell(&Session::new(source, settings, Limits::LIBRARY), options, MAX_TOLD);
    story.map_err(|obstacle| RunError(obstacle.to_string()))
}
