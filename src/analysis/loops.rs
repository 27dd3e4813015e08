//! Natural loops: the cycles that can be entered through one block only.

use std::ops::Range;

use super::{Cfg, Dominators};
use crate::ir::{BlockId, DenseId};

pub struct Loop {
    pub header: BlockId,
    /// The blocks that lead back to the header, each once.
    pub latches: Vec<BlockId>,
    /// The index of the loop around it.
    pub parent: Option<usize>,
    /// How many edges leave it.
    pub exits: usize,
    /// Its number, and then those of the loops inside it.
    nest: Range<usize>,
}

pub struct Loops {
    /// An inner loop comes before the loops around it.
    pub all: Vec<Loop>,
    innermost: Vec<Option<usize>>,
}

impl Loops {
    pub fn new(cfg: &Cfg, dominators: &Dominators) -> Loops {
        let mut loops = Loops { all: Vec::new(), innermost: vec![None; cfg.block_count()] };
        // For each loop, one around it that is at least as far out as its parent.
        let mut outer = Vec::new();
        for &header in dominators.preorder().iter().rev() {
            let is_latch = |&from: &_| cfg.is_reachable(from) && dominators.dominates(header, from);
            let mut latches: Vec<_> =
                cfg.predecessors(header).iter().copied().filter(is_latch).collect();
            latches.dedup();
            if !latches.is_empty() {
                outer.push(loops.all.len());
                loops.all.push(Loop { header, latches, parent: None, exits: 0, nest: 0..1 });
                loops.gather_last(cfg, &mut outer);
            }
        }
        loops.number();
        loops.count_exits(cfg);
        loops
    }

    /// The index of the smallest loop that holds `block`.
    pub fn innermost(&self, block: BlockId) -> Option<usize> {
        self.innermost[block.index()]
    }

    /// The index of the loop whose header is `block`.
    pub fn headed_by(&self, block: BlockId) -> Option<usize> {
        self.innermost(block).filter(|&index| self.all[index].header == block)
    }

    pub fn contains(&self, outer: &Loop, block: BlockId) -> bool {
        self.innermost(block).is_some_and(|inner| outer.nest.contains(&self.all[inner].nest.start))
    }

    /// Walks back from the newest loop's latches, and steps over the loops that are known.
    fn gather_last(&mut self, cfg: &Cfg, outer: &mut [usize]) {
        let new = self.all.len() - 1;
        self.innermost[self.all[new].header.index()] = Some(new);
        let mut pending = self.all[new].latches.clone();
        while let Some(mut block) = pending.pop() {
            if let Some(mut known) = self.innermost(block) {
                while outer[known] != known {
                    outer[known] = outer[outer[known]];
                    known = outer[known];
                }
                if known == new {
                    continue;
                }
                (outer[known], self.all[known].parent) = (new, Some(new));
                self.all[new].nest.end += self.all[known].nest.len();
                block = self.all[known].header;
            } else {
                self.innermost[block.index()] = Some(new);
            }
            pending.extend(cfg.predecessors(block).iter().filter(|&&from| cfg.is_reachable(from)));
        }
    }

    /// Moves each `nest`, which so far has only its length, into its parent's.
    fn number(&mut self) {
        let outside = self.all.len();
        let mut next_free = vec![0; outside + 1];
        for (index, found) in self.all.iter_mut().enumerate().rev() {
            let free = &mut next_free[found.parent.unwrap_or(outside)];
            found.nest = *free..*free + found.nest.len();
            *free = found.nest.end;
            next_free[index] = found.nest.start + 1;
        }
    }

    /// An edge leaves the loops around its start, up to the first that holds its end too.
    fn count_exits(&mut self, cfg: &Cfg) {
        let mut staying = vec![0; self.all.len()];
        for &from in cfg.reverse_postorder() {
            let Some(start) = self.innermost(from) else { continue };
            for &to in cfg.successors(from) {
                self.all[start].exits += 1;
                let around = self.innermost(to).and_then(|end| {
                    let end_loop = &self.all[end];
                    if self.contains(end_loop, from) { Some(end) } else { end_loop.parent }
                });
                around.into_iter().for_each(|both| staying[both] += 1);
            }
        }
        for (index, staying) in staying.into_iter().enumerate() {
            self.all[index].exits -= staying;
            if let Loop { parent: Some(parent), exits, .. } = self.all[index] {
                self.all[parent].exits += exits;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Block, Body};

    #[test]
    fn a_loop_holds_the_blocks_that_reach_a_latch_without_its_header() {
        let (mut random, mut nested) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..500 {
            let mut body = Body::default();
            body.layout = (0..9).map(|_| body.blocks.alloc(Block::default())).collect();
            let blocks = &body.layout;
            let mut edges: Vec<_> =
                (0..15).map(|_| (blocks[random.usize(..9)], blocks[random.usize(1..9)])).collect();
            edges.sort();
            let cfg = Cfg::from_edges(&body, edges.iter().copied());
            edges.retain(|&(from, _)| cfg.is_reachable(from));
            let loops = Loops::new(&cfg, &Dominators::new(&cfg));
            for found in &loops.all {
                let mut held = found.latches.clone();
                for _ in blocks {
                    let before = held.clone();
                    let leads_in = |(_, to): &&(_, _)| *to != found.header && before.contains(to);
                    held.extend(edges.iter().filter(leads_in).map(|&(from, _)| from));
                }
                for block in blocks {
                    assert_eq!(loops.contains(found, *block), held.contains(block), "{edges:?}");
                }
                let leaves = |(from, to): &&(_, _)| held.contains(from) && !held.contains(to);
                assert_eq!(found.exits, edges.iter().filter(leaves).count(), "{edges:?}");
                nested += usize::from(found.parent.is_some());
            }
        }
        assert!(nested > 100);
    }
}
