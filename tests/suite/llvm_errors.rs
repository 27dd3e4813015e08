//! The output of a failed `opt`, pasted. .ci/checks/logs.test.js tries what `opt` really prints.

use statepoint_playground::api::{Report, Settings, Severity};

const QUOTED: &str =
    "%new = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 7, i32 7)";
const FUNCTION: &str = "define void @f() gc \"statepoint-example\" {\n  ret void\n}\n";

fn output() -> String {
    format!(
        "gc.relocate: statepoint base index out of bounds\n  {QUOTED}\nopt: a.ll: error: input module is broken!\n"
    )
}

fn check(text: &str) -> Report {
    statepoint_playground::check(text, &Settings::default())
}

#[test]
fn a_quoted_instruction_is_shown_and_is_no_function() {
    for text in [
        output(),
        format!("It fails:\n```\n$ opt a.ll\n{}```\nWhy?\n", output()),
        output().replace('\n', "\r\n"),
    ] {
        let report = check(&text);
        let [found] = &report.diagnostics[..] else { panic!("{report:#?}") };
        assert_eq!(
            (&*found.code, found.severity, report.functions.len()),
            ("llvm-error", Severity::Error, 0)
        );
        let place = found.labels[0].place;
        assert_eq!(&text[place.start as usize..place.end as usize], QUOTED);
        assert!(!check(found.example.as_ref().unwrap()).is_clean());
    }
}

#[test]
fn beside_ir_it_is_a_note() {
    for code in [FUNCTION, "```llvm\n%sum = add i64 %a, 1\n```\n"] {
        let report = check(&format!("{code}\n{}", output()));
        assert!(report.is_clean() && report.functions.len() == 1, "{report:#?}");
        assert!(report.diagnostics.iter().any(|found| found.code == "llvm-error"));
    }
}

#[test]
fn a_comment_that_quotes_a_message_is_no_output() {
    let report = check("; CHECK: Illegal use of unrelocated value found!\n%sum = add i64 %a, 1\n");
    assert!(report.diagnostics.iter().all(|found| found.code != "llvm-error"));
}
