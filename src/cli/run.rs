//! `statepoint run`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use super::settings::SettingFlags;
use super::sources::Sources;
use super::{Exit, Failure, files, render};
use crate::api::run::MAX_STEPS;
use crate::api::run::{EndingKind, RunOptions, StackFrame, Story};
use crate::api::{Diagnostic, Severity};
use crate::diagnostic::Code;
use crate::story::{MAX_TOLD, Obstacle, tell};
use crate::wording;

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, whole or as pasted; - is standard input. Several files are one program
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The function to run [default: main, else the first that no other calls; all with --search]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Try other choices, within a bound, and tell a run that ends in a fault, or else undecided
    #[arg(long)]
    search: bool,
    /// Answer one of the choices that a run lists, as in '%n=5' or '@more#2=false'
    #[arg(long = "choose", value_name = "NAME=VALUE", value_parser = choice)]
    choices: Vec<(String, String)>,
    /// Stop undecided after this many steps
    #[arg(long, value_name = "N", default_value_t = MAX_STEPS, value_parser = clap::value_parser!(u64).range(1..))]
    max_steps: u64,
    /// Of a long run too, print every step, and not just the first and last 200
    #[arg(long)]
    every_step: bool,
    /// Print only what the program prints, and the fault if there is one
    #[arg(long, conflicts_with_all = ["json", "every_step"])]
    quiet: bool,
    /// Print the run as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn choice(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.rsplit_once('=').ok_or("expected NAME=VALUE, as in '%n=5'")?;
    Ok((name.to_owned(), value.to_owned()))
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let session = arguments.settings.open_program(&arguments.files)?;
    let sources = Sources::of(&session, &files::display(&arguments.files[0]));
    let Arguments { function, choices, search, max_steps, .. } = arguments;
    let as_written = session.settings.as_written;
    let choices = choices.into_iter().collect();
    let options = RunOptions { function, as_written, choices, search, max_steps };
    let max_told = if arguments.every_step {
        u64::MAX
    } else if arguments.quiet {
        0
    } else {
        MAX_TOLD
    };
    let story = match tell(&session, &options, max_told) {
        Ok(story) => story,
        Err(obstacle @ (Obstacle::NoSuchFunction(_) | Obstacle::BadChoice(_))) => {
            return Err(Failure::usage(obstacle.to_string()));
        }
        Err(obstacle) => {
            let mut errors = session.report().diagnostics;
            errors.retain(|found| found.severity == Severity::Error);
            render::in_sources(&sources, &errors)?;
            return Err(Failure::Message(Exit::Findings, obstacle.to_string()));
        }
    };
    let is_missing = |code| code == Code::MissingDefinition && session.runtime.is_none();
    let unread =
        session.diagnostics.iter().filter(|found| found.is_error() || is_missing(found.code));
    let unread: Vec<_> = unread.map(|found| session.locator().diagnostic(found.clone())).collect();
    render::in_sources(&sources, &unread)?;
    let exit = match story.outcome.kind {
        _ if unread.iter().any(|found| found.severity == Severity::Error) => Exit::Findings,
        EndingKind::Finished => Exit::Clean,
        EndingKind::Fault => Exit::Findings,
        EndingKind::NotModelled | EndingKind::Undefined | EndingKind::OutOfSteps => Exit::Undecided,
    };
    if arguments.json && session.files.is_empty() {
        files::print_json(&story)?;
    } else if arguments.json {
        files::print_json(&sources.in_files(&story))?;
    } else {
        if arguments.quiet {
            // The program's bytes must not be able to send commands to a terminal.
            let is_shown = std::io::stdout().is_terminal();
            files::print(&if is_shown {
                render::printable(&story.output)
            } else {
                story.output.clone()
            })?;
        } else {
            print(&sources, &story)?;
        }
        render::in_sources(&sources, excerpt(&sources, story).as_slice())?;
    }
    Ok(exit)
}

fn print(sources: &Sources, story: &Story) -> Result<(), Failure> {
    let mut out = files::Output::standard();
    let mut line = |text: String| writeln!(out, "{}", render::printable(&text));
    let form = if story.rewritten { "rewritten" } else { "as written" };
    line(format!("Running @{}, {form}.", story.function))?;
    if !story.choices.is_empty() {
        let choices: Vec<_> = story
            .choices
            .iter()
            .map(|choice| format!("{}={}", choice.name, choice.value))
            .collect();
        line(format!("Choices: {}", choices.join(" ")))?;
    }
    line("\n   step   line".into())?;
    let (mut told, mut file) = (0, None);
    for step in &story.steps {
        if step.number > told + 1 {
            line(format!(
                "{:16}({} left out)",
                "",
                wording::count(step.number - told - 1, "step")
            ))?;
        }
        let here = sources.name_among_several(step.place);
        if let Some(name) = here.filter(|_| std::mem::replace(&mut file, here) != here) {
            line(format!("{:16}(in {name})", ""))?;
        }
        let mark = if step.collected { '*' } else { ' ' };
        line(format!("{:7}{:7}{mark} {}", step.number, step.place.line, step.sentence))?;
        told = step.number;
    }
    if !story.output.is_empty() {
        line(format!("\nThe program prints:\n{}", story.output.trim_end_matches('\n')))?;
    }
    let verdict = match story.outcome.kind {
        EndingKind::Finished => "No fault in",
        EndingKind::Fault => "A fault after",
        _ => "Undecided after",
    };
    let collections = wording::count(story.collections, "collection");
    line(format!("\n{verdict} {} and {collections}.", wording::count(story.step_count, "step")))?;
    match (story.searched.map(|runs| wording::count(runs, "run")), story.outcome.kind) {
        (Some(runs), EndingKind::Fault) => line(format!("The search found it in {runs}."))?,
        (Some(runs), EndingKind::Finished) => line(format!(
            "The search found no fault in {runs}, which does not prove that there is none."
        ))?,
        (Some(runs), _) => {
            line(format!("The search found no fault in {runs}, but could not finish this one."))?
        }
        (None, _) => {}
    }
    Ok(out.finish()?)
}

/// The ending as a message with its place, unless the run simply finished.
fn excerpt(sources: &Sources, Story { function, outcome, .. }: Story) -> Option<Diagnostic> {
    let (code, severity) = match outcome.kind {
        EndingKind::Finished => return None,
        EndingKind::Fault => ("fault", Severity::Error),
        _ => ("undecided", Severity::Note),
    };
    let frames = outcome.backtrace.iter().map(|StackFrame { function, place, debug }| {
        let (file, _) = sources.file_at(sources.lines.to_bytes(place.start));
        let source = debug.as_ref().map(|debug| format!(" ({debug})")).unwrap_or_default();
        format!("\n  @{function} at {file}:{}{source}", place.line)
    });
    let backtrace = (outcome.backtrace.len() > 1)
        .then(|| format!("The calls, innermost first:{}", String::from_iter(frames)));
    Some(Diagnostic {
        code: code.into(),
        severity,
        unsure: false,
        message: outcome.message,
        place: outcome.place,
        function: Some(function),
        debug: outcome
            .backtrace
            .first()
            .and_then(|frame| Some(frame.debug.clone()?.named_by(&outcome.labels))),
        labels: outcome.labels,
        module: None,
        example: None,
        help: Vec::from_iter(backtrace),
        fixes: Vec::new(),
    })
}
