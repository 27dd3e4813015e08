//! `statepoint reduce`

mod command;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;

use super::settings::SettingFlags;
use super::{Exit, Failure, check, files};
use crate::api::run::Setup;
use crate::api::{Diagnostic, EndingKind, RunOptions, Severity};
use crate::diagnostic::Code;
use crate::driver::Session;
use crate::export::{reduce_fault, reduce_finding, reduce_while};
use crate::reduce::{Options, Progress};
use crate::story::tell;
use crate::wording::count;
use command::Succeeds;

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, whole or as pasted; - is standard input. Several files are one program
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Keep the fault in which a run ends
    #[arg(long, conflicts_with_all = ["code", "command"])]
    fault: bool,
    /// The function that such a run starts in
    #[arg(long, value_name = "NAME", requires = "fault")]
    function: Option<String>,
    /// Answer one of the choices of such a run, as for `run`
    #[arg(long = "choose", value_name = "NAME=VALUE", requires = "fault", value_parser = super::run::choice)]
    choices: Vec<(String, String)>,
    /// Keep the first finding with this code [default: the first error, or else warning]
    #[arg(long, value_parser = check::code)]
    code: Option<Code>,
    /// Keep this shell command succeeding; {} stands for the file. For a crash, begin with `!`
    #[arg(long = "while", value_name = "COMMAND", conflicts_with = "code", value_parser = command)]
    command: Option<String>,
    /// Stop a run of the command after this long, and count it as failed
    #[arg(long, value_name = "SECONDS", default_value = "30", requires = "command", value_parser = seconds)]
    timeout: Duration,
    /// Go on until nothing more can be dropped, however long that takes
    #[arg(long)]
    exhaustive: bool,
    /// Replace names and strings by neutral ones, for private code
    #[arg(long)]
    neutral_names: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

fn command(line: &str) -> Result<String, &'static str> {
    line.contains("{}").then(|| line.to_owned()).ok_or("write {} where the file's name belongs")
}

fn seconds(number: &str) -> Result<Duration, &'static str> {
    let duration = number.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    duration.filter(|it| !it.is_zero()).ok_or("write a number above 0")
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let session = arguments.settings.open_program(&arguments.files)?;
    let (name, lines) = (
        if let [only] = &arguments.files[..] { files::display(only) } else { "the program".into() },
        session.text.lines().count(),
    );
    let spinner = ProgressBar::new_spinner();
    let mut show = |Progress { stage, tests, lines, .. }: Progress| {
        spinner.set_message(format!("{lines} lines after {tests} tests; trying {stage}"));
    };
    let announce = |kept: &str| {
        let kept = kept.replace(char::is_control, "\u{fffd}");
        let written = writeln!(files::stderr(), "{name}: reducing {lines} lines, keeping {kept}");
        spinner.enable_steady_tick(Duration::from_millis(100));
        written
    };
    let Arguments { neutral_names, exhaustive, .. } = arguments;
    let (options, mut stopped) = (Options { neutral_names, exhaustive }, 0);
    let reduced = match &arguments.command {
        Some(command) => {
            let mut condition = Succeeds::on(command, arguments.timeout, &session.text)?;
            announce("the command succeeding")?;
            let reduced = reduce_while(&session, &mut condition, options, &mut show);
            stopped = condition.stopped;
            reduced
        }
        None if arguments.fault => {
            let (function, choices) =
                (arguments.function.clone(), arguments.choices.iter().cloned().collect());
            let options_of_run = RunOptions {
                function,
                choices,
                as_written: session.settings.as_written,
                ..RunOptions::default()
            };
            let story = tell(&session, &options_of_run, 0)
                .map_err(|why| Failure::usage(why.to_string()))?;
            let no_fault = || {
                Failure::usage(format!("{name} has no fault to keep: {}", story.outcome.message))
            };
            if story.outcome.kind != EndingKind::Fault {
                return Err(no_fault());
            }
            announce(&format!("the fault: {}", story.outcome.message))?;
            let RunOptions { as_written, choices, .. } = options_of_run;
            let setup = Setup { function: Some(story.function.clone()), as_written, choices };
            reduce_fault(&session, &setup, options, &mut show).ok_or_else(no_fault)?
        }
        None => {
            let finding = choose(&session, arguments.code)
                .map_err(|reason| Failure::usage(format!("{name} has {reason}")))?;
            announce(&format!("[{}] {}", finding.code, finding.message))?;
            reduce_finding(&session, &finding, options, &mut show)
                .map_err(|why| Failure::usage(format!("{name} cannot be reduced: {why}")))?
        }
    };
    spinner.finish_and_clear();
    files::print(&reduced.text)?;
    let left = reduced.text.lines().count();
    writeln!(
        files::stderr(),
        "{name}: {left} of {lines} lines left after {} tests",
        reduced.tests
    )?;
    if stopped > 0 {
        let runs = count(stopped, "run");
        writeln!(
            files::stderr(),
            "{name}: stopped {runs} of the command; --timeout allows longer"
        )?;
    }
    if reduced.is_cut_short {
        writeln!(files::stderr(), "{name}: reached the limit on work; --exhaustive may drop more")?;
    }
    if !reduced.kept_names.is_empty() {
        let kept = reduced.kept_names.join(", ").replace(char::is_control, "\u{fffd}");
        writeln!(
            files::stderr(),
            "{name}: not replaced, because the result depends on it: {kept}"
        )?;
    }
    Ok(Exit::Clean)
}

fn choose(session: &Session, code: Option<Code>) -> Result<Diagnostic, String> {
    let found = session.report().diagnostics;
    let is_wanted = |found: &&Diagnostic| match code {
        Some(code) => found.code == code.name(),
        None => found.severity != Severity::Note,
    };
    found.iter().filter(is_wanted).min_by_key(|found| found.severity).cloned().ok_or_else(|| {
        let wanted = code.map_or("error or warning".into(), |it| format!("`{}`", it.name()));
        format!("no {wanted} to keep; `statepoint check` lists what it has")
    })
}
