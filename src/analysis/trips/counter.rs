//! When one exit of a loop must be taken.

use super::Bound;
use super::interval::{Interval, Relation};
use super::values::{DEPTH, Known, Values};
use crate::analysis::{Cfg, Loop, Loops, Positions};
use crate::ir::*;

/// Like LLVM, it runs a loop of constants for this many trips to see whether it ends.
const MAX_SIMULATED: i128 = 100;
/// How many branches in front of a loop are searched for what they guarantee.
const MAX_GUARDS: usize = 8;

pub struct Counting<'a> {
    pub values: Values<'a>,
    pub cfg: &'a Cfg,
    pub positions: &'a Positions,
    pub loops: &'a Loops,
    pub natural: &'a Loop,
    pub may_stall: bool,
}

/// A value that changes by `step` on each trip, and is `start + offset` on the first.
#[derive(Clone, Copy)]
struct Counter {
    start: Value,
    offset: i128,
    step: i128,
    bits: u32,
    /// Of its increment, where they hold for this value.
    flags: Flags,
}

/// The loop goes on while `left` stands in `relation` to `right`.
#[derive(Clone, Copy)]
struct Test {
    relation: Relation,
    left: Value,
    right: Value,
    /// Nothing else leaves the loop.
    is_only_exit: bool,
}

