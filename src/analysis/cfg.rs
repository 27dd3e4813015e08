//! The control-flow graph.

use super::Table;
use crate::ir::{BlockId, Body, DenseId};

/// Both directions list a block once for each edge, so a `switch` may give it twice.
pub struct Cfg {
    successors: Table<BlockId>,
    predecessors: Table<BlockId>,
    reverse_postorder: Vec<BlockId>,
    ranks: Vec<Option<u32>>,
}

impl Cfg {
    pub fn new(body: &Body) -> Cfg {
        let edges =
            body.layout.iter().flat_map(|&from| body.successors(from).map(move |to| (from, to)));
        Cfg::from_edges(body, edges)
    }

    /// The graph with only the given edges, for those who know that some are never taken.
    pub fn from_edges(body: &Body, edges: impl Iterator<Item = (BlockId, BlockId)>) -> Cfg {
        let count = body.blocks.len();
        let (forward, backward): (Vec<_>, Vec<_>) =
            edges.map(|(from, to)| ((from.index() as u32, to), (to.index() as u32, from))).unzip();
        let successors = Table::new(count, &forward);
        let mut ranks = vec![None; count];
        let mut order = Vec::new();
        let mut stack = Vec::new();
        if let Some(entry) = body.entry() {
            ranks[entry.index()] = Some(0);
            stack.push((entry, successors[entry.index()].iter()));
        }
        while let Some((block, rest)) = stack.last_mut() {
            match rest.next() {
                Some(&next) if ranks[next.index()].is_none() => {
                    ranks[next.index()] = Some(0);
                    stack.push((next, successors[next.index()].iter()));
                }
                Some(_) => {}
                None => {
                    order.push(*block);
                    stack.pop();
                }
            }
        }
        order.reverse();
        for (rank, block) in order.iter().enumerate() {
            ranks[block.index()] = Some(rank as u32);
        }
        let predecessors = Table::new(count, &backward);
        Cfg { successors, predecessors, reverse_postorder: order, ranks }
    }

    /// The size of a side table with a row for each block.
    pub fn block_count(&self) -> usize {
        self.ranks.len()
    }

    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        &self.successors[block.index()]
    }

    /// Unreachable ones included.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block.index()]
    }

    pub fn reachable_predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.predecessors(block).iter().copied().filter(|&from| self.is_reachable(from))
    }

    /// The block that all edges into `block` come from, if there is one.
    pub fn unique_predecessor(&self, block: BlockId) -> Option<BlockId> {
        let (first, rest) = self.predecessors(block).split_first()?;
        rest.iter().all(|other| other == first).then_some(*first)
    }

    /// The reachable blocks, in the order in which LLVM visits them.
    pub fn reverse_postorder(&self) -> &[BlockId] {
        &self.reverse_postorder
    }

    /// The place of `block` in reverse postorder.
    pub fn rank(&self, block: BlockId) -> Option<u32> {
        self.ranks[block.index()]
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank(block).is_some()
    }
}
