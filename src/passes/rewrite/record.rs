//! What the rewrite reports about its work. Values are named as they were before it.

use crate::diagnostic::Diagnostic;
use crate::ir::{Body, Function, IndexMap, InstId, Symbol, Value};

pub struct Rewritten {
    pub body: Body,
    /// In the order of the text.
    pub safepoints: Vec<Safepoint>,
    /// What it calls that the module does not declare, in the order of first need.
    pub declared: IndexMap<Symbol, Function>,
    /// Where `opt` fails on this function, and what was removed as dead.
    pub diagnostics: Vec<Diagnostic>,
}

/// The function has no correct rewrite, or one that is too large.
pub struct Refusal {
    pub diagnostics: Vec<Diagnostic>,
    /// What a rewrite that is too large would have added.
    pub counts: Option<Counts>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub statepoints: u64,
    pub relocates: u64,
}

pub struct Safepoint {
    pub call: InstId,
    /// What replaces the call, once that stage has run.
    pub statepoint: Option<InstId>,
    /// In the order of `"gc-live"`, which lists those that are relocated.
    pub live: Vec<Live>,
    /// What would be live if no base had to be. Listed only by a run that ends with the bases.
    pub live_without_bases: Vec<Value>,
}

impl Safepoint {
    pub fn relocated(&self) -> impl Iterator<Item = &Live> {
        self.live.iter().filter(|live| matches!(live.fate, Fate::Relocated { .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Live {
    pub value: Value,
    pub base: Value,
    pub fate: Fate,
}

/// Costs are those compared with the threshold, so doubled after an invoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// `cost` is that of computing it again, if that is possible at all.
    Relocated {
        cost: Option<u8>,
    },
    RematerializedAfter {
        cost: u8,
    },
    RematerializedAtUses {
        cost: u8,
    },
    /// It points into no object that could move.
    ConstantBase,
}

/// An attribute or a kind of metadata that no longer holds once objects move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stripped {
    /// `None` for the function's prototype.
    pub inst: Option<InstId>,
    pub name: Symbol,
    pub is_metadata: bool,
}
