//! `statepoint opt`: the driver, with `opt`'s strictness and its messages.

mod flags;
mod trace;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::{Exit, Failure, files, render};
use crate::api::Rules;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::driver::{Limits, Outcome, Pass, Session};
use crate::source::LineIndex;
use crate::syntax::Mode;
use crate::verify;
use flags::{Command, HELP, Task};

const TOOL: &str = "statepoint opt";

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    // Like `opt`, it has one status for every failure.
    let result = flags::parse(arguments.flags).map_err(Failure::usage).and_then(execute);
    Ok(result.unwrap_or_else(Failure::report).min(Exit::Findings))
}

fn execute(mut command: Command) -> Result<Exit, Failure> {
    if command.help {
        files::print(HELP)?;
        return Ok(Exit::Clean);
    }
    if !command.as_text && !command.disable_output {
        return Err(Failure::usage("bitcode cannot be written; add -S or -disable-output"));
    }
    let input = command.input.take().unwrap_or("-".into());
    let limits = command.max_relocates.map_or(Limits::COMMAND_LINE, Limits::of_command_line);
    command.settings.rules = Rules::Llvm;
    let text = files::read_for_good(&input)?;
    let mut session = Session::read(text, Mode::Strict, &command.settings, limits);
    session.poll_options = command.polls;
    if let Some(triple) = &command.triple {
        session.module.triple = Some(session.module.symbols.intern(triple));
        session.module.data_layout.assume_target(triple);
    }
    let (name, log) = (files::display(&input), BufWriter::new(Box::new(files::stderr()) as _));
    let mut job = Job { session, command, log, diagnostics: Vec::new() };
    let is_complete = job.accepts_input(&name)? && job.run_tasks()?;
    job.log.flush()?;
    let is_clean = is_complete && job.diagnostics.is_empty();
    if !job.diagnostics.is_empty() {
        let locator = job.session.locator();
        let located =
            Vec::from_iter(job.diagnostics.drain(..).map(|found| locator.diagnostic(found)));
        render::diagnostics(&name, &job.session.text, &located)?;
    }
    // The process is about to end, and freeing a large module takes a while.
    std::mem::forget(job);
    Ok(if is_clean { Exit::Clean } else { Exit::Findings })
}

struct Job {
    session: Session,
    command: Command,
    /// What `opt` writes to standard error.
    log: BufWriter<Box<dyn Write>>,
    /// The inputs on which `opt` itself crashes, and so has no message for.
    diagnostics: Vec<Diagnostic>,
}

/// Each method says whether the job may go on.
impl Job {
    fn accepts_input(&mut self, name: &str) -> io::Result<bool> {
        let Job { session, log, .. } = self;
        if let Some(error) = session.diagnostics.iter().find(|found| found.is_error()) {
            return print_error(&session.text, name, error, log).map(|()| false);
        }
        let all = session.all_violations();
        let is_broken = !all.is_empty();
        for group in all.chunk_by(|a, b| a.0 == b.0) {
            let view = group[0].0.map(|id| session.module.view(id));
            let violations = Vec::from_iter(group.iter().map(|(_, found)| found.clone()));
            log.write_all(verify::violation_report(view, &violations).as_bytes())?;
            if violations.iter().any(|found| found.is_fatal) {
                return Ok(false);
            }
        }
        if is_broken {
            writeln!(log, "{TOOL}: {name}: error: input module is broken!")?;
        }
        Ok(!is_broken)
    }

    /// Passes that follow each other run together, as they do for `check`, up to a rewrite.
    fn run_tasks(&mut self) -> io::Result<bool> {
        let mut waiting = Vec::new();
        for task in std::mem::take(&mut self.command.tasks) {
            let needs_result =
                matches!(task, Task::VerifySafepoints) || waiting.iter().any(Pass::is_rewrite);
            if needs_result && !self.apply(std::mem::take(&mut waiting))? {
                return Ok(false);
            }
            match task {
                Task::Pass(pass) => waiting.push(pass),
                Task::VerifySafepoints if !self.verify_safepoints()? => return Ok(false),
                // The input was verified, and the passes keep it well-formed.
                Task::Verify | Task::VerifySafepoints => {}
            }
        }
        if self.command.disable_output { self.apply(waiting) } else { self.print(waiting) }
    }

