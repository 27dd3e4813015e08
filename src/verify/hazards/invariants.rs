//! Loads that promise that a GC pointer in memory never changes, although the collector changes it.

use rustc_hash::FxHashMap;

use super::interior::object_of;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::verify::finding::{MAX_FINDINGS, Words};
use crate::verify::{Point, States};

/// `states` are those of the body as it will be compiled, since the rewrite drops such promises.
pub fn invariant_pointers(states: &States) -> Vec<Diagnostic> {
    let (graph, view, words) = (&states.graph, states.graph.view, Words(states.graph.view));
    // An address in the heap is relocated, so that no optimiser takes it for the same afterwards.
    let loads = graph.insts().filter(|&(id, inst)| {
        matches!(inst.op, Op::Load(_))
            && states.origins.can_move(Value::Inst(id))
            && !states.origins.can_move(inst.operand(0))
    });
    let mut promised = FxHashMap::default();
    let warnings = loads.filter_map(|(id, load)| {
        let address = load.operand(0);
        if view.module.attachments[load.metadata].get(Symbol::INVARIANT_LOAD).is_some() {
            promised.insert(address, id);
        }
        let promise = *promised.get(&address).filter(|&&it| it == id || graph.dominates(Value::Inst(it), Point::Before(id)))?;
        let statepoint = states.epochs.crossed(object_of(graph, address), Point::Before(id))?;
        let name = words.name(Value::Inst(promise));
        let message = format!("{name} is an `!invariant.load` of a GC pointer, but {} may change it", words.safepoint(statepoint));
        let warning = Diagnostic::warning(Code::InvariantPointer, view.body[promise].span, message)
            .help("An optimiser may use the old address in place of a new load. Remove `!invariant.load`.")
            .help("LLVM's safepoint verifier sees the bug only once an optimiser has done that.");
        Some(words.collects(warning, statepoint))
    });
    warnings.take(MAX_FINDINGS).collect()
}
