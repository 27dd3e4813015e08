//! The one place that runs passes and judges over a module, function by function.

mod debug_info;
#[cfg(feature = "worker")]
mod edited;
mod entry;
mod facts;
mod judges;
mod locator;
mod outcome;
mod output;
mod passes;
#[cfg(any(feature = "cli", feature = "worker"))]
mod records;
#[cfg(any(feature = "cli", feature = "worker"))]
pub mod remarks;
mod report;
mod session;
mod stale_uses;
mod verdicts;
mod walk;

#[cfg(feature = "worker")]
pub use edited::EditedText;
pub use entry::{check, rewrite};
pub use locator::Locator;
pub use outcome::{Outcome, Status};
#[cfg(feature = "cli")]
pub use passes::{PASSES, Pass};
pub use session::{Limits, Session};
