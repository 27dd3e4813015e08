//! The front end's lines in findings, runs and reports, and findings on a pull request.

use serde_json::{Value, json};

use crate::support::statepoint;

const MODULE: &str = include_str!("../fixtures/debug-info.ll");
const PLACE: &str = "lib/list.toy:3:9, variable `node`, inlined at main.toy:12:5";

fn printed(arguments: &[&str], module: &str) -> String {
    let output = statepoint(arguments, module);
    assert_eq!(output.status.code(), Some(1), "{arguments:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn parsed(arguments: &[&str], module: &str) -> Value {
    serde_json::from_slice(&statepoint(arguments, module).stdout).unwrap()
}

#[test]
fn a_finding_names_file_line_and_variable_through_inlining() {
    let found = &parsed(&["check", "-", "--json"], MODULE)["diagnostics"][0];
    let call = json!({"file": "main.toy", "line": 12, "column": 5});
    let own = json!({"file": "lib/list.toy", "line": 3, "column": 9, "variable": "node", "inlinedAt": [call]});
    assert_eq!(found["debug"], own);
    for command in ["check", "report", "run"] {
        let text = printed(&[command, "-"], MODULE);
        assert!(text.contains(PLACE) && text.contains("(main.toy:11:3)"), "{text}");
    }
    let frame = &parsed(&["run", "-", "--json"], MODULE)["outcome"]["backtrace"][0];
    assert_eq!(frame["debug"]["inlinedAt"], own["inlinedAt"]);
}

#[test]
fn debug_info_that_leads_nowhere_is_left_out() {
    let ring = MODULE.replace("scope: !5, inlinedAt: !9", "scope: !8, inlinedAt: !8");
    assert_eq!(parsed(&["check", "-", "--json"], &ring)["diagnostics"][0].get("debug"), None);
}

#[test]
fn an_annotation_stands_on_the_source_that_the_repository_has() {
    let github = |module: &str| printed(&["check", "-", "--format", "github"], module);
    assert!(
        github(MODULE)
            .starts_with("::error file=lib/list.toy,line=3,col=9,title=unrelocated-use::`%25node`")
    );
    assert!(
        github(&MODULE.replace("lib/", "/usr/lib/"))
            .starts_with("::error file=main.toy,line=12,col=5,")
    );
    assert!(
        github(&MODULE.replace(", !dbg !8", "")).starts_with("::error file=<stdin>,line=7,col=38,")
    );
}

#[test]
fn the_users_text_stays_text_on_a_pull_request() {
    let hostile = MODULE
        .replace("lib/list.toy", r"a,b: #c\0A::stop-commands::x")
        .replace("%node", "%\"[x](y){0}\"");
    let github = printed(&["check", "-", "--format", "github"], &hostile);
    assert_eq!(github.lines().filter(|line| line.contains("::")).count(), 1, "{github}");
    assert!(
        github.starts_with("::error file=a%2Cb%3A #c%0A%3A%3Astop-commands%3A%3Ax,line=3,"),
        "{github}"
    );
    let result = &parsed(&["check", "-", "--format", "sarif"], &hostile)["runs"][0]["results"][0];
    let location = &result["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%2Cb%3A%20%23c%0A%3A%3Astop-commands%3A%3Ax");
    assert_eq!(
        (&result["ruleId"], &location["region"]["startLine"]),
        (&json!("unrelocated-use"), &json!(3))
    );
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[x\](y){{0}}"));
}
