//! Promotes one stack slot to SSA values by editing the text, so that names and comments stay.
//!
//! With the stores in the place of safepoints, each epoch is a stretch in which the slot holds one
//! value: what a store put there or, at a join, a phi.

use rustc_hash::FxHashMap;

use super::WrittenFunction;
use super::patch::Patch;
use crate::diagnostic::Fix;
use crate::ir::{Flags, IndexMap, IndexSet, InstId, Intrinsic, Op, TypeId, Value};
use crate::syntax::value_text;
use crate::verify::{Epoch, Epochs, Point, ReachableCode};

pub fn slot(written: WrittenFunction, alloca: InstId) -> Option<Fix> {
    let graph = written.whole;
    let (view, body, slot) = (graph.view, graph.view.body, Value::Inst(alloca));
    let (ty, accesses) = accesses(graph, alloca)?;
    let epochs =
        Epochs::new(graph, |id, inst| matches!(inst.op, Op::Store(_)) && accesses.contains(&id));
    let is_load = |id: InstId| accesses.contains(&id) && matches!(body[id].op, Op::Load(_));

    let mut patch = Patch::new(written);
    let loads = accesses.iter().filter(|&&id| is_load(id) && graph.is_live(id));
    let needed =
        epochs.between(graph, epochs.of(slot), loads.map(|&id| epochs.of(Value::Inst(id))));
    let mut joins: Vec<_> =
        needed.filter_map(|(epoch, start)| Some((epoch, start.join?))).collect();
    joins.sort_unstable();
    let phis: FxHashMap<_, _> =
        joins.iter().map(|&(epoch, _)| (epoch, patch.name_after(slot, ".value"))).collect();

    let content = |mut epoch: Epoch| loop {
        let Some(start) = epochs.start(epoch).filter(|_| epoch != epochs.of(slot)) else {
            return "poison".to_owned();
        };
        match body[start.safepoint].operand(0) {
            _ if start.join.is_some() => return phis[&epoch].clone(),
            Value::Inst(load) if is_load(load) => epoch = epochs.of(Value::Inst(load)),
            stored => return value_text(view, stored),
        }
    };
    for &(epoch, block) in &joins {
        let live = graph.cfg.reachable_predecessors(block);
        let inputs: IndexMap<_, _> =
            live.map(|from| (from, content(epochs.at(Point::EndOf(from))))).collect();
        patch.phi((&phis[&epoch], ty), block, &inputs)?;
    }
    for (_, id) in body.walk() {
        if id == alloca || accesses.contains(&id) {
            patch.delete(id)?;
            continue;
        }
        for operand in body[id].operands.iter().filter(|it| it.value.inst().is_some_and(is_load)) {
            patch.replace(operand.span, content(epochs.of(operand.value)))?;
        }
    }
    patch.finish(format!("Promote `{}` to SSA values", value_text(view, slot)))
}

/// What the slot holds and all that mentions it, if it is only ever loaded and stored whole.
fn accesses(graph: &ReachableCode, alloca: InstId) -> Option<(TypeId, IndexSet<InstId>)> {
    let (view, body, slot) = (graph.view, graph.view.body, Value::Inst(alloca));
    let Op::Alloca { allocated, .. } = body[alloca].op else { return None };
    // In a struct or an array the pointer would be no better off as a value.
    view.module.types.address_space(allocated)?;
    let users = body.in_order().filter(|(_, inst)| inst.operands.iter().any(|it| it.value == slot));
    let users: IndexSet<_> = users.map(|(id, _)| id).collect();
    let is_simple = |&id: &InstId| match body[id].op {
        _ if body[id].flags.contains(Flags::VOLATILE) => false,
        Op::Load(_) => body[id].ty == allocated,
        Op::Store(_) => {
            body[id].operand(0) != slot && view.type_of(body[id].operand(0)) == allocated
        }
        Op::DebugRecord(_) => true,
        _ => view.module.intrinsic_of(&body[id]) == Some(Intrinsic::Lifetime),
    };
    users.iter().all(is_simple).then_some((allocated, users))
}
