//! True bases: which object a pointer points into, and whether at its start. This follows more
//! than the rewrite does, which stops at calls, aggregates and integers.

use fixedbitset::FixedBitSet;

use crate::analysis::{Stripping, strip_one};
use crate::ir::{BinaryOp, CastOp, IndexSet, Intrinsic, Op, Value};
use crate::verify::graph::ReachableCode;
use crate::verify::{States, members, offsets};

/// How far offsets are followed in the hope that they cancel out.
const MAX_LINKS: usize = 32;

/// What one instruction does to the address that it takes from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::verify) enum Change {
    Add(i64),
    Mask(i64),
    Unknown,
}

const SAME: Change = Change::Add(0);

/// The one value from which `value` takes its address, if there is one.
pub(in crate::verify) fn link(graph: &ReachableCode, value: Value) -> Option<(Value, Change)> {
    let (view, inst) = (graph.view, graph.view.body.definition(value)?);
    let literal = |index| view.module.as_int(inst.operand(index)).map(|n| n as i64);
    let first = || inst.operand(0);
    Some(match &inst.op {
        Op::GetElementPtr(_) => {
            (first(), offsets::constant_step(view, inst).map_or(Change::Unknown, Change::Add))
        }
        Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast | CastOp::IntToPtr | CastOp::PtrToInt)
        | Op::Freeze => (first(), SAME),
        Op::Binary(BinaryOp::Add) => match literal(1) {
            Some(added) => (first(), Change::Add(added)),
            None => {
                let op = |value| view.body.definition(value).map(|inst| &inst.op);
                let is_address = |&value: &Value| op(value) == Some(&Op::Cast(CastOp::PtrToInt));
                ([first(), inst.operand(1)].into_iter().find(is_address)?, Change::Unknown)
            }
        },
        Op::Binary(BinaryOp::Sub) => (first(), Change::Add(literal(1)?.wrapping_neg())),
        Op::Binary(BinaryOp::And) => (first(), Change::Mask(literal(1)?)),
        Op::ExtractValue(path) => (members::inserted_at(view, first(), path)?, SAME),
        Op::ExtractElement => (members::inserted_lane(view, inst)?, SAME),
        Op::Call(_) => match view.module.intrinsic_of(inst) {
            Some(Intrinsic::Relocate) => (graph.relocation(inst)?.derived.value, SAME),
            Some(Intrinsic::PtrMask) => (first(), Change::Mask(literal(1).unwrap_or(-1))),
            Some(Intrinsic::Launder | Intrinsic::Strip) => (inst.args().first()?.value, SAME),
            _ => (strip_one(view, value, Stripping::Everything)?, SAME),
        },
        _ => return None,
    })
}

/// The pointer that the nearest offsets and casts of a live `value` were applied to.
pub(in crate::verify) fn object_of(graph: &ReachableCode, value: Value) -> Value {
    let is_pointer =
        |&value: &Value| graph.view.module.types.address_space(graph.view.type_of(value)).is_some();
    let chain = std::iter::successors(Some(value), |&value| Some(link(graph, value)?.0));
    chain.take(MAX_LINKS).filter(is_pointer).last().unwrap_or(value)
}

/// A value that points at the start of the object into which `value` points, if one does.
pub fn base_of(states: &States, value: Value) -> Option<Value> {
    let is_base = |&value: &Value| {
        states.origins.can_move(value) && Finder::new(states).interior(value).is_none()
    };
    let object = object_of(&states.graph, value);
    let nearest = [value, object].into_iter().find(is_base);
    nearest.or_else(|| only_object(states, object).filter(is_base))
}

