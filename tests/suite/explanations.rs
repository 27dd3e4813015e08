//! The explanations of the codes: their examples, and the page of the manual that is made of them.

use std::path::Path;

use statepoint_playground::api::{Report, Settings};

use crate::support::try_fixes;
use crate::support::{expect_file, statepoint};

const HEAD: &str = "\
<!-- Generated from src/diagnostic/explanations by `UPDATE_EXPECT=1 make test-rust`. -->

# Diagnostics

Every finding has one of these codes. `statepoint explain CODE` prints its section, and
`statepoint check --allow CODE` silences it, unless it says that something was not checked.
[Checks](checks.md) says how the findings come about.

| Code | Meaning |
|---|---|
";

fn explain(arguments: &[&str]) -> String {
    let output = statepoint(&[&["explain"], arguments].concat(), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// Each code with its title and its whole explanation.
fn all() -> Vec<(String, String, String)> {
    let list = explain(&[]);
    let rows = list.lines().map(|line| line.split_once(' ').unwrap());
    rows.map(|(code, title)| (code.into(), title.trim().into(), explain(&[code]))).collect()
}

/// With the flag that `explanation` names for its examples.
fn check(explanation: &str, source: &str) -> Report {
    let names = |flag| explanation.contains(&format!("checked with `{flag}`"));
    let mut settings = Settings::default();
    (settings.polls, settings.require_polls) = (names("--polls"), names("--require-polls"));
    statepoint_playground::check(source, &settings)
}

#[test]
fn wrong_examples_have_their_finding_and_right_ones_have_none() {
    for (code, _, text) in all() {
        let examples =
            text.split("```llvm\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        let [wrong, right] = examples.collect::<Vec<_>>()[..] else {
            panic!("{code} needs two examples")
        };
        let check = |source: &str| check(&text, source);
        let report = check(wrong);
        let codes: Vec<_> = report.diagnostics.iter().map(|found| &found.code).collect();
        // Whatever we cannot rewrite, `opt` cannot either.
        let companion = (code == "cannot-rewrite").then_some("opt-fails");
        assert_eq!(codes, Vec::from_iter([&*code].into_iter().chain(companion)));
        try_fixes(&report, wrong, check).unwrap_or_else(|problem| panic!("{code}: {problem}"));
        assert_eq!(check(right).diagnostics, [], "{code}");
    }
}

#[test]
fn the_manual_has_every_explanation() {
    let (mut table, mut sections) = (HEAD.to_owned(), String::new());
    for (code, title, text) in all() {
        table += &format!("| [`{code}`](#{code}) | {title} |\n");
        let body = text
            .split_once('\n')
            .unwrap()
            .1
            .replace("## Wrong", "Wrong:")
            .replace("## Right", "Right:");
        sections += &format!("\n## {code}\n\n**{title}.**\n{body}");
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/diagnostics.md");
    expect_file(&path, &(table + &sections)).unwrap_or_else(|problem| panic!("{problem}"));
}

#[test]
fn an_unknown_code_is_wrong_usage() {
    assert_eq!(statepoint(&["explain", "no-such-code"], "").status.code(), Some(2));
}
