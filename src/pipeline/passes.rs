//! Runs a list of passes as `opt` does: strictly, and with its messages.

use std::io::{self, Write};

use rayon::prelude::*;

use super::Limits;
use super::session::{read_strategies, rewrite_options};
use super::trace::{self, Trace};
use crate::api::Settings;
use crate::diagnostic::{Diagnostic, Severity};
use crate::ir::{Body, Function, FunctionId, FunctionView, Module};
use crate::rewrite::{self, Options};
use crate::source::LineIndex;
use crate::strategy::{Strategies, Strategy};
use crate::syntax::{self, Mode, ModulePrinter};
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
    /// Whether all passes ran.
    pub is_complete: bool,
    /// The inputs on which `opt` itself crashes, and so has no message for.
    pub diagnostics: Vec<Diagnostic>,
}

/// `log` gets what `opt` writes to standard error, and `name` is what it calls the input.
/// `open_output` is called only once it is certain that a whole module will be printed.
pub fn run<Out: Write>(
    text: &str,
    name: &str,
    job: &Job,
    log: &mut impl Write,
    open_output: Option<impl FnOnce() -> io::Result<Out>>,
) -> io::Result<Finished> {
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
            None => runner.verify_input(name)? && runner.run_all(open_output)?,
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

/// What `work` gives for each function, in the module's order.
fn on_all_cores<'m, T: Send>(
    module: &'m Module,
    work: impl Fn(FunctionView<'m>) -> T + Sync,
) -> Vec<T> {
    let ids: Vec<_> = module.definitions().collect();
    ids.into_par_iter().map(|id| work(module.view(id))).collect()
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
    fn run_all<Out: Write>(
        &mut self,
        open_output: Option<impl FnOnce() -> io::Result<Out>>,
    ) -> io::Result<bool> {
        // A final rewrite prints each function and drops it, so its output is never held whole.
        let (passes, ends_in_rewrite) = match self.job.passes.split_last() {
            Some((Pass::Rewrite, earlier)) if open_output.is_some() => (earlier, true),
            _ => (&self.job.passes[..], false),
        };
        for pass in passes {
            let may_go_on = match pass {
                Pass::Mem2Reg => self.promote_slots(),
                Pass::Rewrite => self.knows_strategies()? && self.rewrite_in_place()?,
                // The input was verified, and the other passes keep it well-formed.
                Pass::Verify => true,
                Pass::VerifySafepoints => self.verify_safepoints()?,
            };
            if !may_go_on {
                return Ok(false);
            }
        }
        if ends_in_rewrite && !self.knows_strategies()? {
            return Ok(false);
        }
        let Some(mut out) = open_output.map(|open| open()).transpose()? else { return Ok(true) };
        if ends_in_rewrite {
            let mut printer = ModulePrinter::head(&self.module, &mut out)?;
            self.rewrite(|module, id, function| {
                printer.function(FunctionView {
                    module,
                    id,
                    function: &function,
                    body: &function.body,
                })
            })?;
            printer.tail(&self.module)?;
        } else {
            syntax::print_module(&self.module, &mut out)?;
        }
        out.flush().map(|()| true)
    }

    fn definitions(&self) -> Vec<FunctionId> {
        self.module.definitions().collect()
    }

    fn verify_input(&mut self, name: &str) -> io::Result<bool> {
        let strategies = &self.strategies;
        let in_functions = on_all_cores(&self.module, |view| {
            (Some(view), verify::check_function(view, strategies))
        });
        let mut is_broken = false;
        for (view, violations) in
            in_functions.into_iter().chain([(None, verify::check_declarations(&self.module))])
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
        let print_only = self.job.print_only;
        let verdicts = on_all_cores(&self.module, |view| {
            let states = verify::pointer_states(view, verify::Rules::Llvm, &strategy);
            (verify::safepoint_report(&states, print_only), states.illegal_uses.is_empty())
        });
        for (report, is_safe) in verdicts {
            self.log.write_all(report.as_bytes())?;
            if !print_only && !is_safe {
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

    fn knows_strategies(&mut self) -> io::Result<bool> {
        let mut views = self.module.definitions().map(|id| self.module.view(id));
        let unknown =
            views.find_map(|view| view.function.gc.filter(|_| self.strategies.of(view).is_none()));
        if let Some((name, _)) = unknown {
            writeln!(self.log, "LLVM ERROR: unsupported GC: {}", &self.module.symbols[name])?;
        }
        Ok(unknown.is_none())
    }

    fn rewrite_in_place(&mut self) -> io::Result<bool> {
        let mut done = Vec::new();
        self.rewrite(|_, id, function| {
            done.push((id, function));
            Ok(())
        })?;
        done.into_iter().for_each(|(id, function)| self.module.functions[id] = function);
        Ok(!self.diagnostics.iter().any(Diagnostic::is_error))
    }

    /// Takes the body out of each function, and hands the function to `finish` rewritten.
    fn rewrite(
        &mut self,
        mut finish: impl FnMut(&Module, FunctionId, Function) -> io::Result<()>,
    ) -> io::Result<()> {
        let limit = self.job.max_relocates.unwrap_or(Limits::COMMAND_LINE.relocates_in_module);
        let mut options = rewrite_options(&self.job.settings, limit);
        let strips = self.definitions().into_iter().any(|id| {
            self.strategies.rewriting(self.module.view(id)).is_some()
                && rewrite::would_change(&mut self.module, id, &options)
        });
        let mut next = self.module.function_after(None);
        while let Some(id) = next {
            let mut body = self.rewrite_body(id, &mut options)?;
            let mut function = self.module.functions[id].clone();
            if strips {
                function.attributes =
                    rewrite::strip_prototype(&mut self.module, id, &mut Vec::new());
                body = rewrite::strip_body(&mut self.module, id, body, &mut Vec::new());
            }
            finish(&self.module, id, Function { body, ..function })?;
            next = self.module.function_after(Some(id));
        }
        Ok(())
    }

    fn rewrite_body(&mut self, id: FunctionId, options: &mut Options) -> io::Result<Body> {
        let (strategy, module) =
            (self.strategies.rewriting(self.module.view(id)), &mut self.module);
        if let Some(strategy) = strategy {
            trace::print(module, id, strategy, options, self.job.trace, self.log)?;
        }
        let body = std::mem::take(&mut module.functions[id].body);
        let Some(strategy) = strategy else { return Ok(body) };
        let (body, diagnostics) =
            match rewrite::rewrite_function(module, id, body, strategy, options) {
                Ok(rewritten) => {
                    options.max_relocates -= rewritten.relocates();
                    (rewritten.body, rewritten.diagnostics)
                }
                Err(refusal) => (refusal.body, refusal.diagnostics),
            };
        self.diagnostics
            .extend(diagnostics.into_iter().filter(|found| found.severity != Severity::Note));
        Ok(body)
    }
}
