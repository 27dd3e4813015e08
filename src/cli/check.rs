//! `statepoint check`

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::settings::SettingFlags;
use super::{Exit, Failure, files, render};
use crate::api::{Diagnostic, FunctionSummary, Report, SCHEMA, Severity};
use crate::diagnostic::Code;
use crate::wording;

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, whole or as pasted; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Do not report findings with this code, unless they say that something was not checked
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code)]
    allow: Vec<Code>,
    /// Print one JSON report, for all files, to standard output
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn code(name: &str) -> Result<Code, String> {
    name.parse().map_err(|_| "no finding has this code; `statepoint explain` lists them".to_owned())
}

#[derive(Serialize)]
struct Combined {
    schema: u32,
    diagnostics: Vec<InFile<Diagnostic>>,
    functions: Vec<InFile<FunctionSummary>>,
}

#[derive(Serialize)]
struct InFile<T> {
    file: String,
    #[serde(flatten)]
    item: T,
}

fn in_file<T>(file: &str, items: Vec<T>) -> impl Iterator<Item = InFile<T>> {
    items.into_iter().map(move |item| InFile { file: file.to_owned(), item })
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let mut combined = Combined { schema: SCHEMA, diagnostics: Vec::new(), functions: Vec::new() };
    let mut exit = Exit::Clean;
    for path in &arguments.files {
        let session = match arguments.settings.open(path) {
            Ok(session) => session,
            Err(failure) => {
                exit = exit.max(failure.report());
                continue;
            }
        };
        let (name, mut report) = (files::display(path), session.report());
        allow(&arguments.allow, &mut report);
        exit = exit.max(Exit::of(&report));
        if arguments.json {
            combined.diagnostics.extend(in_file(&name, report.diagnostics));
            combined.functions.extend(in_file(&name, report.functions));
        } else {
            print(&name, &session.text, &report)?;
        }
    }
    if arguments.json {
        files::print_json(&combined)?;
    }
    Ok(exit)
}

fn allow(codes: &[Code], report: &mut Report) {
    report.diagnostics.retain_mut(|found| {
        let Some(code) = codes.iter().find(|code| code.name() == found.code) else { return true };
        let stays = !code.can_be_allowed();
        let why = "`--allow` does not drop this, since the code here has not been checked.";
        found.help.extend(stays.then(|| why.to_owned()));
        stays
    });
}

fn print(name: &str, text: &str, report: &Report) -> Result<(), Failure> {
    render::diagnostics(name, text, &report.diagnostics)?;
    let mut parts: Vec<_> = [(Severity::Error, "error"), (Severity::Warning, "warning")]
        .map(|(severity, noun)| {
            (report.diagnostics.iter().filter(|found| found.severity == severity).count(), noun)
        })
        .into_iter()
        .filter(|&(number, _)| number > 0)
        .map(|(number, noun)| wording::count(number, noun))
        .collect();
    if parts.is_empty() {
        parts.push("clean".to_owned());
    }
    parts.push(wording::count(
        report.functions.iter().map(|function| function.statepoints).sum::<u64>(),
        "statepoint",
    ));
    parts.push(wording::count(
        report.functions.iter().map(|function| function.relocates).sum::<u64>(),
        "relocate",
    ));
    Ok(writeln!(files::stderr(), "{name}: {}", parts.join(", "))?)
}
