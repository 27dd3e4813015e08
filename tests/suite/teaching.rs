//! `statepoint grade` and `statepoint draw`, and the links that they take.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::statepoint;

const LESSON: &str = "www/lessons/04-base-and-derived";
const EXAMPLE: &str = "www/examples/first-relocate.ll";

fn printed(arguments: &[&str], input: &str) -> (Option<i32>, String) {
    let output = statepoint(arguments, input);
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn link(arguments: &[&str]) -> String {
    let output = statepoint(&[&["link"], arguments].concat(), "");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

#[test]
fn each_lesson_passes_its_solution_and_fails_its_start() {
    for entry in fs::read_dir("www/lessons").unwrap() {
        let folder = entry.unwrap().path().display().to_string();
        let [solution, start] = ["solution", "start"].map(|name| format!("{folder}/{name}.ll"));
        let (status, json) = printed(&["grade", &folder, &solution, &start, "--json"], "");
        let json: Value = serde_json::from_str(&json).unwrap();
        let passed = [0, 1].map(|index| json["answers"][index]["passed"].as_bool());
        assert_eq!((status, passed), (Some(1), [Some(true), Some(false)]), "{json}");
    }
}

#[test]
fn each_bad_answer_fails_with_its_reason_and_the_rest_are_graded() {
    let solution = fs::read_to_string(format!("{LESSON}/solution.ll")).unwrap();
    let redefined = "; gc-strategy: statepoint-example addrspaces=2\n";
    let answers = [
        (" \n".into(), "The answer is empty."),
        ("Dear teacher, I could not do it.".into(), "There is no function that can be read."),
        (
            solution.replace("ret i64 %value", "br label %again\nagain:\nbr label %again"),
            "Stopped after",
        ),
        (solution.replace("statepoint-example", "coreclr"), "has the strategy `coreclr`"),
        (solution.replace("gc \"statepoint-example\"", ""), "has no `gc`"),
        (solution.replace("(1)", "(2)").replace(".p1", ".p2"), "addrspace(2)"),
        (format!("{redefined}{solution}"), "strategy"),
        (solution.replace("i32 0, i32 1)", "i32 0, i32 0)"), "where it should load from offset 16"),
        (format!("\u{feff}{}", solution.replace('\n', "\r\n")), "passed"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = |index: usize| folder.path().join(format!("{index}.ll")).display().to_string();
    answers.iter().enumerate().for_each(|(index, it)| fs::write(path(index), &it.0).unwrap());
    let paths = Vec::from_iter((0..=answers.len()).map(path));
    let arguments =
        Vec::from_iter(["grade", LESSON].into_iter().chain(paths.iter().map(|it| &**it)));
    let (status, table) = printed(&arguments, "");
    let reasons = answers.iter().map(|it| it.1).chain(["Cannot read"]);
    for (row, reason) in table.lines().skip(1).zip(reasons) {
        assert!(row.contains(reason) && row.contains("FAILED") != (reason == "passed"), "{table}");
    }
    assert_eq!((status, table.lines().last()), (Some(1), Some("1 of 10 answers passed.")));
}

#[test]
fn a_cell_of_the_spreadsheet_is_never_a_formula() {
    let (_, sheet) = printed(&["grade", LESSON, "=1+\"a\",b\n.ll", "--csv"], "");
    let rows = Vec::from_iter(csv::Reader::from_reader(sheet.as_bytes()).into_records().flatten());
    assert_eq!((rows.len(), &rows[0][0], &rows[0][1]), (1, "'=1+\"a\",b\n.ll", "false"));
}

#[test]
fn an_exercise_whose_solution_fails_grades_nobody() {
    let folder = tempfile::tempdir().unwrap();
    for (from, to) in [("goals.json", "goals.json"), ("start.ll", "solution.ll")] {
        fs::copy(Path::new(LESSON).join(from), folder.path().join(to)).unwrap();
    }
    let (status, message) = printed(&["grade", folder.path().to_str().unwrap(), EXAMPLE], "");
    assert!(status == Some(2) && message.contains("The solution does not meet"), "{message}");
}

#[test]
fn an_exercise_and_an_answer_may_be_links() {
    let (exercise, answer) =
        (link(&["--exercise", LESSON]), link(&[&format!("{LESSON}/solution.ll")]));
    assert_eq!(printed(&["grade", &exercise, "-"], &answer).0, Some(0));
    assert_eq!(printed(&["grade", &exercise, "-"], &exercise).0, Some(1));
    assert_eq!(printed(&["grade", &answer, "-"], &answer).0, Some(2));
}

#[test]
fn a_link_is_drawn_as_its_flags_are() {
    let moment = ["--stage=statepoints", "--cursor=9:3", "--step=2"];
    let address = link(&[&[EXAMPLE], &moment[..]].concat());
    assert!(printed(&["link", "--decode", &address], "").1.contains(&moment.join(" ")));
    for view in ["--view=panes", "--view=graph", "--view=run", "--view=stackmap"] {
        let (status, svg) = printed(&[&["draw", EXAMPLE, view], &moment[..]].concat(), "");
        assert!(status == Some(0) && svg.starts_with("<svg xmlns="), "{svg}");
        assert_eq!(printed(&["draw", &address, view], "").1, svg);
    }
}

#[test]
fn a_moment_that_there_is_not_is_refused() {
    for (flag, why) in [
        ("--function=absent", "no function `@absent`"),
        ("--step=999", "the run ends at step"),
        ("--choose=%absent=1", "no choice `%absent`"),
        ("--stage=polls", "no stage `polls`"),
        ("--cursor=999", "no line 999"),
    ] {
        let (status, message) = printed(&["draw", EXAMPLE, flag], "");
        assert!(status == Some(2) && message.contains(why), "{message}");
    }
    assert_eq!(printed(&["draw", "-"], "no IR at all").0, Some(1));
}
