//! File tests: each `tests/files/<area>/<name>.ll` shows one behaviour, with its expectations inline.
//!
//! Each `; RUN: <arguments>` line runs `statepoint <arguments> -` on the file. The findings of
//! `check` stand under their places, as `;   ^^^ error[code]: message`, and each of their fixes is
//! tried. Any other command's output and failing status follow at the end, as `;> line`.
//! `UPDATE_EXPECT=1` rewrites the expectations.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use statepoint_playground::api::{Diagnostic, Report, Severity};

use crate::support::{apply, expect_file, statepoint};

/// The codes that mean that a module is not well-formed.
const MALFORMED: [&str; 4] = ["syntax", "undefined-name", "ill-formed", "bad-statepoint"];

#[test]
fn each_file_gives_what_it_expects() {
    let areas = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files"));
    let files: Vec<_> = areas.iter().flat_map(|area| entries(area)).collect();
    assert!(!files.is_empty());
    let failures: Vec<_> = files.iter().filter_map(|path| run_file(path).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn entries(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        directory.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn is_expectation(line: &str) -> bool {
    line.starts_with(";>")
        || line.strip_prefix(';').is_some_and(|rest| rest.trim_start().starts_with(['^', '|']))
}

fn run_file(path: &Path) -> Result<(), String> {
    let text = std::fs::read_to_string(path).unwrap();
    let lines: Vec<_> = text.trim_end().lines().filter(|line| !is_expectation(line)).collect();
    let source = lines.join("\n").trim_end().to_owned() + "\n";
    let commands: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("; RUN: ")).collect();
    assert!(!commands.is_empty(), "{} has no RUN line", path.display());

    let (mut marks, mut outputs) = (BTreeMap::<u32, String>::new(), String::new());
    for command in commands {
        let arguments: Vec<_> = command.split_whitespace().collect();
        if arguments[0] != "check" {
            outputs += &transcript(&arguments, &source);
            continue;
        }
        let report = check(&arguments, &source);
        for found in &report.diagnostics {
            *marks.entry(found.place.line).or_default() += &mark(found, &source);
        }
        try_fixes(&report, &source, |fixed| check(&arguments, fixed))
            .map_err(|problem| format!("{}: {problem}", path.display()))?;
    }
    let marked = source
        .lines()
        .zip(1..)
        .map(|(line, number)| format!("{line}\n{}", marks.get(&number).map_or("", String::as_str)));
    expect_file(path, &(marked.collect::<String>() + &outputs))
}

fn check(arguments: &[&str], source: &str) -> Report {
    let output = statepoint(&[arguments, &["--json", "-"]].concat(), source);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let report: Report =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{stderr}\n{source}"));
    assert_eq!(output.status.code(), Some(i32::from(!report.is_clean())));
    report
}

fn transcript(arguments: &[&str], source: &str) -> String {
    let output = statepoint(&[arguments, &["-"]].concat(), source);
    let mut text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if !output.status.success() {
        text += &format!("{}\n", output.status);
    }
    let lines = text.lines().map(|line| format!(";> {line}").trim_end().to_owned() + "\n");
    if text.is_empty() { text } else { "\n".to_owned() + &lines.collect::<String>() }
}

fn mark(found: &Diagnostic, source: &str) -> String {
    let place = found.place;
    let line = source.lines().nth(place.line as usize - 1).unwrap_or_default();
    // The semicolon takes the first column.
    let start = (place.column as usize).max(2) - 1;
    let end = (place.column + place.end - place.start - 1) as usize;
    let carets = "^".repeat(end.min(line.len()).saturating_sub(start).max(1));
    let severity = format!("{:?}", found.severity).to_lowercase();
    let mut text = format!(
        ";{}{carets}\n; | {severity}[{}]: {}\n",
        " ".repeat(start - 1),
        found.code,
        found.message
    );
    text.extend(found.fixes.iter().map(|fix| format!("; | fix: {}\n", fix.title)));
    text
}

/// Each fix must remove its finding, and must not break a module that was well-formed.
pub fn try_fixes(
    report: &Report,
    source: &str,
    check: impl Fn(&str) -> Report,
) -> Result<(), String> {
    let count = |report: &Report, is_counted: &dyn Fn(&Diagnostic) -> bool| {
        report.diagnostics.iter().filter(|found| is_counted(found)).count()
    };
    for found in &report.diagnostics {
        for fix in &found.fixes {
            let fixed = apply(source, fix);
            let after = check(&fixed);
            let is_same = |other: &Diagnostic| other.code == found.code;
            let is_malformed = |other: &Diagnostic| MALFORMED.contains(&other.code.as_str());
            let is_error = |other: &Diagnostic| other.severity == Severity::Error;
            if count(&after, &is_same) >= count(report, &is_same)
                || count(&after, &is_malformed)
                    > count(report, &is_malformed).saturating_sub(usize::from(is_malformed(found)))
                || count(&after, &is_error) > count(report, &is_error)
            {
                return Err(format!(
                    "the fix \"{}\" gives\n{fixed}\n{:#?}",
                    fix.title, after.diagnostics
                ));
            }
        }
    }
    Ok(())
}
