//! Runs a function of a session on the machine, and tells what happened.

mod behaviour;
mod describe;
#[cfg(feature = "cli")]
mod identity;
mod names;
mod narrate;
mod prepared;
mod program;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod whole;

cfg_if::cfg_if!(if #[cfg(any(feature = "cli", feature = "worker"))] {
    mod moment;
    mod picture;
    mod remaining_uses;
    mod roots;

    pub use {moment::seek, moment::summarize};
});
#[cfg(feature = "worker")]
mod witness;
#[cfg(feature = "worker")]
pub use witness::find_witness;

#[cfg(feature = "cli")]
pub use identity::{FaultIdentity, fault_of};
pub use prepared::PreparedRun;
pub use whole::{MAX_TOLD, tell};
pub use {behaviour::difference, program::entry};

use crate::api::{RunError, RunOptions, Settings, Story};
use crate::driver::{Limits, Session};

/// Why there is nothing to run.
#[derive(Debug, PartialEq, strum::Display)]
pub enum Obstacle {
    #[strum(to_string = "There is no function with a body to run.")]
    NoFunctions,
    #[strum(to_string = "There is no function `@{0}` with a body.")]
    NoSuchFunction(String),
    #[strum(to_string = "`@{0}` cannot run until its errors are fixed.")]
    IllFormed(String),
    #[strum(to_string = "`@{0}` cannot be rewritten, so it can only run as written.")]
    NoRewrite(String),
    #[strum(to_string = "{0}")]
    BadChoice(String),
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
