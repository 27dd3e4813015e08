//! The dominator tree, by Georgiadis's Semi-NCA, with explicit stacks.

use super::{Cfg, Table};
use crate::ir::{BlockId, DenseId};

pub struct Dominators {
    parents: Vec<Option<BlockId>>,
    children: Table<BlockId>,
    preorder: Vec<BlockId>,
    /// The range of `preorder` that each block dominates. Empty if it is unreachable.
    subtrees: Vec<(u32, u32)>,
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Dominators {
        let parents = immediate_dominators(cfg);
        let order = cfg.reverse_postorder();
        let edge = |&block: &BlockId| Some((parents[block.index()]?.index() as u32, block));
        let children =
            Table::new(parents.len(), &order.iter().filter_map(edge).collect::<Vec<_>>());
        let mut preorder = Vec::with_capacity(order.len());
        let mut subtrees = vec![(0, 0); parents.len()];
        let mut stack: Vec<_> = order.first().copied().into_iter().collect();
        while let Some(block) = stack.pop() {
            subtrees[block.index()] = (preorder.len() as u32, preorder.len() as u32 + 1);
            preorder.push(block);
            stack.extend(children[block.index()].iter().rev());
        }
        for block in preorder.iter().rev() {
            if let Some(parent) = parents[block.index()] {
                let end = subtrees[block.index()].1.max(subtrees[parent.index()].1);
                subtrees[parent.index()].1 = end;
            }
        }
        Dominators { parents, children, preorder, subtrees }
    }

    /// The immediate dominator. The entry and unreachable blocks have none.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.parents[block.index()]
    }

    pub fn children(&self, block: BlockId) -> &[BlockId] {
        &self.children[block.index()]
    }

    /// The reachable blocks, each followed by all that it dominates.
    pub fn preorder(&self) -> &[BlockId] {
        &self.preorder
    }

    /// By block, how many others dominate it.
    pub fn depths(&self) -> Vec<u32> {
        let mut depths = vec![0; self.parents.len()];
        for &block in &self.preorder {
            depths[block.index()] = self.parent(block).map_or(0, |above| depths[above.index()] + 1);
        }
        depths
    }

    /// A block dominates itself. As in LLVM, every block dominates an unreachable one.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (above, below) = (self.subtrees[above.index()], self.subtrees[below.index()]);
        below.0 == below.1 || (above.0 <= below.0 && below.0 < above.1)
    }
}

fn immediate_dominators(cfg: &Cfg) -> Vec<Option<BlockId>> {
    // From here on, blocks go by their number in a depth-first search.
    let mut numbers = vec![None; cfg.block_count()];
    let (mut blocks, mut parents) = (Vec::new(), Vec::new());
    let mut stack: Vec<_> =
        cfg.reverse_postorder().iter().take(1).map(|&entry| (entry, 0)).collect();
    while let Some((block, parent)) = stack.pop() {
        if numbers[block.index()].is_none() {
            numbers[block.index()] = Some(blocks.len());
            stack.extend(cfg.successors(block).iter().map(|&next| (next, blocks.len())));
            blocks.push(block);
            parents.push(parent);
        }
    }

    let mut semi: Vec<usize> = (0..blocks.len()).collect();
    let mut lowest = semi.clone();
    let mut ancestors = parents.clone();
    let mut path = Vec::new();
    for node in (1..blocks.len()).rev() {
        for from in cfg.predecessors(blocks[node]).iter().filter_map(|from| numbers[from.index()]) {
            let mut at = from;
            while at > node && ancestors[at] > node {
                path.push(at);
                at = ancestors[at];
            }
            while let Some(below) = path.pop() {
                lowest[below] = lowest[below].min(lowest[at]);
                ancestors[below] = ancestors[at];
                at = below;
            }
            semi[node] = semi[node].min(lowest[from]);
        }
        lowest[node] = semi[node];
    }

    let mut result = vec![None; cfg.block_count()];
    for node in 1..blocks.len() {
        while parents[node] > semi[node] {
            parents[node] = parents[parents[node]];
        }
        result[blocks[node].index()] = Some(blocks[parents[node]]);
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Block, Body};

    #[test]
    fn a_dominator_is_a_block_without_which_another_cannot_be_reached() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut body = Body::default();
            body.layout = (0..9).map(|_| body.blocks.alloc(Block::default())).collect();
            let blocks = &body.layout;
            let edges: Vec<_> =
                (0..14).map(|_| (blocks[random.usize(..9)], blocks[random.usize(1..9)])).collect();
            let dominators = Dominators::new(&Cfg::from_edges(&body, edges.iter().copied()));
            for &above in blocks {
                let others = edges.iter().copied().filter(|&(from, _)| from != above);
                let without = Cfg::from_edges(&body, others);
                for &below in blocks {
                    let expected = above == below || !without.is_reachable(below);
                    assert_eq!(dominators.dominates(above, below), expected, "{edges:?}");
                }
            }
        }
    }
}
