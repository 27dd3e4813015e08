//! A regression test for LLVM's `lit`. It passes on `opt` 22, so where that fails it pins the failure.

use super::checks::{self, Check};
use super::forecast::{Forecast, Prediction, fate, llvm_states};
use super::patterns::{has_directive, literal};
use super::translation::{module_for_opt, translate};
use crate::api::{Report, Severity};
use crate::driver::{Session, Status};
use crate::ir::FunctionId;

const MAX_FINDINGS: usize = 10;
/// FileCheck needs no flag for it.
const DEFAULT_PREFIX: &str = "CHECK";

/// `report` is the session's own. Fails with the reason why there can be no test.
pub fn regression_test(session: &Session, report: &Report) -> Result<String, &'static str> {
    let unit = module_for_opt(session);
    let session = unit.as_ref().unwrap_or(session);
    let translation = translate(session).ok_or("not all of the text could be read")?;
    let Forecast { session, predictions } = Forecast::new(session, &translation);
    let functions: Vec<_> = session.module.definitions().collect();
    if functions.is_empty() && !matches!(predictions[0], Prediction::Rejected { .. }) {
        return Err("the module defines no function");
    }
    let predictions: Vec<_> = predictions.iter().zip([DEFAULT_PREFIX, "VERIFY"]).collect();

    let mut test: String = predictions
        .iter()
        .map(|(prediction, prefix)| run_line(prediction, prefix, &session))
        .collect();
    test += &preface(report, &translation.caveats);
    test.extend(
        predictions.iter().map(|(prediction, prefix)| failure_checks(prediction, prefix, &session)),
    );
    test.push('\n');
    let (mut functions, lines) = (functions.into_iter().peekable(), session.locator().lines);
    let numbered = translation.text.lines().zip(1..);
    for (line, number) in numbered.skip_while(|(line, _)| line.is_empty()) {
        let begins =
            |&id: &FunctionId| lines.line(session.module.functions[id].span.start) == number;
        if let Some(id) = functions.next_if(begins) {
            for (prediction, prefix) in &predictions {
                test += &function_checks(&session, id, prediction, prefix);
            }
        }
        test += &defused(line);
        test.push('\n');
    }
    Ok(test)
}

fn run_line(prediction: &Prediction, prefix: &str, session: &Session) -> String {
    let (ending, errors) = match prediction {
        Prediction::Rejected { aborts: true, .. } | Prediction::Crashes => {
            ("not --crash ", " 2>&1")
        }
        Prediction::Rejected { .. } => ("not ", " 2>&1"),
        Prediction::Verifies { .. } => ("", " 2>&1"),
        Prediction::Rewrites | Prediction::Miscompiles => ("", ""),
    };
    let command = prediction.run().command(&session.settings);
    let prefix =
        if prefix == DEFAULT_PREFIX { String::new() } else { format!(" --check-prefix={prefix}") };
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

fn failure_checks(prediction: &Prediction, prefix: &str, session: &Session) -> String {
    let polls = if session.settings.polls { "|place-safepoints" } else { "" };
    match prediction {
        Prediction::Rejected { message, .. } => format!(";\n; {prefix}: {}\n", literal(message)),
        Prediction::Crashes => format!(
            ";\n; This pins the crash. Once that is mended, drop `not --crash` and the next line, and\n\
             ; pass --check-prefix=FIXED, whose lines hold the right rewrite where there is one.\n\
             ; {prefix}: Running pass \"{{{{rewrite-statepoints-for-gc|verify{polls}}}}}\"\n"
        ),
        Prediction::Miscompiles => ";\n; `opt` gets this wrong. The right rewrite, where there is one, has the prefix FIXED.\n".into(),
        Prediction::Rewrites | Prediction::Verifies { .. } => String::new(),
    }
}

fn function_checks(
    session: &Session,
    id: FunctionId,
    prediction: &Prediction,
    prefix: &str,
) -> String {
    let outcome = session.outcome(id);
    let (source, after) = (session.module.view(id), outcome.view(&session.module));
    let lines = |prefix, checks: Vec<Check>| checks.iter().map(|it| it.line(prefix)).collect();
    let rewrite = || match outcome.status {
        Status::Rewritten | Status::NotAsked => checks::rewrite(source, after),
        Status::IllFormed | Status::Refused(_) => vec![checks::label(after)],
    };
    match prediction {
        Prediction::Rejected { .. } => String::new(),
        Prediction::Crashes => lines("FIXED", rewrite()),
        Prediction::Miscompiles if fate(&outcome) == Prediction::Miscompiles => {
            [checks::label(after).line(prefix), lines("FIXED", rewrite())].concat()
        }
        Prediction::Rewrites | Prediction::Miscompiles => lines(prefix, rewrite()),
        Prediction::Verifies { after_rewrite, .. } => {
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
