//! What becomes of one function.

use super::Session;
use crate::diagnostic::Diagnostic;
use crate::ir::{Function, FunctionId, FunctionView, Intrinsic, Module};
use crate::rewrite::{self, Counts, Options, Safepoint, Stage, Stripped};
use crate::strategy::{Statepoints, Strategies};
use crate::verify;

pub struct Outcome {
    pub id: FunctionId,
    /// The function afterwards. Its ids mean the same as in the source.
    pub after: Function,
    pub status: Status,
    pub safepoints: Vec<Safepoint>,
    pub stripped: Vec<Stripped>,
    /// From the well-formedness check and the rewrite. Pointers are judged separately.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Rewritten,
    /// Its strategy is missing or unknown, or does not opt in.
    NotAsked,
    /// Nothing may be assumed of its body.
    IllFormed,
    /// It has no correct rewrite, or one that would be as large as these counts.
    Refused(Option<Counts>),
}

impl Outcome {
    pub fn view<'a>(&'a self, module: &'a Module) -> FunctionView<'a> {
        FunctionView { module, id: self.id, function: &self.after, body: &self.after.body }
    }

    pub fn counts(&self, module: &Module) -> Counts {
        let mut counts = match self.status {
            Status::Refused(Some(planned)) => planned,
            _ => Counts::default(),
        };
        for (_, id) in self.after.body.walk() {
            match module.intrinsic_of(&self.after.body[id]) {
                Some(Intrinsic::Statepoint) => counts.statepoints += 1,
                Some(Intrinsic::Relocate) => counts.relocates += 1,
                _ => {}
            }
        }
        counts
    }

    /// Why the rewrite added no statepoint, as a sentence.
    pub fn left_alone(&self, module: &Module, strategies: &Strategies) -> Option<String> {
        let view = self.view(module);
        let gc = view.function.gc.map(|(name, _)| &module.symbols[name]);
        let reason =
            match (self.status, gc, strategies.of(view).map(|strategy| strategy.statepoints)) {
                (Status::Rewritten, ..) if !self.safepoints.is_empty() => return None,
                (Status::Rewritten, ..) if self.counts(module).statepoints > 0 => {
                    "it has its statepoints already".into()
                }
                (Status::Rewritten, ..) => "it has no call to wrap".into(),
                (Status::IllFormed, ..) if view.function.unreadable => {
                    "it could not be read".into()
                }
                (Status::IllFormed, ..) => "it is not well-formed".into(),
                (Status::Refused(_), ..) => "it cannot be rewritten; its error says why".into(),
                (Status::NotAsked, None, _) => "it names no `gc` strategy".into(),
                (Status::NotAsked, Some(gc), None) => format!("its strategy `{gc}` is unknown"),
                (Status::NotAsked, Some(gc), Some(Statepoints::Unused)) => {
                    format!("its strategy `{gc}` does not use statepoints")
                }
                (Status::NotAsked, Some(gc), _) => {
                    format!("its strategy `{gc}` does not opt in to the rewrite")
                }
            };
        Some(format!("The rewrite adds no statepoint to `@{}`: {reason}.", view.name()))
    }
}

impl Session {
    pub fn outcome(&mut self, id: FunctionId) -> Outcome {
        self.outcome_with(id, &self.options.clone())
    }

    /// With the rewrite stopped after `until`.
    #[cfg(feature = "worker")]
    pub fn outcome_until(&mut self, id: FunctionId, until: Stage) -> Outcome {
        self.outcome_with(id, &Options { until, ..self.options })
    }

    pub(super) fn outcome_with(&mut self, id: FunctionId, options: &Options) -> Outcome {
        let view = self.module.view(id);
        let violations = verify::check_function(view, &self.strategies);
        let is_well_formed = violations.is_empty() && !view.function.unreadable;
        let mut outcome = Outcome {
            id,
            after: view.function.clone(),
            status: if is_well_formed { Status::NotAsked } else { Status::IllFormed },
            safepoints: Vec::new(),
            stripped: Vec::new(),
            diagnostics: verify::diagnostics_of(violations),
        };
        if !view.function.span.is_empty() && view.function.is_defined() {
            outcome.diagnostics.extend(self.strategies.unknown(view));
        }
        if is_well_formed {
            self.transform(&mut outcome, options);
        }
        outcome
    }

    fn transform(&mut self, outcome: &mut Outcome, options: &Options) {
        let id = outcome.id;
        let mut body = std::mem::take(&mut outcome.after.body);
        if self.settings.mem2reg && !body.layout.is_empty() {
            body = rewrite::promote_slots(&mut self.module, id, body);
        }
        if let Some(strategy) = self.strategies.rewriting(self.module.view(id)) {
            match rewrite::rewrite_function(&mut self.module, id, body, strategy, options) {
                Ok(rewritten) => {
                    (body, outcome.safepoints) = (rewritten.body, rewritten.safepoints);
                    outcome.diagnostics.extend(rewritten.diagnostics);
                    outcome.status = Status::Rewritten;
                }
                Err(refusal) => {
                    body = self.module.functions[id].body.clone();
                    outcome.diagnostics.extend(refusal.diagnostics);
                    outcome.status = Status::Refused(refusal.counts);
                }
            }
        }
        if options.until == Stage::Relocations && self.strips() {
            let log = &mut outcome.stripped;
            outcome.after.attributes = rewrite::strip_prototype(&mut self.module, id, log);
            body = rewrite::strip_body(&mut self.module, id, body, log);
        }
        outcome.after.body = body;
    }

    /// Whether the rewrite changes any function, in which case it strips them all.
    fn strips(&mut self) -> bool {
        *self.strips.get_or_insert_with(|| {
            let ids: Vec<_> = self.module.definitions().collect();
            ids.into_iter().any(|id| {
                let view = self.module.view(id);
                self.strategies.rewriting(view).is_some()
                    && verify::check_function(view, &self.strategies).is_empty()
                    && rewrite::would_change(&mut self.module, id, &self.options)
            })
        })
    }
}
