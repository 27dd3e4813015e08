//! What users take to a bug tracker: a reduced module, a report and a regression test.

mod checks;
#[cfg(feature = "cli")]
mod fault;
mod forecast;
mod identity;
mod lit;
mod patterns;
mod reduction;
mod report;
mod translation;

#[cfg(feature = "cli")]
pub use fault::reduce_fault;
pub use lit::regression_test;
pub use reduction::reduce_finding;
#[cfg(feature = "cli")]
pub use reduction::reduce_while;
pub use report::bug_report;
#[cfg(feature = "worker")]
pub use report::{explorer_link, rewritten_text};
