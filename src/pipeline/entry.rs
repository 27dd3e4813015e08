//! The library's entry points.

use super::run::MAX_TOLD;
use super::{Limits, Session};
use crate::api::{Report, Rewrite, RunError, RunOptions, Settings, Story};

/// In wasm, a whole printed module must fit into 4 GiB.
const LIMITS: Limits = match cfg!(target_family = "wasm") {
    true => Limits { relocates_in_module: Limits::PAGE.relocates_in_function, ..Limits::PAGE },
    false => Limits::COMMAND_LINE,
};

/// Reads LLVM IR as people paste it, verifies it, rewrites it, and verifies the result.
///
/// ```
/// use statepoint_playground::{api::Settings, check};
///
/// let source = r#"
///     define ptr addrspace(1) @keep(ptr addrspace(1) %object) gc "statepoint-example" {
///       call void @poll()
///       ret ptr addrspace(1) %object
///     }"#;
/// let report = check(source, &Settings::default());
/// assert!(report.is_clean());
/// assert_eq!(report.functions[0].relocates, 1);
/// ```
pub fn check(source: &str, settings: &Settings) -> Report {
    Session::new(source, settings, LIMITS).report()
}

/// Like [`check`], and also prints the rewritten module.
///
/// ```
/// use statepoint_playground::{api::Settings, rewrite};
///
/// let source = r#"
///     define i64 @read(ptr addrspace(1) %object) gc "statepoint-example" {
///       call void @poll()
///       %word = load i64, ptr addrspace(1) %object
///       ret i64 %word
///     }"#;
/// let module = rewrite(source, &Settings::default()).module.expect("the text is IR");
/// assert!(module.contains("load i64, ptr addrspace(1) %object.relocated"));
/// ```
pub fn rewrite(source: &str, settings: &Settings) -> Rewrite {
    let mut session = Session::new(source, settings, LIMITS);
    if !session.has_module() {
        return Rewrite { module: None, report: session.report() };
    }
    let mut bytes = Vec::new();
    let report = session.print_rewritten(&mut bytes).expect("writing to memory cannot fail");
    Rewrite { module: String::from_utf8(bytes).ok(), report }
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
    let story = Session::new(source, settings, LIMITS).story(options, MAX_TOLD);
    story.map_err(|obstacle| RunError(obstacle.to_string()))
}
