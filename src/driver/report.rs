//! Gathers what the passes and the judges find in all functions.

use std::convert::Infallible;
use std::io;

use super::{Outcome, Session, judges};
use crate::api::{self, FunctionSummary, Report};
use crate::diagnostic::Diagnostic;
use crate::ir::{FunctionId, Statepoint};
use crate::source::Span;
use crate::syntax::section_header;

/// A report whose places are still bytes.
pub struct Findings {
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    functions: Vec<(Span, FunctionSummary)>,
}

/// All that is found in one function. Spans count from its start.
#[derive(Clone)]
pub(super) struct Judged {
    pub diagnostics: Vec<Diagnostic>,
    summary: Option<FunctionSummary>,
}

impl Session {
    pub fn findings(&self) -> Findings {
        let Ok(findings) = self.findings_with(|_| (), |_, ()| Ok::<_, Infallible>(()));
        findings
    }

    /// Shows each function's outcome to `visit` before dropping it, with what `prepare` makes of it.
    pub fn findings_with<T: Send, E>(
        &self,
        prepare: impl Fn(&Outcome) -> T + Sync,
        mut visit: impl FnMut(&Outcome, T) -> Result<(), E>,
    ) -> Result<Findings, E> {
        let mut all = Vec::new();
        self.walk(
            |outcome| (self.verdict_on(outcome), prepare(outcome)),
            |outcome, (judged, prepared)| {
                all.push((outcome.id, judged));
                visit(&outcome, prepared)
            },
        )?;
        Ok(self.gather(all))
    }

    pub(super) fn verdict_on(&self, outcome: &Outcome) -> Judged {
        let is_judged = outcome.after.has_written_body() && !self.is_model(outcome.id);
        let mut diagnostics = if is_judged { judges::judge(self, outcome) } else { Vec::new() };
        diagnostics.extend(outcome.diagnostics.iter().cloned());
        Judged { diagnostics, summary: is_judged.then(|| self.summary(outcome)) }
    }

    pub(super) fn gather(&self, all: impl IntoIterator<Item = (FunctionId, Judged)>) -> Findings {
        let (mut diagnostics, mut functions) =
            ([self.diagnostics.clone(), self.doubts()].concat(), Vec::new());
        for (id, judged) in all {
            let function = &self.module.functions[id];
            diagnostics.extend(
                judged
                    .diagnostics
                    .into_iter()
                    .map(|found| found.placed(|span| function.place(span))),
            );
            functions.extend(
                judged.summary.map(|summary| (function.place(function.name_span), summary)),
            );
        }
        diagnostics.sort_by_key(|diagnostic| (diagnostic.span.start, diagnostic.severity));
        diagnostics.dedup();
        Findings { diagnostics, functions }
    }

    /// What the judges find in one function. Spans count from its start.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn judged(&self, outcome: &Outcome) -> Vec<Diagnostic> {
        let has_body = outcome.after.has_written_body();
        if has_body { judges::judge(self, outcome) } else { Vec::new() }
    }

    pub fn report(&self) -> Report {
        self.locate(self.findings())
    }

    /// The report on one function, for which the others are only callees.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn report_on(&self, id: FunctionId) -> Report {
        self.locate(self.gather([(id, self.verdict_on(&self.outcome(id)))]))
    }

    pub fn locate(&self, Findings { diagnostics, functions }: Findings) -> Report {
        let locator = self.locator();
        let placed = |(span, summary)| FunctionSummary { place: locator.place(span), ..summary };
        let mut report = Report {
            schema: api::SCHEMA,
            verdict: None,
            assumptions: Vec::new(),
            diagnostics: diagnostics.into_iter().map(|found| locator.diagnostic(found)).collect(),
            functions: functions.into_iter().map(placed).collect(),
        };
        self.give_verdicts(&mut report);
        report
    }

    fn summary(&self, outcome: &Outcome) -> FunctionSummary {
        let (view, counts) = (outcome.view(&self.module), outcome.counts(&self.module));
        let written = self.module.functions[outcome.id].body.insts.values();
        FunctionSummary {
            name: view.name().to_owned(),
            module: self.module.unit_name(self.module.unit_of(outcome.id)),
            place: api::Place::default(),
            strategy: view.function.gc.map(|(name, _)| self.module.symbols[name].to_owned()),
            verdict: None,
            statepoints: counts.statepoints,
            written_statepoints: written
                .filter(|inst| Statepoint::of(&self.module, inst).is_some())
                .count() as u64,
            relocates: counts.relocates,
            left_alone: outcome.left_alone(&self.module, &self.strategies),
        }
    }

    /// With the rewrite stopped after `until`, and nothing judged.
    #[cfg(feature = "worker")]
    pub fn print_until(
        &self,
        until: crate::passes::rewrite::Stage,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        if !self.module.units.is_empty() {
            return self.print_units(out, &|unit, out| unit.print_until(until, out));
        }
        let mut printer = self.printer(out)?;
        self.walk_until(
            until,
            |_| (),
            |outcome, ()| printer.function(outcome.view(&self.module), None),
        )?;
        printer.tail(&self.module)
    }

    /// LLVM rewrites each module of a program by itself. `print` is given each, after its header.
    pub fn print_units(
        &self,
        out: &mut dyn io::Write,
        print: &dyn Fn(&Session, &mut dyn io::Write) -> io::Result<()>,
    ) -> io::Result<()> {
        for (index, unit) in self.module.units.iter().enumerate() {
            let header =
                if unit.name.is_empty() { String::new() } else { section_header(&unit.name) };
            write!(out, "{}{header}", if index == 0 { "" } else { "\n" })?;
            print(&self.of_unit(unit), out)?;
        }
        out.flush()
    }

    /// Prints each function as soon as it is rewritten.
    pub fn print_rewritten(&self, out: &mut dyn io::Write) -> io::Result<Report> {
        if !self.module.units.is_empty() {
            self.print_units(out, &|unit, out| unit.print_rewritten(out).map(drop))?;
            return Ok(self.report());
        }
        out.write_all(self.strategies.comments().as_bytes())?;
        let mut printer = self.printer(out)?;
        let typesetter = printer.typesetter();
        let findings = self.findings_with(
            |outcome| typesetter.function(outcome.view(&self.module)),
            |outcome, ahead| printer.function(outcome.view(&self.module), ahead),
        )?;
        printer.tail(&self.module)?;
        Ok(self.locate(findings))
    }
}
