//! File tests: each `tests/files/<area>/<name>.ll` shows one behaviour, with its expectations inline.
//!
//! Each `; RUN: <arguments>` line runs `statepoint <arguments> -` on the file. The findings of
//! `check` stand under their places, as `;   ^^^ error[code]: message`, and each of their fixes is
//! tried. Any other command's output and failing status follow at the end, as `;> line`.
//! `UPDATE_EXPECT=1` rewrites the expectations. Each file is a test, named `<area>/<name>.ll`.

#[path = "../support/command.rs"]
mod support;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use statepoint_playground::api::{Diagnostic, Report, Verdict};

use support::{expect_file, statepoint, try_fixes};

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    let areas = entries(&root).into_iter().filter(|path| path.is_dir());
    let trial = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().display().to_string();
        Trial::test(name, move || Ok(run_file(&path)?))
    };
    let trials: Vec<_> = areas.flat_map(|area| entries(&area)).map(trial).collect();
    assert!(!trials.is_empty());
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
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
    let is_unsure = report.verdict == Some(Verdict::Unsure);
    assert_eq!(
        output.status.code(),
        Some(if is_unsure { 3 } else { i32::from(!report.is_clean()) })
    );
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
    let severity =
        if found.unsure { "unsure".into() } else { format!("{:?}", found.severity).to_lowercase() };
    let mut text = format!(
        ";{}{carets}\n; | {severity}[{}]: {}\n",
        " ".repeat(start - 1),
        found.code,
        found.message
    );
    text.extend(found.fixes.iter().map(|fix| format!("; | fix: {}\n", fix.title)));
    text
}
