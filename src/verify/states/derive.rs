//! The states with which derived pointers are born.

use std::collections::BTreeSet;

use super::{BornStale, State, States};
use crate::analysis::Table;
use crate::ir::{CastOp, DenseId, InstId, Op, Value};
use crate::verify::Rules;

impl States<'_> {
    /// Whether `id` passes the state of its inputs on instead of using them.
    pub fn derives(&self, id: InstId) -> bool {
        let may_derive = match self.graph.view.body[id].op {
            Op::Phi | Op::GetElementPtr(_) | Op::Cast(CastOp::Bitcast) => true,
            Op::Select | Op::Freeze => self.rules != Rules::Llvm,
            _ => false,
        };
        may_derive && self.origins.is_tracked(Value::Inst(id))
    }

    pub(super) fn settle_derived(&mut self) {
        let derived: Vec<_> =
            self.graph.insts().map(|(id, _)| id).filter(|&id| self.derives(id)).collect();
        if derived.iter().all(|&id| self.evaluate(id).is_none()) {
            return;
        }
        let edges = derived.iter().enumerate().flat_map(|(place, &id)| {
            let inputs = self.graph.uses(id).filter_map(|(_, input)| input.inst());
            inputs.map(move |input| (input.index() as u32, place))
        });
        let users = Table::new(self.graph.view.body.insts.len(), &edges.collect::<Vec<_>>());
        if self.rules == Rules::Llvm {
            // LLVM takes an input that it has not seen yet for relocated. The poison that this
            // causes wears off afterwards, unless a loop feeds it back to the phi.
            self.iterate(&derived, &users, State::max);
            self.iterate(&derived, &users, State::min);
        } else {
            // First what is stale, so that poison comes only from inputs that really are fresh.
            self.iterate(&derived, &users, |_, _| State::Unrelocated);
            self.iterate(&derived, &users, State::max);
        }
    }

    /// Sweeps `derived` in order until nothing changes. `update` gets the old and the new state.
    fn iterate(
        &mut self,
        derived: &[InstId],
        users: &Table<usize>,
        update: fn(State, State) -> State,
    ) {
        let mut pending: BTreeSet<_> = (0..derived.len()).map(|place| (0, place)).collect();
        while let Some((sweep, place)) = pending.pop_first() {
            let id = derived[place];
            let Some(found) = self.evaluate(id) else { continue };
            let old = self.born_stale.get(&id).copied();
            let state = update(old.map_or(State::Relocated, |old| old.state), found.state);
            if old.is_none_or(|old| old.state != state) {
                self.born_stale.insert(id, BornStale { state, ..old.unwrap_or(found) });
                let next = users[id.index()].iter();
                pending.extend(next.map(|&user| (sweep + usize::from(user <= place), user)));
            }
        }
    }

    /// `None` if every input that can move is fresh.
    fn evaluate(&self, id: InstId) -> Option<BornStale> {
        let (mut first_stale, mut is_mixed) = (None, false);
        let (module, inst) = (self.graph.view.module, &self.graph.view.body[id]);
        let condition = (inst.op == Op::Select).then(|| module.as_int(inst.operand(0))).flatten();
        let untaken = condition.map(|condition| if condition == 0 { 1 } else { 2 });
        let inputs = self.graph.uses(id).filter(|(at, _)| Some(at.index) != untaken);
        for (at, input) in inputs.filter(|&(_, input)| self.origins.can_move(input)) {
            let point = self.graph.point(at);
            let state = self.state_in(input, self.epochs.at(point));
            is_mixed |= state != State::Unrelocated;
            if state != State::Relocated && first_stale.is_none() {
                first_stale = self.blame(input, point).map(|safepoint| (at.index, safepoint));
            }
        }
        let (cause, safepoint) = first_stale?;
        let state = if is_mixed { State::Poisoned } else { State::Unrelocated };
        let is_inherited = self.born_stale(self.graph.view.body[id].operand(cause)).is_some();
        Some(BornStale { state, cause, is_inherited, safepoint })
    }
}
