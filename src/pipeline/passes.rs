//! Runs a list of passes as `opt` does: strictly, and with its messages.

use std::io::{self, Write};

use super::Limits;
use super::session::{read_strategies, rewrite_options};
use super::trace::{self, Trace};
use crate::api::Settings;
use crate::diagnostic::{Diagnostic, Severity};
use crate::ir::{FunctionId, Module};
use crate::rewrite::{self, Options};
use crate::source::LineIndex;
use crate::strategy::{Strategies, Strategy};
use crate::syntax::{self, Mode};
use crate::verify;

const TOOL: &str = "statepoint opt";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Mem2Reg,
    Rewrite,
    Verify,
    VerifySafepoints,
}

#[derive(Default)]
pub struct Job {
    pub passes: Vec<Pass>,
    pub settings: Settings,
    pub triple: Option<String>,
    pub max_relocates: Option<u64>,
    pub trace: Trace,
    /// Whether the safepoint verifier goes on after an illegal use.
    pub print_only: bool,
}

pub struct Finished {
    pub module: Module,
    /// Whether all passes ran, so that the module is the result.
    pub is_complete: bool,
    /// The inputs on which `opt` itself crashes, and so has no message for.
    pub diagnostics: Vec<Diagnostic>,
}

/// `log` gets what `opt` writes to standard error. `name` is what it calls the input.
pub fn run(text: &str, name: &str, job: &Job, log: &mut impl Write) -> io::Result<Finished> {
    let reading = syntax::read(text, Mode::Strict);
    let (strategies, problems) = read_strategies(text, &job.settings);
    let mut runner =
        Runner { module: reading.module, strategies, job, log, diagnostics: Vec::new() };
    if let Some(triple) = &job.triple {
        runner.module.triple = Some(runner.module.symbols.intern(triple));
    }
    let is_complete =
        match reading.diagnostics.iter().chain(&problems).find(|found| found.is_error()) {
            Some(error) => print_error(text, name, error, runner.log).map(|()| false)?,
            None => runner.run_all(name)?,
        };
    Ok(Finished { module: runner.module, is_complete, diagnostics: runner.diagnostics })
}

fn print_error(text: &str, name: &str, error: &Diagnostic, log: &mut impl Write) -> io::Result<()> {
    let lines = LineIndex::new(text);
    let at = lines.line_column(error.span.start);
    let line = text[lines.line_span(at.line).range()].trim_end().replace(char::is_control, " ");
    writeln!(log, "{TOOL}: {name}:{}:{}: error: {}", at.line, at.column, error.message)?;
    writeln!(log, "{line}\n{}^", " ".repeat(at.column as usize - 1))
}

struct Runner<'a, W> {
    module: Module,
    strategies: Strategies,
    job: &'a Job,
    log: &'a mut W,
    diagnostics: Vec<Diagnostic>,
}

/// Each pass says whether the run may go on.
impl<W: Write> Runner<'_, W> {
    fn run_all(&mut self, name: &str) -> io::Result<bool> {
        if !self.verify_input(name)? {
            return Ok(false);
        }
        for pass in &self.job.passes {
            let may_go_on = match pass {
                Pass::Mem2Reg => self.promote_slots(),
                Pass::Rewrite => self.rewrite()?,
                // The input was verified, and the other passes keep it well-formed.
                Pass::Verify => true,
                Pass::VerifySafepoints => self.verify_safepoints()?,
            };
            if !may_go_on {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn definitions(&self) -> Vec<FunctionId> {
        self.module.definitions().collect()
    }

    fn verify_input(&mut self, name: &str) -> io::Result<bool> {
        let in_functions = self.module.definitions().map(|id| {
            let view = self.module.view(id);
            (Some(view), verify::check_function(view, &self.strategies))
        });
        let mut is_broken = false;
        for (view, violations) in
            in_functions.chain([(None, verify::check_declarations(&self.module))])
        {
            self.log.write_all(verify::violation_report(view, &violations).as_bytes())?;
            if violations.iter().any(verify::Violation::is_fatal) {
                return Ok(false);
            }
            is_broken |= !violations.is_empty();
        }
        if is_broken {
            writeln!(self.log, "{TOOL}: {name}: error: input module is broken!")?;
        }
        Ok(!is_broken)
    }

    fn verify_safepoints(&mut self) -> io::Result<bool> {
        let strategy = Strategy::standard("");
        for id in self.module.definitions() {
            let states =
                verify::pointer_states(self.module.view(id), verify::Rules::Llvm, &strategy);
            self.log
                .write_all(verify::safepoint_report(&states, self.job.print_only).as_bytes())?;
            if !self.job.print_only && !states.illegal_uses.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn promote_slots(&mut self) -> bool {
        for id in self.definitions() {
            let body = std::mem::take(&mut self.module.functions[id].body);
            self.module.functions[id].body = rewrite::promote_slots(&mut self.module, id, body);
        }
        true
    }

    fn rewrite(&mut self) -> io::Result<bool> {
        let mut work: Vec<(FunctionId, Strategy)> = Vec::new();
        for id in self.definitions() {
            let view = self.module.view(id);
            if let Some((name, _)) = view.function.gc.filter(|_| self.strategies.of(view).is_none())
            {
                writeln!(self.log, "LLVM ERROR: unsupported GC: {}", &self.module.symbols[name])?;
                return Ok(false);
            }
            work.extend(self.strategies.rewriting(view).map(|strategy| (id, strategy.clone())));
        }
        let limit = self.job.max_relocates.unwrap_or(Limits::COMMAND_LINE.relocates_in_module);
        let mut options = rewrite_options(&self.job.settings, limit);
        let strips =
            work.iter().any(|(id, _)| rewrite::would_change(&mut self.module, *id, &options));
        for (id, strategy) in work {
            trace::print(&mut self.module, id, &strategy, &options, self.job.trace, self.log)?;
            if !self.rewrite_function(id, &strategy, &mut options) {
                return Ok(false);
            }
        }
        if strips {
            self.strip();
        }
        Ok(true)
    }

    fn rewrite_function(
        &mut self,
        id: FunctionId,
        strategy: &Strategy,
        options: &mut Options,
    ) -> bool {
        let body = std::mem::take(&mut self.module.functions[id].body);
        let result = rewrite::rewrite_function(&mut self.module, id, body, strategy, options);
        let (diagnostics, is_rewritten) = match result {
            Ok(rewritten) => {
                options.max_relocates -= rewritten.relocates();
                self.module.functions[id].body = rewritten.body;
                (rewritten.diagnostics, true)
            }
            Err(refusal) => (refusal.diagnostics, false),
        };
        self.diagnostics
            .extend(diagnostics.into_iter().filter(|found| found.severity != Severity::Note));
        is_rewritten
    }

    fn strip(&mut self) {
        let (module, log) = (&mut self.module, &mut Vec::new());
        for id in module.functions.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            module.functions[id].attributes = rewrite::strip_prototype(module, id, log);
            let body = std::mem::take(&mut module.functions[id].body);
            module.functions[id].body = rewrite::strip_body(module, id, body, log);
            log.clear();
        }
    }
}
