//! Answers "can a safepoint run between here and there?" in constant time.
//!
//! An epoch is a stretch of code in which nothing moves. One begins at the entry, after each
//! safepoint, and at each block that a safepoint can precede since the block's dominator ran (the
//! iterated dominance frontier of the safepoints). It covers what it dominates, up to the next.
//! A definition dominates its uses, so no safepoint lies between the two exactly if they share an
//! epoch. That replaces a set of available values for each block, which is quadratic.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::graph::{Point, ReachableCode};
use crate::analysis::Table;
use crate::ir::{BlockId, DenseId, Inst, InstId, Value};

/// Numbered so that each comes directly before all that it dominates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Epoch(u32);

/// How an epoch other than the first begins.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// The epoch that dominates it.
    pub parent: Epoch,
    /// The safepoint itself or, at a join, one of those that lead there.
    pub safepoint: InstId,
    pub join: Option<BlockId>,
}

pub struct Epochs {
    /// The start of epoch `n + 1` is at `n`.
    starts: Vec<Start>,
    children: Table<Epoch>,
    after: Vec<Epoch>,
    at_end: Vec<Epoch>,
}

impl Epochs {
    pub fn new(graph: &ReachableCode, is_safepoint: impl Fn(InstId, &Inst) -> bool) -> Epochs {
        let body = graph.view.body;
        let safepoints: Vec<_> =
            graph.insts().filter(|&(id, inst)| is_safepoint(id, inst)).map(|(id, _)| id).collect();
        let joins = joins(graph, &safepoints);
        let mut collects = FixedBitSet::with_capacity(body.insts.len());
        collects.extend(safepoints.iter().map(|id| id.index()));

        let mut starts = Vec::new();
        let mut begin = |parent, safepoint, join| {
            starts.push(Start { parent, safepoint, join });
            Epoch(starts.len() as u32)
        };
        let mut after = vec![Epoch::default(); body.insts.len()];
        let mut at_end = vec![Epoch::default(); body.blocks.len()];
        for &block in graph.dominators.preorder() {
            let dominator = graph.dominators.parent(block);
            let mut epoch = dominator.map(|above| at_end[above.index()]).unwrap_or_default();
            if let Some(safepoint) = joins[block.index()] {
                epoch = begin(epoch, safepoint, Some(block));
            }
            for &id in &body[block].insts {
                if collects[id.index()] {
                    epoch = begin(epoch, id, None);
                }
                after[id.index()] = epoch;
            }
            at_end[block.index()] = epoch;
        }
        let pairs: Vec<_> = starts.iter().zip(1..).map(|(s, n)| (s.parent.0, Epoch(n))).collect();
        Epochs { children: Table::new(starts.len() + 1, &pairs), starts, after, at_end }
    }

    pub fn has_safepoints(&self) -> bool {
        !self.starts.is_empty()
    }

    pub fn start(&self, epoch: Epoch) -> Option<Start> {
        epoch.0.checked_sub(1).map(|index| self.starts[index as usize])
    }

    /// The epoch in which `value` is defined. The result of a safepoint belongs to the new one.
    pub fn of(&self, value: Value) -> Epoch {
        value.inst().map(|id| self.after[id.index()]).unwrap_or_default()
    }

    pub fn at(&self, point: Point) -> Epoch {
        match point {
            Point::EndOf(block) => self.at_end[block.index()],
            Point::Before(id) => {
                let after = self.after[id.index()];
                let own = self.start(after).filter(|s| s.safepoint == id && s.join.is_none());
                own.map_or(after, |start| start.parent)
            }
        }
    }

    pub fn is_safepoint(&self, id: InstId) -> bool {
        self.at(Point::Before(id)) != self.after[id.index()]
    }

    /// A safepoint that ends `from` on the way to `to`, which `from` dominates.
    pub fn first_between(&self, from: Epoch, to: Epoch) -> Option<InstId> {
        let children = &self.children[from.0 as usize];
        let next = *children[..children.partition_point(|&child| child <= to)].last()?;
        Some(self.start(next)?.safepoint)
    }

    /// A safepoint between the definition of `value` and `point`.
    pub fn crossed(&self, value: Value, point: Point) -> Option<InstId> {
        self.first_between(self.of(value), self.at(point))
    }

    /// Every epoch that begins on a path from `from` to one of `ends`, all of which it dominates.
    pub fn between(
        &self,
        graph: &ReachableCode,
        from: Epoch,
        ends: impl IntoIterator<Item = Epoch>,
    ) -> impl Iterator<Item = (Epoch, Start)> {
        let mut pending: Vec<_> = ends.into_iter().collect();
        let mut seen = FxHashSet::from_iter([from]);
        std::iter::from_fn(move || {
            let epoch = std::iter::from_fn(|| pending.pop()).find(|&epoch| seen.insert(epoch))?;
            let start = self.start(epoch)?;
            let live = start.join.into_iter().flat_map(|at| graph.cfg.reachable_predecessors(at));
            pending.extend(live.map(|block| self.at_end[block.index()]).chain([start.parent]));
            Some((epoch, start))
        })
    }
}

/// For each block in the iterated dominance frontier of the safepoints, one that puts it there.
/// This is Sreedhar and Gao's method: deepest first, so that each block is visited once.
fn joins(graph: &ReachableCode, safepoints: &[InstId]) -> Vec<Option<InstId>> {
    let (cfg, dominators) = (&graph.cfg, &graph.dominators);
    let depths = dominators.depths();
    let root = |block: BlockId, safepoint| (depths[block.index()], block, Reverse(safepoint));
    let mut roots: BinaryHeap<_> =
        safepoints.iter().map(|&id| root(graph.positions[id].block, id)).collect();
    let mut joins = vec![None; cfg.block_count()];
    let mut visited = FixedBitSet::with_capacity(cfg.block_count());
    let mut pending = Vec::new();
    while let Some((depth, block, Reverse(safepoint))) = roots.pop() {
        pending.push(block);
        while let Some(block) = pending.pop() {
            if visited.put(block.index()) {
                continue;
            }
            pending.extend(dominators.children(block));
            for &target in cfg.successors(block) {
                if depths[target.index()] <= depth && joins[target.index()].is_none() {
                    joins[target.index()] = Some(safepoint);
                    roots.push(root(target, safepoint));
                }
            }
        }
    }
    joins
}
