//! The safepoint verifier: the state of each GC pointer, and the uses that its state forbids.
//!
//! A pointer is fresh in the epoch of its definition and stale in any other (see `epochs`). A few
//! instructions only *derive* a pointer: they may read a stale one, and their result is then stale
//! from birth. Those are solved to a fixed point first, and only then is any use judged.

mod derive;
mod uses;
mod why;

use rustc_hash::FxHashMap;

pub use why::{Input, Trace};

use super::Rules;
use super::epochs::{Epoch, Epochs};
use super::graph::{Point, ReachableCode, Use};
use super::origins::Origins;
use crate::ir::{FunctionView, InstId, Statepoint, Value};
use crate::strategy::Strategy;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    /// No safepoint has run since it was defined. Every use is legal.
    Relocated,
    /// A safepoint may have moved its object.
    Unrelocated,
    /// It merges relocated and unrelocated pointers, so not even a compare can rely on it.
    Poisoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalUse {
    pub at: Use,
    /// The operand.
    pub definition: Value,
    /// A statepoint that made it, or what it derives from, stale.
    pub safepoint: InstId,
    pub state: State,
}

/// A derived pointer that is stale from its definition on.
#[derive(Clone, Copy, Debug)]
struct BornStale {
    state: State,
    /// The operand that first made it so.
    cause: usize,
    /// Whether that was born stale before it. Following such causes never loops.
    is_inherited: bool,
    safepoint: InstId,
}

pub struct States<'a> {
    pub rules: Rules,
    pub graph: ReachableCode<'a>,
    pub epochs: Epochs,
    pub origins: Origins<'a>,
    /// In LLVM's order: blocks in reverse postorder, then instructions, then operands.
    pub illegal_uses: Vec<IllegalUse>,
    born_stale: FxHashMap<InstId, BornStale>,
    /// Each `gc.relocate` and `gc.result` that stands after a later safepoint, with its statepoint.
    late: FxHashMap<InstId, InstId>,
}

/// The function must be well-formed. LLVM's rules ignore `strategy`: they track address space 1.
pub fn pointer_states<'a>(view: FunctionView<'a>, rules: Rules, strategy: &Strategy) -> States<'a> {
    let standard = Strategy::standard("");
    let strategy = if rules == Rules::Llvm { &standard } else { strategy };
    let graph = ReachableCode::new(view, rules);
    let epochs = Epochs::new(&graph, |_, inst| Statepoint::of(view.module, inst).is_some());
    let mut states = States {
        rules,
        origins: Origins::new(&graph, rules, strategy),
        late: if rules == Rules::Llvm { FxHashMap::default() } else { late(&graph, &epochs) },
        graph,
        epochs,
        illegal_uses: Vec::new(),
        born_stale: FxHashMap::default(),
    };
    if states.epochs.has_safepoints() {
        states.settle_derived();
        states.illegal_uses = uses::illegal(&states, strategy);
    }
    states
}

fn late(graph: &ReachableCode, epochs: &Epochs) -> FxHashMap<InstId, InstId> {
    let view = graph.view;
    let late = graph.insts().filter_map(|(id, inst)| {
        let (statepoint, _) = graph.tokens.statepoint_of(view, inst)?;
        (epochs.of(Value::Inst(statepoint)) != epochs.of(Value::Inst(id)))
            .then_some((id, statepoint))
    });
    late.collect()
}

impl States<'_> {
    /// `None` in dead code, and for a value that holds nothing that can move.
    /// The value must be defined on every path to `point`.
    pub fn at(&self, value: Value, point: Point) -> Option<State> {
        let is_live = match point {
            Point::Before(inst) => self.graph.is_live(inst),
            Point::EndOf(block) => self.graph.cfg.is_reachable(block),
        };
        (is_live && self.origins.can_move(value))
            .then(|| self.state_in(value, self.epochs.at(point)))
    }

    /// The state in which an operand is read; for a phi, on its edge.
    pub fn of_use(&self, at: Use) -> Option<State> {
        let point = self.graph.point(at);
        let is_live = match point {
            Point::EndOf(from) => {
                self.graph.is_live_edge(from, self.graph.positions[at.user].block)
            }
            Point::Before(_) => !self.graph.view.body[at.user].is_debug_record(),
        };
        self.at(self.graph.operand(at).value, point).filter(|_| is_live)
    }

    /// The state of a value directly after its definition.
    pub fn of_definition(&self, value: Value) -> Option<State> {
        let is_live = value.inst().is_none_or(|id| self.graph.is_live(id));
        (is_live && self.origins.can_move(value))
            .then(|| self.state_in(value, self.epochs.of(value)))
    }

    /// The statepoint of a `gc.relocate` or `gc.result` that stands after a later one.
    pub fn missed_statepoint(&self, value: Value) -> Option<InstId> {
        self.late.get(&value.inst()?).copied()
    }

    /// Whether the operand went stale on the way to this use, whatever it was at birth.
    pub fn crosses_safepoint(&self, at: Use) -> bool {
        let value = self.graph.operand(at).value;
        self.origins.can_move(value) && self.home(value) != self.epochs.at(self.graph.point(at))
    }

    /// The instruction at which `value` took its address.
    fn moment(&self, value: Value) -> Value {
        self.missed_statepoint(value).map_or(value, Value::Inst)
    }

    /// The epoch whose addresses `value` holds, unless it was born stale.
    fn home(&self, value: Value) -> Epoch {
        self.epochs.of(self.moment(value))
    }

    fn born_stale(&self, value: Value) -> Option<BornStale> {
        self.born_stale.get(&value.inst()?).copied()
    }

    fn state_in(&self, value: Value, epoch: Epoch) -> State {
        match self.born_stale(value) {
            Some(born) => born.state,
            None if self.home(value) == epoch => State::Relocated,
            None => State::Unrelocated,
        }
    }

    /// A statepoint that makes `value` stale at `point`.
    fn blame(&self, value: Value, point: Point) -> Option<InstId> {
        let inherited = self.born_stale(value).map(|born| born.safepoint);
        inherited.or_else(|| self.epochs.first_between(self.home(value), self.epochs.at(point)))
    }
}