impl Counting<'_> {
    /// `block` must be passed once on every trip.
    pub fn bound(&self, block: BlockId) -> Option<Bound> {
        let body = self.values.view.body;
        let exit = body.terminator(block)?;
        let (inst, is_only_exit) = (&body[exit], self.natural.exits == 1);
        let stays = |target: &Operand| {
            target.value.block().is_some_and(|to| self.loops.contains(self.natural, to))
        };
        let repeats = match (&inst.op, &inst.operands[..]) {
            (Op::Br, [condition, yes, no]) if stays(yes) != stays(no) => {
                self.while_condition(condition.value, stays(yes), is_only_exit, DEPTH)?
            }
            (Op::Switch, [value, default, cases @ ..]) if stays(default) => {
                let mut leaving = cases.chunks_exact(2).filter(|case| !stays(&case[1]));
                let right = leaving.next().filter(|_| leaving.next().is_none())?[0].value;
                let relation = Relation::Unequal;
                self.while_test(Test { relation, left: value.value, right, is_only_exit })?
            }
            _ => return None,
        };
        Some(Bound { repeats: repeats.try_into().ok()?, exit })
    }

    /// The values that the header's counters take.
    pub fn counters(&self, bound: Bound) -> Known {
        let interval = |phi| {
            let counter = self.counter(phi, false)?;
            let distance = counter.step * i128::from(bound.repeats);
            let passed = Interval::new(counter.bits, distance.min(0), distance.max(0));
            Some((phi, self.values.interval(counter.start)?.plus(passed)))
        };
        let phis = self.values.view.body.phis(self.natural.header);
        phis.iter().map(|&phi| Value::Inst(phi)).filter_map(interval).collect()
    }

    /// The loop goes on while `condition` is `wanted`.
    fn while_condition(
        &self,
        condition: Value,
        wanted: bool,
        is_only_exit: bool,
        depth: u32,
    ) -> Option<i128> {
        let inst = self.values.view.body.definition(condition)?;
        if let Some(parts) = self.conjuncts(inst, wanted).filter(|_| depth > 0) {
            let repeats = |part| self.while_condition(part, wanted, false, depth - 1);
            return parts.into_iter().filter_map(repeats).min();
        }
        let counted = || {
            let Op::ICmp(predicate) = inst.op else { return None };
            let (left, right) = (inst.operand(0), inst.operand(1));
            let relation = Relation::of(predicate, wanted);
            self.while_test(Test { relation, left, right, is_only_exit })
        };
        counted().or_else(|| self.simulate(condition, wanted))
    }

    /// Two conditions that must both be `wanted` for `inst` to be.
    fn conjuncts(&self, inst: &Inst, wanted: bool) -> Option<[Value; 2]> {
        let is_unwanted =
            |at| self.values.view.module.as_int(inst.operand(at)) == Some(-i128::from(!wanted));
        let second = match (&inst.op, wanted) {
            (Op::Binary(BinaryOp::And), true) | (Op::Binary(BinaryOp::Or), false) => 1,
            (Op::Select, true) if is_unwanted(2) => 1,
            (Op::Select, false) if is_unwanted(1) => 2,
            _ => return None,
        };
        Some([inst.operand(0), inst.operand(second)])
    }

    fn while_test(&self, test: Test) -> Option<i128> {
        let Test { relation, left, right, .. } = test;
        let swapped = Test { relation: relation.swapped(), left: right, right: left, ..test };
        let counted = |test: Test| {
            let counter = self.counter(test.left, test.is_only_exit)?;
            match test.relation {
                Relation::Equal => None,
                Relation::Unequal => self.until_equal(counter, test),
                Relation::Order { .. } => self.until_past(counter, test),
            }
        };
        counted(test).or_else(|| counted(swapped)).or_else(|| self.until_shifted_out(test))
    }

    fn until_equal(&self, counter: Counter, test: Test) -> Option<i128> {
        let Counter { start, offset, step, bits, flags } = counter;
        self.is_invariant(test.right, DEPTH).then_some(())?;
        let ((from, before), (to, after)) =
            (self.values.split(start), self.values.split(test.right));
        let distance = match from == to {
            true => Interval::exactly(bits, after - before - offset),
            false => {
                let first = self.guarded(start)?.cast(CastOp::Trunc, bits).offset(offset);
                self.guarded(test.right)?.plus(first.negated())
            }
        };
        let distance = if step < 0 { distance.negated() } else { distance };
        let (farthest, stride) = (distance.ends(false).1, step.abs());
        let cannot_wrap = !flags.is_empty() && test.is_only_exit && !self.may_stall;
        if stride == 1 || cannot_wrap || (distance.value().is_some() && farthest % stride == 0) {
            return Some(farthest / stride);
        }
        // An odd step reaches every value in the end.
        (stride % 2 == 1).then_some((1 << bits) - 1)
    }

    fn until_past(&self, counter: Counter, test: Test) -> Option<i128> {
        let Relation::Order { signed, below, strict } = test.relation else { return None };
        let Counter { start, offset, step, bits, flags } = counter;
        let is_invariant = self.is_invariant(test.right, DEPTH);
        ((step > 0) == below && (below || is_invariant)).then_some(())?;
        // Counting down is counting up with every bit flipped.
        let upwards = |it: Interval| (if below { it } else { it.flipped() }).ends(signed);
        let initial = self.values.interval(start)?.cast(CastOp::Trunc, bits);
        let (first, limit) = (upwards(initial.offset(offset)).0, self.values.interval(test.right)?);
        let ((least, greatest), stride) = (Interval::any(bits).ends(signed), step.abs());
        let last = upwards(limit).1 - i128::from(strict);

        let is_natural = initial.ends(true).0 >= 0 && below;
        let cannot_wrap = match signed {
            true => flags.contains(Flags::NSW),
            false => {
                below && flags.contains(Flags::NUW) || is_natural && flags.contains(Flags::NSW)
            }
        };
        // LLVM turns `<=` into `<` by taking one off the counter, so that must have room for it.
        let is_one_block = self.natural.latches == [self.natural.header];
        let has_room = upwards(initial).0 > least || (below && offset > 0 && is_one_block);
        let trusts_flags = cannot_wrap
            && (stride == 1 || test.is_only_exit)
            && (strict || (has_room && (signed || stride == 1)));
        // It also makes a test that one value passes, or all do, into one that it cannot count.
        let is_trivial = limit.value().is_some() && (last == least || last == greatest);
        if is_trivial || (last + stride > greatest && !trusts_flags) {
            return None;
        }
        let ((from, before), (to, after)) =
            (self.values.split(start), self.values.split(test.right));
        let ahead = (after - before - offset) * step.signum() - i128::from(strict);
        let distance = match from == to && is_invariant {
            true if ahead >= 0 || (ahead == -1 && strict) => ahead,
            true if !strict && from.is_local() => return None,
            _ => last.min(greatest - stride) - first,
        };
        Some((distance.div_euclid(stride) + 1).max(0))
    }

    /// A value that is shifted right on each trip ends as zero.
    fn until_shifted_out(&self, Test { relation, left, right, .. }: Test) -> Option<i128> {
        let FunctionView { module, body, .. } = self.values.view;
        let shifted = |value| {
            let shift = body.definition(value).filter(|it| it.op == Op::Binary(BinaryOp::LShr))?;
            (module.as_int(shift.operand(1))? > 0).then(|| shift.operand(0))
        };
        let phi = shifted(left).unwrap_or(left);
        let (bits, (_, next)) = (self.values.bits(left)?, self.inputs(phi)?);
        let other = Interval::exactly(bits, module.as_int(right)?);
        let ends = shifted(next)? == phi && !relation.holds(Interval::exactly(bits, 0), other)?;
        ends.then_some(bits.into())
    }

    fn simulate(&self, condition: Value, wanted: bool) -> Option<i128> {
        let view = self.values.view;
        let constant = |&phi: &InstId| {
            let (start, next) = self.inputs(Value::Inst(phi))?;
            let start = Interval::exactly(self.values.bits(start)?, view.module.as_int(start)?);
            Some(((Value::Inst(phi), start), (Value::Inst(phi), next)))
        };
        let (mut known, steps): (Known, Vec<_>) =
            view.body.phis(self.natural.header).iter().filter_map(constant).unzip();
        for trip in 0..MAX_SIMULATED {
            let values = Values { view, known: &known };
            if values.interval(condition)?.value()? != i128::from(wanted) {
                return Some(trip);
            }
            let advance = |&(phi, next): &(Value, Value)| Some((phi, values.interval(next)?));
            known = steps.iter().filter_map(advance).collect();
        }
        None
    }

    fn counter(&self, value: Value, is_only_exit: bool) -> Option<Counter> {
        let (body, bits) = (self.values.view.body, self.values.bits(value)?);
        let narrowed = body.definition(value).filter(|it| it.op == Op::Cast(CastOp::Trunc));
        let (phi, offset) = self.values.split(narrowed.map_or(value, |cast| cast.operand(0)));
        let (start, next) = self.inputs(phi)?;
        let (previous, step) = self.values.split(next);
        let (step, _) = Interval::exactly(bits, step).ends(true);

        // An increment that wraps is only poison, so its flags hold where that must be noticed.
        let increment = body.definition(next)?;
        let is_plain = increment.op == Op::Binary(BinaryOp::Add)
            && increment.operands.iter().any(|operand| operand.value == phi);
        let is_noticed = value == phi || (value == next && is_only_exit && !self.may_stall);
        let flags = if is_plain && is_noticed { increment.flags } else { Flags::empty() };
        (previous == phi && step != 0).then_some(Counter { start, offset, step, bits, flags })
    }

    /// What a phi of the header is on entry, and what on each later trip.
    fn inputs(&self, phi: Value) -> Option<(Value, Value)> {
        let (id, body) = (phi.inst()?, self.values.view.body);
        (body[id].is_phi() && self.positions.get(id)?.block == self.natural.header).then_some(())?;
        let only = |is_inside| {
            let from = |&(_, from): &(_, _)| self.loops.contains(self.natural, from) == is_inside;
            let mut inputs = body[id].incoming().filter(from).map(|(input, _)| input.value);
            inputs.next().filter(|&first| inputs.all(|other| other == first))
        };
        only(false).zip(only(true))
    }

    fn is_invariant(&self, value: Value, depth: u32) -> bool {
        use {BinaryOp::*, CastOp::*};
        let Some(id) = value.inst() else { return true };
        let inst = &self.values.view.body[id];
        let is_simple = matches!(
            inst.op,
            Op::Binary(Add | Sub | Mul | UDiv)
                | Op::Cast(Trunc | ZExt | SExt)
                | Op::GetElementPtr(_)
        );
        let is_made_of_invariants =
            || inst.operands.iter().all(|it| self.is_invariant(it.value, depth - 1));
        !self.loops.contains(self.natural, self.positions[id].block)
            || (is_simple && depth > 0 && is_made_of_invariants())
    }

    /// The interval of `value`, narrowed by the branches that lead into the loop.
    fn guarded(&self, value: Value) -> Option<Interval> {
        let (view, header) = (self.values.view, self.natural.header);
        let is_outside = |&&from: &&BlockId| !self.loops.contains(self.natural, from);
        let mut entries = self.cfg.predecessors(header).iter().filter(is_outside);
        let first = entries.next().filter(|_| entries.next().is_none()).map(|&it| (it, header));
        let earlier = |&(from, _): &(_, _)| Some((self.cfg.unique_predecessor(from)?, from));
        let guard = |(from, to)| {
            let branch = &view.body[view.body.terminator(from)?];
            let (Op::Br, [condition, yes, no]) = (&branch.op, &branch.operands[..]) else {
                return None;
            };
            let compare =
                view.body.definition(condition.value).filter(|_| yes.value != no.value)?;
            let Op::ICmp(predicate) = compare.op else { return None };
            let relation = Relation::of(predicate, yes.value == Value::Block(to));
            Some((compare.operand(0), relation, view.module.as_int(compare.operand(1))?))
        };
        let mut known = Known::default();
        for (tested, relation, constant) in
            std::iter::successors(first, earlier).take(MAX_GUARDS).filter_map(guard)
        {
            let before = known.get(&tested).copied().or_else(|| self.values.interval(tested));
            known.extend(before.map(|before| (tested, before.given(relation, constant))));
        }
        let values = if known.is_empty() { self.values } else { Values { view, known: &known } };
        values.interval(value)
    }
}
