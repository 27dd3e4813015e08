//! Bug reports and regression tests, both of which say what LLVM's `opt` will do.

mod checks;
mod forecast;
mod lit;
mod patterns;
mod report;
mod translation;

pub use lit::regression_test;
pub use report::bug_report;
#[cfg(feature = "worker")]
pub use report::{explorer_link, rewritten_text};
