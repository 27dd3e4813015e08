//! The calls of one function at which objects may move, whatever LLVM believes of them.

use super::callees::{Callees, Reach, Site};
use super::invocation::Invocation;
use super::{Epochs, ReachableCode};
use crate::analysis::{CallClass, Leaf, classify_call};
use crate::ir::*;
use crate::strategy::Strategy;

#[derive(Clone)]
pub enum Pause {
    Statepoint,
    /// The rewrite makes it a statepoint.
    Wrapped,
    /// It is no leaf, and stays a plain call. Holds the safepoint that it is known to reach.
    Unwrapped(Option<Site>),
    /// It is taken for a leaf, although its callee reaches a call that collects, or may.
    FalseLeaf(Leaf, Site),
    /// It is taken for a leaf, although it returns a new object.
    Allocator(Leaf),
}

pub struct Safepoints {
    pub calls: IndexMap<InstId, Pause>,
    pub epochs: Epochs,
    /// The invokes that collect only on their way to unwinding, by their pad. That begins the epoch.
    unwinding: IndexMap<InstId, InstId>,
    /// Whether a call that is left plain is a bug, unless shown not to collect.
    expects_statepoints: bool,
    places_polls: bool,
}

impl Safepoints {
    pub fn new(graph: &ReachableCode, strategy: &Strategy, callees: &Callees) -> Safepoints {
        let view = graph.view;
        let (mut calls, mut unwinding) = (IndexMap::default(), IndexMap::default());
        for (id, inst) in graph.insts() {
            let Some((class, call)) =
                classify_call(view, inst).zip(Invocation::of(view.module, inst))
            else {
                continue;
            };
            let has_body = call.callee().is_some_and(Function::is_defined);
            let is_marked = matches!(class, CallClass::Leaf(Leaf::MarkedCall | Leaf::MarkedCallee));
            let is_described = call.routine(callees.runtime).is_some();
            let reach =
                || match has_body || is_described || is_marked || class == CallClass::Safepoint {
                    true => callees.reach_of(view, &call),
                    false => Reach::default(),
                };
            let pause = match class {
                CallClass::Statepoint => Pause::Statepoint,
                CallClass::Safepoint if callees.never_collects(&call) => continue,
                CallClass::Safepoint if callees.wraps(view, inst) => Pause::Wrapped,
                // A helper without a strategy may call another, as long as that does not collect.
                CallClass::Safepoint
                    if view.function.gc.is_none() && has_body && reach().any().is_none() =>
                {
                    continue;
                }
                CallClass::Safepoint => Pause::Unwrapped(reach().any().filter(|site| site.is_sure)),
                CallClass::Leaf(why) => match reach() {
                    Reach { returning: Some(site), .. } => Pause::FalseLeaf(why, site),
                    Reach { unwinding: Some(site), .. }
                        if let Some(pad) = inst.successors().nth(1) =>
                    {
                        unwinding.extend(view.body.first_non_phi(pad).map(|pad| (pad, id)));
                        Pause::FalseLeaf(why, site)
                    }
                    _ if !has_body
                        && !is_described
                        && allocates(view.module, strategy, &call, why) =>
                    {
                        Pause::Allocator(why)
                    }
                    _ => continue,
                },
                CallClass::MustTail => continue,
            };
            calls.insert(id, pause);
        }
        let late: IndexSet<_> = unwinding.values().copied().collect();
        let epochs = Epochs::new(graph, |id, _| {
            (calls.contains_key(&id) && !late.contains(&id)) || unwinding.contains_key(&id)
        });
        let has_statepoints = calls.values().any(|pause| matches!(pause, Pause::Statepoint));
        let expects_statepoints = match view.function.gc {
            Some(_) => has_statepoints || callees.as_written,
            None => callees.has_gc() && !is_marked_as_leaf(view),
        };
        Safepoints {
            calls,
            epochs,
            unwinding,
            expects_statepoints,
            places_polls: callees.places_polls,
        }
    }

    /// The call behind an instruction that begins an epoch.
    pub fn call_of(&self, start: InstId) -> InstId {
        self.unwinding.get(&start).copied().unwrap_or(start)
    }

    /// Whether `call` is of a poll that the settings do not place. It has the span of what follows it.
    pub fn is_foreseen(&self, call: &Inst) -> bool {
        !self.places_polls && call.reason() == Some(Reason::Poll)
    }

    pub fn is_wrapped(&self, call: InstId) -> bool {
        matches!(self.calls.get(&call), Some(Pause::Wrapped))
    }

    /// Whether the module shows that the collector may run in `call`.
    pub fn is_sure(&self, call: InstId) -> bool {
        match &self.calls[&call] {
            Pause::Statepoint | Pause::Wrapped => true,
            Pause::Unwrapped(site) => self.expects_statepoints || site.is_some(),
            Pause::FalseLeaf(_, site) => site.is_sure,
            Pause::Allocator(_) => false,
        }
    }

    /// Whether there are statepoints, and whether there are other safepoints.
    pub fn kinds_present(&self) -> (bool, bool) {
        let mut is_statepoint = self.calls.values().map(|pause| matches!(pause, Pause::Statepoint));
        (is_statepoint.clone().any(|it| it), is_statepoint.any(|it| !it))
    }
}

pub fn is_marked_as_leaf(view: FunctionView) -> bool {
    view.module.attribute_sets[view.function.attributes.function]
        .string(Symbol::GC_LEAF_FUNCTION)
        .is_some()
}

/// A C library function that returns GC pointers is the runtime's own, whatever its name.
pub fn allocates(module: &Module, strategy: &Strategy, call: &Invocation, why: Leaf) -> bool {
    let is_managed = strategy.is_gc_type(&module.types, call.result)
        && module.types.address_space(call.result) != Some(0);
    let is_new = call.result_has(Symbol::NOALIAS)
        || call.has(Symbol::ALLOCKIND)
        || call.has(Symbol::ALLOCSIZE);
    is_managed && (why == Leaf::Library || (is_new && why != Leaf::Intrinsic))
}
