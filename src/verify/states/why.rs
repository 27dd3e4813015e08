//! Why a pointer is stale.

use super::{State, States};
use crate::ir::*;
use crate::verify::graph::{Point, Use};

/// One way in which a stale pointer comes about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The pointer that was fresh once and was held across `safepoint`.
    pub root: Value,
    pub safepoint: InstId,
    /// The operands through which the stale address then passed, in order. The first reads `root`.
    pub derivations: Vec<Use>,
    /// Where the question was asked.
    pub end: Point,
}

/// One of the pointers that a phi or other deriving instruction reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub at: Use,
    pub value: Value,
    /// `None` for what cannot move, such as null.
    pub state: Option<State>,
}

impl States<'_> {
    /// `None` unless `value` is stale at `end`.
    pub fn trace(&self, value: Value, end: Point) -> Option<Trace> {
        self.at(value, end)?;
        let safepoint = self.blame(value, end)?;
        let (mut root, mut derivations) = (value, Vec::new());
        while let Some((user, born)) = root.inst().zip(self.born_stale(root)) {
            let at = Use { user, index: born.cause };
            derivations.push(at);
            root = self.graph.operand(at).value;
            if !born.is_inherited {
                break;
            }
        }
        derivations.reverse();
        Some(Trace { root, safepoint, derivations, end })
    }

    /// The pointers that `id` reads on live edges, with their states there.
    pub fn inputs(&self, id: InstId) -> impl Iterator<Item = Input> {
        let view = self.graph.view;
        let pointers = self.graph.uses(id).filter(move |&(_, value)| {
            self.origins.is_tracked(value) || view.type_of(value) == view.body[id].ty
        });
        pointers.map(|(at, value)| Input { at, value, state: self.of_use(at) })
    }

    /// The deriving instructions, at any distance, through which stale pointers reach `values`.
    pub fn stale_derivations(&self, values: impl IntoIterator<Item = Value>) -> IndexSet<InstId> {
        let is_stale = |value: Value| value.inst().filter(|_| self.born_stale(value).is_some());
        let mut found: IndexSet<_> = values.into_iter().filter_map(is_stale).collect();
        let mut next = 0;
        while let Some(&id) = found.get_index(next) {
            found.extend(self.graph.uses(id).filter_map(|(_, input)| is_stale(input)));
            next += 1;
        }
        found
    }

    /// The blocks of a path from the definition of the root through the safepoint to the end.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn path(&self, trace: &Trace) -> Vec<BlockId> {
        let graph = &self.graph;
        let place = |id: InstId| (graph.positions[id].block, graph.positions[id].index);
        let place_of = |point| match point {
            Point::Before(id) => place(id),
            Point::EndOf(block) => (block, u32::MAX),
        };
        let defined = self.moment(trace.root).inst().map(place);
        let mut path = Vec::from_iter(defined.map(|(block, _)| block).or(graph.view.body.entry()));
        // Passing the definition again would make the pointer fresh.
        let mut avoided = defined.map(|(block, _)| block);
        let mut index = defined.map(|(_, index)| index);
        let mut go_to = |path: &mut Vec<BlockId>, (block, at): (BlockId, u32), avoided| {
            let must_leave = index.replace(at).is_some_and(|from| from >= at);
            let leg = path.last().and_then(|&from| graph.path((from, block), must_leave, avoided));
            path.extend(leg.into_iter().flatten().skip(1));
        };
        go_to(&mut path, place(trace.safepoint), avoided);
        for &at in &trace.derivations {
            go_to(&mut path, place_of(graph.point(at)), avoided);
            if graph.view.body[at.user].is_phi() {
                go_to(&mut path, place(at.user), None);
            }
            avoided = Some(place(at.user).0);
        }
        go_to(&mut path, place_of(trace.end), avoided);
        path
    }
}
