//! TypeScript types are generated from the Rust ones, and a test keeps the files current.

use ts_rs::{Config, TS};

use super::*;

pub type Declare = fn(&Config) -> String;

pub fn assert_current(file: &str, declarations: &[Declare]) {
    let config = Config::new().with_large_int("number");
    let header = "// Generated from src/api by `UPDATE_EXPECT=1 make test-rust`.\n";
    let lines = declarations.iter().map(|declare| format!("export {}\n", declare(&config)));
    let expected = header.to_owned() + &lines.collect::<String>();
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn the_npm_package_has_the_current_types() {
    let settings = [Settings::decl, Rules::decl, RunOptions::decl];
    let results = [Report::decl, Verdict::decl, Rewrite::decl, FunctionSummary::decl, Place::decl];
    let findings = [
        Diagnostic::decl,
        DebugLocation::decl,
        Severity::decl,
        Label::decl,
        Role::decl,
        Fix::decl,
        Edit::decl,
    ];
    let runs =
        [Story::decl, Ending::decl, EndingKind::decl, StackFrame::decl, Choice::decl, Step::decl];
    let grades = [Goal::decl, Grade::decl, GradedGoal::decl];
    assert_current("npm/types.ts", &[&settings[..], &results, &findings, &runs, &grades].concat());
}
