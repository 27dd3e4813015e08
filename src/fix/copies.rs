//! The relocated copies of a pointer that the text already has.

use rustc_hash::FxHashMap;

use crate::ir::{IndexSet, InstId, Value};
use crate::verify::{Point, ReachableCode, State, States};

pub struct Copies<'s, 'a> {
    states: &'s States<'a>,
    /// For each value, its relocates and the phis that read it.
    successors: FxHashMap<Value, Vec<InstId>>,
    known: FxHashMap<Value, IndexSet<Value>>,
}

impl<'s, 'a> Copies<'s, 'a> {
    pub fn new(states: &'s States<'a>) -> Self {
        let mut successors: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let graph = &states.graph;
        for (id, inst) in graph.insts().filter(|&(id, _)| states.origins.can_move(Value::Inst(id)))
        {
            let inputs = graph.uses(id).filter(|_| inst.is_phi()).map(|(_, input)| input);
            for input in inputs.chain(graph.relocation(inst).map(|found| found.derived.value)) {
                successors.entry(input).or_default().push(id);
            }
        }
        Copies { states, successors, known: FxHashMap::default() }
    }

    /// A copy of `value` that can be used at `point`.
    pub fn fresh_at(&mut self, value: Value, point: Point, whole: &ReachableCode) -> Option<Value> {
        if !self.known.contains_key(&value) {
            self.known.insert(value, self.all_of(value));
        }
        let states = self.states;
        self.known[&value].iter().copied().find(|&copy| {
            whole.dominates(copy, point) && states.at(copy, point) == Some(State::Relocated)
        })
    }

    fn all_of(&self, value: Value) -> IndexSet<Value> {
        let successors =
            |value| self.successors.get(&value).into_iter().flatten().map(|&id| Value::Inst(id));
        let mut copies = IndexSet::from_iter([value]);
        let mut next = 0;
        while let Some(&copy) = copies.get_index(next) {
            copies.extend(successors(copy));
            next += 1;
        }
        // A phi that merges anything else is no copy, nor is what comes from it.
        let graph = &self.states.graph;
        let is_mixed = |id: InstId| {
            graph.view.body[id].is_phi()
                && graph.uses(id).any(|(_, input)| !copies.contains(&input))
        };
        let mut others: Vec<_> =
            copies.iter().copied().filter(|copy| copy.inst().is_some_and(is_mixed)).collect();
        while let Some(other) = others.pop() {
            if other != value && copies.swap_remove(&other) {
                others.extend(successors(other));
            }
        }
        copies
    }
}
