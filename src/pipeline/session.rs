//! One text under one set of settings. It is read once; functions are worked on one at a time.

use std::convert::Infallible;
use std::io;
use std::sync::OnceLock;

use super::{Locator, Outcome, Status};
use crate::api::{self, Settings};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::Module;
use crate::rewrite::{Options, Stage};
use crate::source::Span;
use crate::strategy::{Strategies, Strategy};
use crate::syntax::{self, Mode};
use crate::verify::{self, hazards::Collectors};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub input_bytes: usize,
    pub relocates_in_function: u64,
    pub relocates_in_module: u64,
}

impl Limits {
    pub const COMMAND_LINE: Limits = Limits {
        input_bytes: 256 << 20,
        relocates_in_function: 20_000_000,
        relocates_in_module: 20_000_000,
    };
    pub const PAGE: Limits = Limits {
        input_bytes: api::MAX_PAGE_BYTES as usize,
        relocates_in_function: 2_000_000,
        relocates_in_module: u64::MAX,
    };

    pub fn too_large(self) -> String {
        format!("the input is larger than the limit of {} MiB", self.input_bytes >> 20)
    }
}

pub struct Session {
    pub text: String,
    pub settings: Settings,
    /// As it was read, but for the declarations that rewriting adds.
    pub module: Module,
    pub strategies: Strategies,
    /// From reading, and about the module as a whole.
    pub diagnostics: Vec<Diagnostic>,
    pub options: Options,
    pub(super) limits: Limits,
    pub(super) strips: Option<bool>,
    #[cfg(feature = "worker")]
    pub(super) inspected: Option<super::inspect::Inspected>,
    pub(super) collectors: OnceLock<Collectors>,
}

pub fn rewrite_options(settings: &Settings, max_relocates: u64) -> Options {
    Options {
        remat_threshold: settings.remat_threshold,
        remat_at_uses: settings.remat_at_uses,
        allow_no_deopt: settings.allow_no_deopt,
        max_relocates,
        until: Stage::Relocations,
    }
}

/// The strategies of `text` and `settings`, and what is wrong with their definitions.
pub fn read_strategies(text: &str, settings: &Settings) -> (Strategies, Vec<Diagnostic>) {
    let parsed = || settings.strategies.iter().map(|definition| Strategy::parse(definition));
    let (strategies, mut problems) =
        Strategies::read(text, &parsed().flatten().collect::<Vec<_>>());
    let located = |message| Diagnostic::error(Code::BadStrategy, Span::default(), message);
    problems.extend(parsed().filter_map(Result::err).map(located));
    (strategies, problems)
}

impl Session {
    pub fn new(text: impl Into<String>, settings: &Settings, limits: Limits) -> Session {
        let mut session = Session {
            text: text.into(),
            settings: settings.clone(),
            module: Module::default(),
            strategies: Strategies::default(),
            diagnostics: Vec::new(),
            options: rewrite_options(settings, limits.relocates_in_function),
            limits,
            strips: None,
            #[cfg(feature = "worker")]
            inspected: None,
            collectors: OnceLock::new(),
        };
        if session.text.len() > limits.input_bytes {
            session.text = String::new();
            let error = Diagnostic::error(Code::LimitExceeded, Span::default(), limits.too_large());
            session.diagnostics.push(error);
            return session;
        }
        let reading = syntax::read(&session.text, Mode::Lenient);
        let (strategies, problems) = read_strategies(&session.text, settings);
        let violations = verify::check_declarations(&reading.module);
        session.diagnostics = reading.diagnostics;
        session.diagnostics.extend(problems.into_iter().chain(verify::diagnostics_of(violations)));
        (session.module, session.strategies) = (reading.module, strategies);
        session
    }

    pub fn locator(&self) -> Locator<'_> {
        Locator::new(&self.text, &self.module)
    }

    /// Whether there is anything to print: the text was read whole, or at least one function was.
    pub fn has_module(&self) -> bool {
        self.module.definitions().next().is_some()
            || !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn report(&mut self) -> api::Report {
        let Ok(report) = self.report_with(|_, _| Ok::<_, Infallible>(()));
        report
    }

    /// Works through all functions, declarations too, and shows each to `visit` before dropping it.
    pub fn report_with<E>(
        &mut self,
        mut visit: impl FnMut(&Session, &Outcome) -> Result<(), E>,
    ) -> Result<api::Report, E> {
        let (mut diagnostics, mut summaries) = (self.diagnostics.clone(), Vec::new());
        let mut allowance = self.limits.relocates_in_module;
        let mut next = self.module.function_after(None);
        while let Some(id) = next {
            let max_relocates = self.options.max_relocates.min(allowance);
            let outcome = self.outcome_with(id, &Options { max_relocates, ..self.options });
            visit(self, &outcome)?;
            let function = &self.module.functions[id];
            if function.is_defined() || function.unreadable {
                let summary = self.summary(&outcome);
                if outcome.status == Status::Rewritten {
                    allowance = allowance.saturating_sub(summary.relocates);
                }
                summaries.push((function.name_span, summary));
                diagnostics.extend(super::judge::function(self, &outcome));
            }
            diagnostics.extend(outcome.diagnostics);
            next = self.module.function_after(Some(id));
        }
        diagnostics.sort_by_key(|diagnostic| (diagnostic.span.start, diagnostic.severity));
        diagnostics.dedup();
        let locator = self.locator();
        let placed =
            |(span, summary)| api::FunctionSummary { place: locator.place(span), ..summary };
        Ok(api::Report {
            schema: api::SCHEMA,
            diagnostics: diagnostics.into_iter().map(|found| locator.diagnostic(found)).collect(),
            functions: summaries.into_iter().map(placed).collect(),
        })
    }

    fn summary(&self, outcome: &Outcome) -> api::FunctionSummary {
        let (view, counts) = (outcome.view(&self.module), outcome.counts(&self.module));
        api::FunctionSummary {
            name: view.name().to_owned(),
            place: api::Place::default(),
            strategy: view.function.gc.map(|(name, _)| self.module.symbols[name].to_owned()),
            statepoints: counts.statepoints,
            relocates: counts.relocates,
            left_alone: outcome.left_alone(&self.module, &self.strategies),
        }
    }

    /// Prints each function as soon as it is rewritten.
    pub fn print_rewritten(&mut self, out: &mut impl io::Write) -> io::Result<api::Report> {
        let mut printer = syntax::ModulePrinter::head(&self.module, out)?;
        let report =
            self.report_with(|session, outcome| printer.function(outcome.view(&session.module)))?;
        printer.tail(&self.module)?;
        Ok(report)
    }
}
