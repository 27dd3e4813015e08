//! `statepoint reduce`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use indicatif::ProgressBar;
use tempfile::TempDir;

use super::settings::SettingFlags;
use super::{Exit, Failure, check, files};
use crate::api::{Diagnostic, Severity};
use crate::diagnostic::Code;
use crate::driver::Session;
use crate::export::{reduce_finding, reduce_while};
use crate::reduce::{Condition, Progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, whole or as pasted; - is standard input
    file: PathBuf,
    /// Keep the first finding with this code [default: the first error, or else warning]
    #[arg(long, value_parser = check::code)]
    code: Option<Code>,
    /// Keep this shell command succeeding; {} stands for the file. For a crash, begin with `!`
    #[arg(long = "while", value_name = "COMMAND", conflicts_with = "code", value_parser = command)]
    command: Option<String>,
    /// Replace names and strings by neutral ones, for private code
    #[arg(long)]
    neutral_names: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

fn command(line: &str) -> Result<String, &'static str> {
    line.contains("{}").then(|| line.to_owned()).ok_or("write {} where the file's name belongs")
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let session = arguments.settings.open(&arguments.file)?;
    let (name, lines) = (files::display(&arguments.file), session.text.lines().count());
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
    let reduced = match &arguments.command {
        Some(command) => {
            let mut condition = Succeeds::on(command, &session.text)?;
            announce("the command succeeding")?;
            reduce_while(&session, &mut condition, arguments.neutral_names, &mut show)
        }
        None => {
            let finding = choose(&session, arguments.code)
                .map_err(|reason| Failure::usage(format!("{name} has {reason}")))?;
            announce(&format!("[{}] {}", finding.code, finding.message))?;
            reduce_finding(&session, &finding, arguments.neutral_names, &mut show)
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

/// The command sees only a file of ours, so neither the input's name nor its text reach the shell.
struct Succeeds {
    line: String,
    file: PathBuf,
    _directory: TempDir,
}

impl Succeeds {
    /// Fails unless the command succeeds on `text`.
    fn on(command: &str, text: &str) -> Result<Succeeds, Failure> {
        let cannot = |error| Failure::usage(format!("cannot run the command: {error}"));
        let directory = TempDir::with_prefix("statepoint-").map_err(cannot)?;
        let file = directory.path().join("candidate.ll");
        let path = file.to_string_lossy();
        let line = command.replace("{}", &shlex::try_quote(&path).expect("a path holds no NUL"));
        let condition = Succeeds { line, file, _directory: directory };
        let run = |text| condition.shell(text).and_then(|mut shell| shell.output()).map_err(cannot);
        let output = run(text)?;
        let said = String::from_utf8_lossy(&output.stderr);
        let said: String = said.lines().take(5).flat_map(|line| ["\n", line]).collect();
        if !output.status.success() {
            return Err(Failure::usage(format!(
                "the command must succeed on the input, but ended with {}. \
                 To keep it failing, begin it with `!`{said}",
                output.status
            )));
        }
        if run("")?.status.success() {
            writeln!(files::stderr(), "warning: the command also succeeds on an empty file")?;
        }
        Ok(condition)
    }

    fn shell(&self, text: &str) -> io::Result<Command> {
        std::fs::write(&self.file, text)?;
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(&self.line).stdin(Stdio::null()).stdout(Stdio::null());
        Ok(shell)
    }
}

impl Condition for Succeeds {
    fn holds(&mut self, text: &str) -> bool {
        let status = self.shell(text).and_then(|mut shell| shell.stderr(Stdio::null()).status());
        status.is_ok_and(|status| status.success())
    }
}
