//! Logs of LLVM's passes: what became of each function, and which pass made it wrong.
//!
//! A log is never held whole. One reading finds how each function ends. A second follows those that
//! end wrong through all their versions.

mod banner;
mod dumps;
mod excerpt;
mod groups;
mod listing;
mod loops;
mod replay;
mod report;
mod survey;
#[cfg(test)]
mod tests;
mod timeline;

#[cfg(feature = "worker")]
pub use dumps::Log;
#[cfg(feature = "worker")]
pub use excerpt::plain_line;
#[cfg(feature = "worker")]
pub use replay::Cause;
pub use report::pass_report;
pub use survey::Survey;
#[cfg(feature = "worker")]
pub use timeline::Step;
#[cfg(any(feature = "worker", test))]
pub use timeline::Timeline;

/// Whether `text` is a log with more dumps than a bug report would quote.
#[cfg(feature = "cli")]
pub fn is_log(text: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), "*** IR Dump ").nth(2).is_some()
}

fn hash(text: &str) -> u64 {
    use std::hash::BuildHasher;
    rustc_hash::FxBuildHasher.hash_one(text)
}
