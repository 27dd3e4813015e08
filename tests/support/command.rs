//! What several of the tests need.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use statepoint_playground::api::{Diagnostic, Fix, Report, Severity};

/// The codes that mean that a module is not well-formed.
const MALFORMED: [&str; 4] = ["syntax", "undefined-name", "ill-formed", "bad-statepoint"];

/// Runs the command line with `input` on its standard input.
pub fn statepoint(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_statepoint"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that reads nothing may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

/// Compares a file with `actual` or, if `UPDATE_EXPECT` is set, overwrites it.
pub fn expect_file(path: &Path, actual: &str) -> Result<(), String> {
    let expected = std::fs::read_to_string(path).unwrap_or_default();
    if expected == actual {
        return Ok(());
    } else if std::env::var_os("UPDATE_EXPECT").is_some() {
        return std::fs::write(path, actual).map_err(|error| error.to_string());
    }
    let same = expected.lines().zip(actual.lines()).take_while(|(a, b)| a == b).count();
    let [expected, actual] =
        [&expected, actual].map(|text| text.lines().nth(same).unwrap_or("(the end)"));
    Err(format!(
        "{}:{}: set UPDATE_EXPECT=1 to accept this\nexpected: {expected}\n  actual: {actual}",
        path.display(),
        same + 1
    ))
}

pub fn apply(source: &str, fix: &Fix) -> String {
    let mut units: Vec<_> = source.encode_utf16().collect();
    let mut edits: Vec<_> = fix.edits.iter().collect();
    edits.sort_by_key(|edit| edit.place.start);
    assert!(edits.windows(2).all(|pair| pair[0].place.end <= pair[1].place.start), "{fix:?}");
    for edit in edits.into_iter().rev() {
        units.splice(
            edit.place.start as usize..edit.place.end as usize,
            edit.replacement.encode_utf16(),
        );
    }
    String::from_utf16(&units).unwrap()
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