/// The one object into which all inputs of a merge point, as those of a cursor in a loop do.
fn only_object(states: &States, merge: Value) -> Option<Value> {
    let (mut seen, mut objects) = (IndexSet::from_iter([merge]), Vec::new());
    for next in 0..MAX_LINKS {
        let Some(&value) = seen.get_index(next) else {
            return objects.pop().filter(|_| objects.is_empty());
        };
        match value.inst().filter(|&id| states.derives(id)) {
            Some(id) => {
                seen.extend(states.inputs(id).map(|input| object_of(&states.graph, input.value)))
            }
            None => objects.push(value),
        }
    }
    None
}

/// A pointer that is known, on some path, not to point at the start of its object.
#[derive(Clone, Copy)]
pub(in crate::verify) struct Interior {
    /// The first value on that path, from the one asked about, that the user wrote and is no merge.
    pub pointer: Value,
    pub base: Value,
}

impl Interior {
    /// With `base` followed through merges, where they all lead to one object.
    pub fn refined(self, states: &States) -> Interior {
        Interior { base: base_of(states, self.base).unwrap_or(self.base), ..self }
    }
}

/// Each value is looked at once, so each cause is found once.
pub(in crate::verify) struct Finder<'s, 'a> {
    states: &'s States<'a>,
    visited: FixedBitSet,
}

impl<'s, 'a> Finder<'s, 'a> {
    pub fn new(states: &'s States<'a>) -> Self {
        Finder { states, visited: FixedBitSet::with_capacity(states.graph.view.body.local_count()) }
    }

    pub fn interior(&mut self, value: Value) -> Option<Interior> {
        let (graph, body) = (&self.states.graph, self.states.graph.view.body);
        let (mut next, mut pending) = (Some((value, None)), Vec::new());
        while let Some((value, pointer)) = next.take().or_else(|| pending.pop()) {
            let Some((id, local)) = value.inst().zip(body.local_index(value)) else { continue };
            if !self.states.origins.can_move(value) || self.visited.put(local) {
                continue;
            }
            let inst = &body[id];
            let is_merge =
                matches!(inst.op, Op::Phi | Op::Select | Op::InsertElement | Op::ShuffleVector);
            let pointer = pointer.or((inst.origin.is_none() && !is_merge).then_some(value));
            match self.offset_from_start(value) {
                Some((base, Some(0))) => next = Some((base, pointer)),
                Some((base, _)) => {
                    return Some(Interior { pointer: pointer.unwrap_or(value), base });
                }
                // The front end vouches for it.
                None if inst.origin.is_none() && graph.view.module.is_marked_as_base(inst) => {}
                None if inst.op == Op::ShuffleVector => {
                    let read =
                        (0..2).filter(|&side| members::shuffle_reads(graph.view, inst, side));
                    pending.extend(read.map(|side| (inst.operand(side), pointer)));
                }
                None if is_merge || inst.op == Op::ExtractElement => {
                    pending.extend(graph.uses(id).map(|(_, input)| (input, pointer)));
                }
                None if let Op::ExtractValue(path) = &inst.op => {
                    let members = members::maybe_inserted_at(graph.view, inst.operand(0), path);
                    pending.extend(members.into_iter().map(|member| (member, pointer)));
                }
                None => {}
            }
        }
        None
    }

    /// A GC pointer further back, and how far `value` is from it, if that is known.
    fn offset_from_start(&self, value: Value) -> Option<(Value, Option<i64>)> {
        let (graph, origins) = (&self.states.graph, &self.states.origins);
        let first = link(graph, value)?;
        if first.1 == SAME && origins.is_tracked(first.0) {
            return Some((first.0, Some(0)));
        }
        let links = std::iter::successors(Some(first), |&(value, _)| link(graph, value));
        let mut links: Vec<_> = links.take(MAX_LINKS).collect();
        links.truncate(links.iter().rposition(|&(value, _)| origins.is_tracked(value))? + 1);
        let offset = links.iter().rev().try_fold(0i64, |offset, &(_, change)| match change {
            Change::Add(added) => offset.checked_add(added),
            Change::Mask(mask) => Some(offset & mask),
            Change::Unknown => None,
        });
        Some((links.last()?.0, offset))
    }
}
