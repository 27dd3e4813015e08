//! The three verdicts, as a CI gate meets them.

use serde_json::{Value, json};

use crate::support::statepoint;

const SAFE: &str = "tests/files/addresses/cancelled.ll";
const UNSURE: &str = "tests/files/addresses/unsure.ll";
const WRONG: &str = "tests/files/addresses/arithmetic.ll";

fn check(arguments: &[&str]) -> (i32, Value) {
    let output = statepoint(&[&["check", "--json"], arguments].concat(), "");
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn the_worst_verdict_sets_the_exit_status() {
    let cases: [(&[&str], i32, Value); 10] = [
        (&[SAFE], 0, json!("safe")),
        (&[SAFE, UNSURE], 3, json!("unsure")),
        (&[WRONG, UNSURE], 1, json!("wrong")),
        (&[UNSURE, WRONG], 1, json!("wrong")),
        (&[UNSURE, "--allow-unsure"], 0, json!("unsure")),
        (&[WRONG, "--allow-unsure"], 1, json!("wrong")),
        (&[WRONG, "--allow", "pointer-as-integer"], 0, json!("safe")),
        (&[SAFE, "--rules", "llvm"], 0, Value::Null),
        (&[UNSURE, "--rules", "llvm"], 0, Value::Null),
        (&[SAFE, "missing.ll"], 2, Value::Null),
    ];
    for (arguments, status, verdict) in cases {
        let (found, report) = check(arguments);
        assert_eq!((found, &report["verdict"]), (status, &verdict), "{arguments:?}");
    }
    assert_eq!(statepoint(&["rewrite", UNSURE], "").status.code(), Some(0));
    let report = statepoint(&["report", UNSURE], "");
    assert_eq!(report.status.code(), Some(0));
    assert!(String::from_utf8(report.stdout).unwrap().contains("is unsure whether it is safe."));
}

#[test]
fn each_function_has_its_own_verdict() {
    let (_, report) = check(&["tests/files/verdicts/nothing-checked.ll"]);
    let verdicts = report["functions"].as_array().unwrap().iter().map(|it| &it["verdict"]);
    assert_eq!(Vec::from_iter(verdicts), ["unsure", "unsure", "safe"]);
}

#[test]
fn an_allowed_code_is_an_assumption() {
    let (_, report) = check(&[WRONG, "--allow", "pointer-as-integer"]);
    assert!(report["assumptions"].to_string().contains("`pointer-as-integer`"));
}

#[test]
fn remarks_take_one_line_and_the_summary_says_whose_statepoints_they_are() {
    let function = |n| {
        format!(
            "define void @f{n}() gc \"coreclr\" {{\n  call void @g()\n  ret void\ndead:\n  ret void\n}}\n"
        )
    };
    let source = format!("declare void @g()\n{}{}", function(1), function(2));
    let told =
        |source: &str| String::from_utf8(statepoint(&["check", "-"], source).stderr).unwrap();
    let before = told(&source);
    let lines = Vec::from_iter(before.lines());
    assert!(lines[0].ends_with("dead code in 2 places: lines 5, 11"), "{before}");
    assert!(lines[1].ends_with(": safe, 2 statepoints added by the rewrite"), "{before}");
    let rewritten = String::from_utf8(statepoint(&["rewrite", "-"], &source).stdout).unwrap();
    assert!(told(&rewritten).contains(": safe, 2 statepoints in the input\n"));
}
