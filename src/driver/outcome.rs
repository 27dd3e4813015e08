//! What becomes of one function.

use crate::diagnostic::Diagnostic;
use crate::ir::{Function, FunctionId, FunctionView, IndexMap, Intrinsic, Module, Symbol};
use crate::passes::polls::Placement;
use crate::passes::rewrite::{Counts, Safepoint, Stripped};
use crate::strategy::{Statepoints, Strategies};

pub struct Outcome {
    pub id: FunctionId,
    /// The function afterwards. Its ids mean the same as in the source.
    pub after: Function,
    pub status: Status,
    /// `None` if no polls were asked for, or the function is one that gets none.
    pub polls: Option<Placement>,
    /// Their calls may be part of a poll, and so unknown to the source.
    pub safepoints: Vec<Safepoint>,
    pub stripped: Vec<Stripped>,
    /// What it now calls that the module does not declare.
    pub declared: IndexMap<Symbol, Function>,
    /// From the well-formedness check and the passes. Pointers are judged separately.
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
    pub(super) fn unchanged(id: FunctionId, after: Function) -> Outcome {
        let (polls, safepoints, stripped, declared, diagnostics) = Default::default();
        Outcome {
            id,
            after,
            status: Status::NotAsked,
            polls,
            safepoints,
            stripped,
            declared,
            diagnostics,
        }
    }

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
        let (reason, view) = (self.left_alone_because(module, strategies)?, self.view(module));
        Some(format!("The rewrite adds no statepoint to `@{}`: {reason}.", view.name()))
    }

    /// The same, as a clause.
    pub fn left_alone_because(&self, module: &Module, strategies: &Strategies) -> Option<String> {
        let view = self.view(module);
        let gc = view.function.gc.map(|(name, _)| &module.symbols[name]);
        let statepoints = strategies.of(view).map(|strategy| strategy.statepoints);
        let reason = match (self.status, gc, statepoints) {
            (Status::Rewritten, ..) if !self.safepoints.is_empty() => return None,
            (Status::Rewritten, ..) if self.counts(module).statepoints > 0 => {
                "it has its statepoints already".into()
            }
            (Status::Rewritten, ..) => "it has no call to wrap".into(),
            (Status::IllFormed, ..) if view.function.unreadable => "it could not be read".into(),
            (Status::IllFormed, ..) => "it is not well-formed".into(),
            (Status::Refused(_), ..) => "it cannot be rewritten; its error says why".into(),
            (Status::NotAsked, None, _) => "it names no `gc` strategy".into(),
            (Status::NotAsked, Some(gc), None) => format!("its strategy `{gc}` is unknown"),
            (Status::NotAsked, Some(gc), Some(Statepoints::Unused)) => {
                format!("its strategy `{gc}` does not use statepoints")
            }
            (Status::NotAsked, _, Some(Statepoints::Rewritten)) => "it is judged as written".into(),
            (Status::NotAsked, Some(gc), _) => {
                format!("its strategy `{gc}` does not opt in to the rewrite")
            }
        };
        Some(reason)
    }
}
