//! A regression test for LLVM's `lit`. It passes on `opt` 22, so where that fails it pins the failure.

use super::checks::{self, Check};
use super::forecast::{Forecast, Step, fate, llvm_states};
use super::patterns::{has_directive, literal};
use super::translation::translate;
use crate::api::{Report, Severity};
use crate::ir::FunctionId;
use crate::pipeline::{Session, Status};

const MAX_FINDINGS: usize = 10;

/// `report` is the session's own. Fails with the reason why there can be no test.
pub fn regression_test(session: &Session, report: &Report) -> Result<String, &'static str> {
    let translation = translate(session).ok_or("not all of the text could be read")?;
    let Forecast { mut session, steps } = Forecast::new(session, &translation);
    let functions: Vec<_> = session.module.definitions().collect();
    if functions.is_empty() && !matches!(steps[0], Step::Rejected { .. }) {
        return Err("the module defines no function");
    }
    let steps: Vec<_> = steps.iter().zip(["CHECK", "VERIFY"]).collect();

    let mut test: String =
        steps.iter().map(|(step, prefix)| run_line(step, prefix, &session)).collect();
    test += &preface(report, &translation.caveats);
    test.extend(steps.iter().map(|(step, prefix)| failure_checks(step, prefix)));
    test.push('\n');
    let mut functions = functions.into_iter();
    for line in translation.text.trim_start().lines() {
        if let Some(id) = line.starts_with("define ").then(|| functions.next()).flatten() {
            for (step, prefix) in &steps {
                test += &function_checks(&mut session, id, step, prefix);
            }
        }
        test += &defused(line);
        test.push('\n');
    }
    Ok(test)
}

fn run_line(step: &Step, prefix: &str, session: &Session) -> String {
    let (ending, errors) = match step {
        Step::Rejected { aborts: true, .. } | Step::Crashes => ("not --crash ", " 2>&1"),
        Step::Rejected { .. } => ("not ", " 2>&1"),
        Step::Verifies { .. } => ("", " 2>&1"),
        Step::Rewrites | Step::Miscompiles => ("", ""),
    };
    let command = step.run().command(&session.settings);
    let prefix =
        if prefix == "CHECK" { String::new() } else { format!(" --check-prefix={prefix}") };
    format!("; RUN: {ending}{command} < %s{errors} | FileCheck %s{prefix}\n")
}

fn preface(report: &Report, caveats: &[&str]) -> String {
    let mut lines = vec![format!(
        "Written by Statepoint Playground {} for LLVM 22.",
        env!("CARGO_PKG_VERSION")
    )];
    lines.extend(caveats.iter().map(|&caveat| caveat.to_owned()));
    let findings = report.diagnostics.iter().filter(|found| found.severity != Severity::Note);
    lines.extend(findings.take(MAX_FINDINGS).map(|found| {
        let message = found.message.replace(char::is_control, " ");
        let message = if has_directive(&message) { message.replace(':', " ") } else { message };
        format!("{}: {message}", found.code)
    }));
    lines.iter().fold(";\n".to_owned(), |text, line| format!("{text}; {line}\n"))
}

fn failure_checks(step: &Step, prefix: &str) -> String {
    match step {
        Step::Rejected { message, .. } => format!(";\n; {prefix}: {}\n", literal(message)),
        Step::Crashes => format!(
            ";\n; This pins the crash. Once that is mended, drop `not --crash` and the next line, and\n\
             ; pass --check-prefix=FIXED, whose lines hold the right rewrite where there is one.\n\
             ; {prefix}: Running pass \"{{{{rewrite-statepoints-for-gc|verify}}}}\"\n"
        ),
        Step::Miscompiles => ";\n; `opt` gets this wrong. The right rewrite, where there is one, has the prefix FIXED.\n".into(),
        Step::Rewrites | Step::Verifies { .. } => String::new(),
    }
}

fn function_checks(session: &mut Session, id: FunctionId, step: &Step, prefix: &str) -> String {
    let outcome = session.outcome(id);
    let (source, after) = (session.module.view(id), outcome.view(&session.module));
    let lines = |prefix, checks: Vec<Check>| checks.iter().map(|it| it.line(prefix)).collect();
    let rewrite = || match outcome.status {
        Status::Rewritten | Status::NotAsked => checks::rewrite(source, after),
        Status::IllFormed | Status::Refused(_) => vec![checks::label(after)],
    };
    match step {
        Step::Rejected { .. } => String::new(),
        Step::Crashes => lines("FIXED", rewrite()),
        Step::Miscompiles if fate(&outcome) == Step::Miscompiles => {
            [checks::label(after).line(prefix), lines("FIXED", rewrite())].concat()
        }
        Step::Rewrites | Step::Miscompiles => lines(prefix, rewrite()),
        Step::Verifies { after_rewrite, .. } => {
            let states = llvm_states(if *after_rewrite { after } else { source });
            lines(prefix, checks::verifier(source, &states))
        }
    }
}

/// The same IR, with nothing left that `lit` would run or FileCheck obey. Both find their
/// directives anywhere, even in a string or a label.
fn defused(line: &str) -> String {
    if !has_directive(line) {
        return line.to_owned();
    }
    let pieces: Vec<_> = (line.split('"').enumerate())
        .map(|(index, piece)| match piece.split_once(':') {
            _ if index % 2 == 1 => piece.replace(':', r"\3A"),
            Some((label, rest)) if index == 0 && !label.contains(' ') => {
                format!("\"{label}\":{rest}")
            }
            _ => piece.to_owned(),
        })
        .collect();
    pieces.join("\"")
}
