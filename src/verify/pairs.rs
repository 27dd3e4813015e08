//! Proves that two values are related on every path, by following their merges in step.
//!
//! Both values reach one point, so one definition dominates the other. The later one is replaced
//! by each of its inputs, and two phis of one block by their inputs from the same edge. A pair
//! that comes up again is taken to hold, which is induction over the trips round a loop.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{ReachableCode, Use};
use crate::ir::{InstId, Op, Value};

pub type Pair = (Value, Value);

pub trait Relation {
    /// The value furthest back that is as good as `value`.
    fn root(&mut self, value: Value) -> Value;
    /// Whether two roots are related, whatever they merge.
    fn holds(&self, pair: Pair) -> bool;
    /// The instruction at which the root took its value, if not its own.
    fn moment(&self, root: Value) -> Value {
        root
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Holds,
    /// These two roots meet on some path, and are not related.
    Fails(Pair),
    /// The function has used up its share of work.
    Unknown,
}

pub struct Prover<'g, 'a, R> {
    graph: &'g ReachableCode<'a>,
    pub relation: R,
    proven: FxHashSet<Pair>,
    /// Shared by all questions, so that together they stay linear.
    steps_left: usize,
}

impl<'g, 'a, R: Relation> Prover<'g, 'a, R> {
    pub fn new(graph: &'g ReachableCode<'a>, relation: R) -> Self {
        let steps_left = 100_000 + 32 * graph.view.body.insts.len();
        Prover { graph, relation, proven: FxHashSet::default(), steps_left }
    }

    pub fn prove(&mut self, pair: Pair) -> Proof {
        let (mut pending, mut assumed) = (vec![pair], FxHashSet::default());
        while let Some((left, right)) = pending.pop() {
            let pair = (self.relation.root(left), self.relation.root(right));
            let is_settled =
                pair.0 == pair.1 || self.relation.holds(pair) || self.proven.contains(&pair);
            if is_settled || !assumed.insert(pair) {
                continue;
            }
            let before = pending.len();
            if self.steps_left == 0 {
                return Proof::Unknown;
            } else if !self.split(pair, &mut pending) {
                return Proof::Fails(pair);
            }
            self.steps_left = self.steps_left.saturating_sub(pending.len() - before);
        }
        self.proven.extend(assumed);
        Proof::Holds
    }

    /// Adds the pairs on which `pair` rests. False if the later value is no merge.
    fn split(&self, (left, right): Pair, pending: &mut Vec<Pair>) -> bool {
        let (graph, body) = (self.graph, self.graph.view.body);
        let merge =
            |value: Value| value.inst().filter(|&id| matches!(body[id].op, Op::Phi | Op::Select));
        let inputs = |id: InstId| graph.uses(id).skip(usize::from(!body[id].is_phi()));
        if let (Some(a), Some(b)) = (merge(left), merge(right)) {
            let (first, second) = (&body[a], &body[b]);
            let is_one_block = graph.positions[a].block == graph.positions[b].block;
            if first.is_phi() && second.is_phi() && is_one_block {
                let edges = second.incoming().map(|(input, from)| (Value::Block(from), input));
                let others: FxHashMap<_, _> = edges.collect();
                let other = |at: Use| others[&first.operand(at.index + 1)].value;
                pending.extend(inputs(a).map(|(at, input)| (input, other(at))));
                return true;
            }
            if !first.is_phi() && !second.is_phi() && first.operand(0) == second.operand(0) {
                pending.extend([1, 2].map(|arm| (first.operand(arm), second.operand(arm))));
                return true;
            }
        }
        let order = |root| graph.order_of(self.relation.moment(root));
        let is_left_later = order(left) > order(right);
        let Some(later) = merge(if is_left_later { left } else { right }) else { return false };
        pending.extend(inputs(later).map(|(_, input)| match is_left_later {
            true => (input, right),
            false => (left, input),
        }));
        true
    }
}

/// Follows chains of values back to their ends, each link once.
#[derive(Default)]
pub struct Roots(FxHashMap<Value, Value>);

impl Roots {
    /// `step` must lead to a value that dominates its argument, so that the chain ends.
    pub fn find(&mut self, value: Value, step: impl Fn(Value) -> Option<Value>) -> Value {
        let (mut chain, mut root) = (Vec::new(), value);
        while let Some(next) = self.0.get(&root).copied().or_else(|| step(root)) {
            chain.push(std::mem::replace(&mut root, next));
        }
        self.0.extend(chain.into_iter().map(|link| (link, root)));
        root
    }
}
