//! `statepoint check`

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::annotations::{self, Annotation};
use super::settings::SettingFlags;
use super::sources::Sources;
use super::{Exit, Failure, files, render};
use crate::api::{Diagnostic, FunctionSummary, Report, SCHEMA, Severity, Verdict};
use crate::diagnostic::Code;
use crate::driver::Session;
use crate::driver::remarks::fold_remarks;
use crate::ir::IndexSet;
use crate::wording;

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, whole or as pasted; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the files for one program, in which each name stands for its definition
    #[arg(long)]
    program: bool,
    /// Do not report findings with this code, unless they say that something was not checked
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code)]
    allow: Vec<Code>,
    /// Exit with 0, not 3, where the verdict is "unsure"
    #[arg(long)]
    allow_unsure: bool,
    /// Print one JSON report, for all files, to standard output
    #[arg(long)]
    json: bool,
    /// Print the findings to standard output, in a form for a pull request
    #[arg(long, conflicts_with = "json")]
    format: Option<Format>,
    #[command(flatten)]
    settings: SettingFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Workflow commands of GitHub Actions
    Github,
    /// One SARIF 2.1.0 log, for code scanning
    Sarif,
}

pub fn code(name: &str) -> Result<Code, String> {
    name.parse().map_err(|_| "no finding has this code; `statepoint explain` lists them".to_owned())
}

#[derive(Default, Serialize)]
struct Combined {
    schema: u32,
    verdict: Option<Verdict>,
    assumptions: Vec<String>,
    diagnostics: Vec<InFile<Diagnostic>>,
    functions: Vec<InFile<FunctionSummary>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum InFile<T> {
    Single {
        file: String,
        #[serde(flatten)]
        item: T,
    },
    /// Each of its places names its own file.
    Joined(serde_json::Value),
}

fn in_file<T: Serialize>(session: &Session, file: &str, items: Vec<T>) -> Vec<InFile<T>> {
    let sources = (!session.files.is_empty()).then(|| Sources::of(session, file));
    let placed = |item| match &sources {
        Some(sources) => InFile::Joined(sources.in_files(&item)),
        None => InFile::Single { file: file.to_owned(), item },
    };
    items.into_iter().map(placed).collect()
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let mut combined = Combined { schema: SCHEMA, ..Combined::default() };
    let (mut promised, mut is_any_safe) = (Vec::new(), false);
    let (mut exit, mut annotations) = (Exit::Clean, Vec::new());
    for paths in arguments.files.chunks(if arguments.program { arguments.files.len() } else { 1 }) {
        let session = match arguments.settings.open_program(paths) {
            Ok(session) => session,
            Err(failure) => {
                exit = exit.max(failure.report());
                continue;
            }
        };
        let (name, mut report) = (files::display(&paths[0]), session.report());
        promised.extend(allow(&arguments.allow, &mut report));
        session.give_verdicts(&mut report);
        is_any_safe |= report.verdict == Some(Verdict::Safe);
        combined.verdict = combined.verdict.max(report.verdict);
        combined.assumptions = Vec::from_iter(IndexSet::from_iter(
            combined.assumptions.into_iter().chain(report.assumptions.clone()),
        ));
        exit = exit.max(Exit::of(&report));
        if arguments.json {
            combined.diagnostics.extend(in_file(&session, &name, report.diagnostics));
            combined.functions.extend(in_file(&session, &name, report.functions));
        } else if arguments.format.is_some() {
            let (sources, (others, remarks)) =
                (Sources::of(&session, &name), fold_remarks(report.diagnostics.clone()));
            annotations.extend(
                others.into_iter().chain(remarks).map(|found| Annotation::new(&sources, found)),
            );
            // The runner takes commands from standard error too, so no text of the user's goes there.
            writeln!(files::stderr(), "{}", summary(&report))?;
        } else {
            render::in_sources(&Sources::of(&session, &name), &report.diagnostics)?;
            if crate::history::is_log(&session.text) {
                render::note(
                    "this is a log of passes; `statepoint blame` finds the one that made a function wrong",
                );
            }
            let name = if paths.len() > 1 {
                format!("The program of {} files", paths.len())
            } else {
                name.into()
            };
            writeln!(files::stderr(), "{name}: {}", summary(&report))?;
        }
    }
    let promised = arguments.allow.iter().filter(|code| promised.contains(code));
    combined.assumptions.extend(
        promised
            .map(|code| format!("No `{}` finding is a bug, as `--allow` promises.", code.name())),
    );
    if exit == Exit::Usage {
        combined.verdict = combined.verdict.filter(|&verdict| verdict == Verdict::Wrong);
    }
    match arguments.format {
        Some(Format::Github) => {
            files::print(&String::from_iter(annotations.iter().map(Annotation::workflow_command)))?
        }
        Some(Format::Sarif) => {
            files::print_json(&annotations::sarif(&annotations, exit != Exit::Usage))?
        }
        None => {}
    }
    if arguments.json {
        files::print_json(&combined)?;
    } else if is_any_safe {
        writeln!(files::stderr(), "\"Safe\" assumes:\n- {}", combined.assumptions.join("\n- "))?;
    }
    let is_unsure = combined.verdict == Some(Verdict::Unsure) && !arguments.allow_unsure;
    Ok(if is_unsure { Exit::Undecided } else { exit })
}

/// Gives the codes of what it dropped.
fn allow(codes: &[Code], report: &mut Report) -> IndexSet<Code> {
    let mut dropped = IndexSet::default();
    report.diagnostics.retain_mut(|found| {
        let Some(code) = codes.iter().find(|code| code.name() == found.code) else { return true };
        let stays = !code.can_be_allowed();
        let why = "`--allow` does not drop this, since the code here has not been checked.";
        found.help.extend(stays.then(|| why.to_owned()));
        dropped.extend((!stays).then_some(*code));
        stays
    });
    dropped
}

/// Such as "wrong, 1 warning, 2 statepoints added by the rewrite, 3 relocates".
fn summary(Report { verdict, diagnostics, functions, .. }: &Report) -> String {
    let found = |severity| diagnostics.iter().filter(|found| found.severity == severity).count();
    let total = |count: fn(&FunctionSummary) -> u64| functions.iter().map(count).sum::<u64>();
    let (all, written) = (total(|it| it.statepoints), total(|it| it.written_statepoints));
    let unsure = functions.iter().filter(|it| it.verdict == Some(Verdict::Unsure)).count();
    let counts = [
        (found(Severity::Error), "error", ""),
        (found(Severity::Warning), "warning", ""),
        (if functions.len() > 1 { unsure } else { 0 }, "function", " in doubt"),
        (written as usize, "statepoint", " in the input"),
        (all.saturating_sub(written) as usize, "statepoint", " added by the rewrite"),
        (total(|it| it.relocates) as usize, "relocate", ""),
    ];
    let counts = counts.iter().filter(|(number, ..)| *number > 0);
    let counts = counts.map(|&(number, noun, rest)| wording::count(number, noun) + rest);
    let verdict = verdict.map_or("clean by LLVM's rules", Verdict::name).to_owned();
    let none = (all + written == 0).then(|| "no statepoints".into());
    Vec::from_iter([verdict].into_iter().chain(counts).chain(none)).join(", ")
}
