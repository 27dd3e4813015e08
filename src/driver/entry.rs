//! The library's entry points.

use super::{Limits, Session};
use crate::api::{Report, Rewrite, Settings};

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
    Session::new(source, settings, Limits::LIBRARY).report()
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
    let session = Session::new(source, settings, Limits::LIBRARY);
    if !session.has_module() {
        return Rewrite { module: None, report: session.report() };
    }
    let mut bytes = Vec::new();
    let report = session.print_rewritten(&mut bytes).expect("writing to memory cannot fail");
    Rewrite { module: String::from_utf8(bytes).ok(), report }
}
