//! Which uses of a stale pointer are illegal.

use rustc_hash::FxHashSet;

use super::{IllegalUse, State, States};
use crate::ir::{CastOp, Inst, InstId, Op, Value};
use crate::strategy::Strategy;
use crate::verify::graph::{Point, Use, is_metadata_argument};
use crate::verify::origins::Source;
use crate::verify::pairs::{Pair, Proof, Prover, Relation, Roots};
use crate::verify::{Rules, members};

pub fn illegal(states: &States, strategy: &Strategy) -> Vec<IllegalUse> {
    let mut generations =
        Prover::new(&states.graph, Generations { states, roots: Roots::default() });
    let mut found = Vec::new();
    for (user, inst) in states.graph.insts().filter(|&(id, _)| !states.derives(id)) {
        let point = Point::Before(user);
        let epoch = states.epochs.at(point);
        let before = found.len();
        for (index, operand) in inst.uses().iter().enumerate() {
            let definition = operand.value;
            if !states.origins.can_move(definition) {
                continue;
            }
            let state = states.state_in(definition, epoch);
            if state != State::Relocated
                && (states.rules == Rules::Llvm || reads_pointer(states, strategy, user, index))
                && !is_metadata_argument(states.graph.view, inst, index)
                && let Some(safepoint) = states.blame(definition, point)
            {
                found.push(IllegalUse { at: Use { user, index }, definition, safepoint, state });
            }
        }
        if found.len() > before && matches!(inst.op, Op::ICmp(_)) {
            let is_legal = match states.rules {
                Rules::Llvm => llvm_allows_compare(states, user, inst),
                _ => allows_compare(&mut generations, inst),
            };
            found.truncate(if is_legal { before } else { found.len() });
        }
    }
    if states.rules != Rules::Llvm {
        excuse_null_tests(states, &mut found);
    }
    found
}

/// A pointer may be taken out of a stale vector or aggregate if it is only compared with null.
fn excuse_null_tests(states: &States, found: &mut Vec<IllegalUse>) {
    let (graph, body) = (&states.graph, states.graph.view.body);
    let extracts = |&id: &InstId| matches!(body[id].op, Op::ExtractElement | Op::ExtractValue(_));
    let mut harmless: FxHashSet<_> = found.iter().map(|it| it.at.user).filter(extracts).collect();
    if harmless.is_empty() {
        return;
    }
    let mut tested = FxHashSet::default();
    for (at, value) in graph.insts().flat_map(|(id, _)| graph.uses(id)) {
        let Some(id) = value.inst() else { continue };
        match states.is_null_test(at) {
            true => tested.insert(id),
            false => harmless.remove(&id),
        };
    }
    found.retain(|it| !(harmless.contains(&it.at.user) && tested.contains(&it.at.user)));
}

impl States<'_> {
    pub fn is_null_test(&self, at: Use) -> bool {
        let user = &self.graph.view.body[at.user];
        matches!(user.op, Op::ICmp(_))
            && self.origins.source(user.operand(1 - at.index)) == Source::Null
    }
}

/// Taking the integer out of a stale struct, or replacing its only pointer, reads no pointer.
fn reads_pointer(states: &States, strategy: &Strategy, user: InstId, index: usize) -> bool {
    let view = states.graph.view;
    match view.body[user].op {
        Op::ExtractValue(_) => states.origins.can_move(Value::Inst(user)),
        Op::InsertValue(_) if index == 0 => {
            members::keeps_pointers(view, strategy, &view.body[user])
        }
        _ => true,
    }
}

fn llvm_allows_compare(states: &States, user: InstId, compare: &Inst) -> bool {
    let epoch = states.epochs.at(Point::Before(user));
    let (left, right) = (compare.operand(0), compare.operand(1));
    [(left, right), (right, left)].into_iter().all(|(value, other)| {
        // LLVM asks this of a null-based instruction too, hence its false alarm on a late null.
        let state = value.is_local().then(|| states.state_in(value, epoch));
        match (state, states.origins.source(other)) {
            (Some(State::Relocated), _) => false,
            (_, Source::Null) => true,
            (Some(State::Poisoned), _) => false,
            (_, Source::Fixed) => states.origins.source(value) != Source::Heap,
            (_, Source::Heap) => true,
        }
    })
}

fn allows_compare(generations: &mut Prover<Generations>, compare: &Inst) -> bool {
    let states = generations.relation.states;
    let sides = [compare.operand(0), compare.operand(1)];
    let is_undefined = |side| states.graph.view.module.is_undefined(side);
    match sides.into_iter().find(|&side| !states.origins.can_move(side)) {
        // No object moves to or from null. Any other constant could be an address in the heap.
        Some(side) => states.origins.source(side) == Source::Null || is_undefined(side),
        None => generations.prove(sides.into()) == Proof::Holds,
    }
}

/// Two pointers are of one generation if no safepoint ran between the taking of their addresses.
struct Generations<'s, 'a> {
    states: &'s States<'a>,
    roots: Roots,
}

impl Relation for Generations<'_, '_> {
    fn root(&mut self, value: Value) -> Value {
        let body = self.states.graph.view.body;
        self.roots.find(value, |value| {
            let inst = body.definition(value)?;
            let derives =
                matches!(inst.op, Op::GetElementPtr(_) | Op::Freeze | Op::Cast(CastOp::Bitcast));
            derives.then(|| inst.operand(0))
        })
    }

    fn holds(&self, (left, right): Pair) -> bool {
        let states = self.states;
        let home = |value| states.born_stale(value).is_none().then(|| states.home(value));
        let can_move = states.origins.can_move(left) && states.origins.can_move(right);
        !can_move || (home(left).is_some() && home(left) == home(right))
    }

    fn moment(&self, root: Value) -> Value {
        self.states.moment(root)
    }
}