    fn prepare(&mut self, passes: Vec<Pass>) -> io::Result<bool> {
        let rewrites = passes.iter().any(Pass::is_rewrite);
        self.session.set_passes(passes);
        let Session { module, strategies, .. } = &self.session;
        let mut views = module.definitions().filter(|_| rewrites).map(|id| module.view(id));
        if let Some((name, _)) =
            views.find_map(|view| view.function.gc.filter(|_| strategies.of(view).is_none()))
        {
            return writeln!(self.log, "LLVM ERROR: unsupported GC: {}", &module.symbols[name])
                .map(|()| false);
        }
        if rewrites {
            trace::print(&self.session, self.command.trace, &mut self.log)?;
        }
        Ok(true)
    }

    fn apply(&mut self, passes: Vec<Pass>) -> io::Result<bool> {
        if passes.is_empty() {
            return Ok(true);
        } else if !self.prepare(passes)? {
            return Ok(false);
        }
        let mut functions = Vec::new();
        self.session.walk(unknown_to_opt, |outcome, found| {
            self.diagnostics.extend(found);
            functions.push(outcome.after);
            io::Result::Ok(())
        })?;
        self.session.replace_functions(functions);
        Ok(!self.diagnostics.iter().any(Diagnostic::is_error))
    }

    /// Prints each function and drops it, so the output is never held whole.
    fn print(&mut self, passes: Vec<Pass>) -> io::Result<bool> {
        if !self.prepare(passes)? {
            return Ok(false);
        }
        let (module, path) = (&self.session.module, self.command.output.as_deref());
        let mut out = files::Output::create(path.unwrap_or(Path::new("-")))?;
        out.write_all(self.session.strategies.comments().as_bytes())?;
        let mut printer = self.session.printer(&mut out)?;
        let typesetter = printer.typesetter();
        let prepare = |outcome: &Outcome| {
            (unknown_to_opt(outcome), typesetter.function(outcome.view(module)))
        };
        self.session.walk(prepare, |outcome, (found, ahead)| {
            self.diagnostics.extend(found);
            printer.function(outcome.view(module), ahead)
        })?;
        printer.tail(module)?;
        if self.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(false);
        }
        out.finish().map(|()| true)
    }

    fn verify_safepoints(&mut self) -> io::Result<bool> {
        let (session, print_only) = (&self.session, self.command.print_only);
        let answers = session.map_functions(&Vec::from_iter(session.module.definitions()), |id| {
            let states = session.states(session.module.view(id));
            (verify::safepoint_report(&states, print_only), states.illegal_uses.is_empty())
        });
        for (report, is_safe) in answers {
            self.log.write_all(report.as_bytes())?;
            if !print_only && !is_safe {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The problems for which `opt` has no message of its own.
fn unknown_to_opt(outcome: &Outcome) -> Vec<Diagnostic> {
    let is_told = |found: &&Diagnostic| {
        found.severity != Severity::Note && found.code != Code::UnknownStrategy
    };
    let told = outcome.diagnostics.iter().filter(is_told).cloned();
    told.map(|found| found.placed(|span| outcome.after.place(span))).collect()
}

fn print_error(text: &str, name: &str, error: &Diagnostic, log: &mut impl Write) -> io::Result<()> {
    let lines = LineIndex::new(text);
    let at = lines.line_column(error.span.start);
    let line = text[lines.line_span(at.line).range()].trim_end().replace(char::is_control, " ");
    writeln!(log, "{TOOL}: {name}:{}:{}: error: {}", at.line, at.column, error.message)?;
    writeln!(log, "{line}\n{}^", " ".repeat(at.column as usize - 1))
}
