//! Which stack slots are registered with a described runtime, and where.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::Subject;
use super::bytes::Bytes;
use super::targets::Targets;
use crate::ir::*;
use crate::verify::invocation::Invocation;
use crate::verify::{Point, ReachableCode, offsets};

#[derive(Clone, Copy, PartialEq)]
pub enum Rooted {
    No,
    /// On some paths, or in part.
    Maybe,
    Yes,
}

#[derive(Default)]
struct Slot {
    /// Each with the bytes that it is sure to register.
    added: Vec<(InstId, Option<Bytes>)>,
    removed: Vec<InstId>,
    /// The blocks that may begin with a registration undone.
    after_removal: FixedBitSet,
    /// Where its type has GC pointers.
    pointers: Vec<i64>,
}

#[derive(Default)]
pub struct Roots(FxHashMap<Value, Slot>);

impl Roots {
    pub fn new(Subject { graph, strategy, runtime, .. }: Subject, targets: &Targets) -> Roots {
        let mut slots: FxHashMap<Value, Slot> = FxHashMap::default();
        for (id, inst) in graph.insts().filter(|_| runtime.is_some()) {
            let Some(call) = Invocation::of(graph.view.module, inst) else { continue };
            let Some(routine) = call.routine(runtime) else { continue };
            let pointee =
                |at: usize| call.args.get(at).map(|arg| targets.of(arg.value)).unwrap_or_default();
            if let Some((at, size)) = &routine.registers {
                let (pointee, size) = (pointee(*at), size.value(&|index| call.number(index)));
                let exact = pointee.certain().filter(|it| it.at.exact().is_some());
                let bytes = exact.zip(size).map(|(target, size)| target.at.bytes(size));
                pointee
                    .targets
                    .iter()
                    .for_each(|it| slots.entry(it.region).or_default().added.push((id, bytes)));
            }
            for target in routine.unregisters.into_iter().flat_map(|at| pointee(at).targets) {
                slots.entry(target.region).or_default().removed.push(id);
            }
        }
        for (region, slot) in &mut slots {
            let ty = targets.regions[region];
            slot.pointers =
                ty.map(|ty| offsets::pointer_offsets(graph.view, strategy, ty)).unwrap_or_default();
            slot.pointers.extend(slot.pointers.is_empty().then_some(0));
            slot.spread_removals(graph);
        }
        Roots(slots)
    }

    pub fn at(&self, graph: &ReachableCode, region: Value, point: Point) -> Rooted {
        let Some(slot) = self.0.get(&region) else { return Rooted::No };
        let dominates = |call: InstId| graph.dominates(Value::Inst(call), point);
        let order = |call: InstId| graph.order_of(Value::Inst(call));
        let removal = slot.removed.iter().copied().filter(|&it| dominates(it)).map(order).max();
        let added = || slot.added.iter().filter(|&&(call, _)| Some(order(call)) > removal);
        let is_covered = |&at: &i64| {
            added().any(|&(call, bytes)| {
                dominates(call) && bytes.is_some_and(|it| it.overlaps(Bytes::new(at, 1)))
            })
        };
        let block = graph.block_of(point);
        let is_renewed =
            added().any(|&(call, _)| dominates(call) && graph.positions[call].block == block);
        let is_earlier = |call: InstId| {
            dominates(call) || graph.cfg.rank(graph.positions[call].block) < graph.cfg.rank(block)
        };
        if slot.pointers.iter().all(is_covered)
            && (is_renewed || !slot.after_removal.contains(block.index()))
        {
            Rooted::Yes
        } else if added().any(|&(call, _)| is_earlier(call)) {
            Rooted::Maybe
        } else {
            Rooted::No
        }
    }
}

impl Slot {
    fn spread_removals(&mut self, graph: &ReachableCode) {
        let block_of = |call: InstId| graph.positions[call].block;
        let last_added = |block| {
            let here = self.added.iter().filter(|&&(call, _)| block_of(call) == block);
            here.map(|&(call, _)| graph.positions[call].index).max()
        };
        let is_last =
            |&&call: &&InstId| last_added(block_of(call)) < Some(graph.positions[call].index);
        let mut pending =
            Vec::from_iter(self.removed.iter().filter(is_last).map(|&call| block_of(call)));
        let mut reached = FixedBitSet::with_capacity(if pending.is_empty() {
            0
        } else {
            graph.cfg.block_count()
        });
        while let Some(block) = pending.pop() {
            let next = graph.cfg.successors(block).iter().copied();
            pending.extend(
                next.filter(|&next| !reached.put(next.index()) && last_added(next).is_none()),
            );
        }
        self.after_removal = reached;
    }
}
