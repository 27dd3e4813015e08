//! SSA form for memory: each write gives its region a new version, and versions meet in phis.
//!
//! A version dominates those who read it, so epochs tell whether a safepoint lies between the two,
//! just as they do for values. Nothing is held for each block, so many slots in many blocks are cheap.

use rustc_hash::FxHashMap;

use super::Budget;
use crate::analysis::Table;
use crate::ir::{BlockId, DenseId, IndexMap, InstId, Value};
use crate::verify::ReachableCode;

/// An instruction's use of a region.
#[derive(Clone, Copy)]
pub struct Touch {
    pub region: Value,
    pub before: usize,
    /// `None` if it only reads.
    pub after: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Birth {
    Entry,
    Write(InstId),
    Phi(BlockId),
}

pub struct Versions {
    /// The region of each version, and where it arises.
    pub all: Vec<(Value, Birth)>,
    pub touches: Table<Touch>,
    /// By block.
    pub phis: Table<usize>,
    /// By phi: the version that comes along each edge.
    pub inputs: Table<(BlockId, usize)>,
}

impl Versions {
    /// `accesses` has, for each instruction, its regions and whether it writes them.
    pub fn new(
        graph: &ReachableCode,
        accesses: &Table<(Value, bool)>,
        budget: &mut Budget,
    ) -> Option<Versions> {
        let (body, cfg) = (graph.view.body, &graph.cfg);
        let mut writers: IndexMap<Value, Vec<BlockId>> = IndexMap::default();
        for (id, _) in graph.insts() {
            for &(region, writes) in &accesses[id.index()] {
                writers
                    .entry(region)
                    .or_default()
                    .extend(writes.then(|| graph.positions[id].block));
            }
        }
        let mut all: Vec<_> = writers.keys().map(|&region| (region, Birth::Entry)).collect();
        let mut current: FxHashMap<_, _> = writers.keys().copied().zip(0..).collect();
        let phis = if writers.is_empty() {
            Vec::new()
        } else {
            place_phis(graph, writers, &mut all, budget)?
        };
        let phis = Table::new(cfg.block_count(), &phis);

        let (mut touches, mut inputs, mut undo) = (Vec::new(), Vec::new(), Vec::new());
        let mut open: Vec<(BlockId, usize)> = Vec::new();
        for &block in graph.dominators.preorder() {
            while let Some((_, mark)) =
                open.pop_if(|(above, _)| !graph.dominators.dominates(*above, block))
            {
                current.extend(undo.drain(mark..).rev());
            }
            open.push((block, undo.len()));
            for &phi in &phis[block.index()] {
                undo.push((all[phi].0, current.insert(all[phi].0, phi)?));
            }
            for &id in &body[block].insts {
                for &(region, writes) in &accesses[id.index()] {
                    let (before, after) = (current[&region], writes.then_some(all.len()));
                    if let Some(after) = after {
                        all.push((region, Birth::Write(id)));
                        undo.push((region, current.insert(region, after)?));
                    }
                    touches.push((id.index() as u32, Touch { region, before, after }));
                }
            }
            for &phi in cfg.successors(block).iter().flat_map(|next| &phis[next.index()]) {
                budget.spend(1)?;
                inputs.push((phi as u32, (block, current[&all[phi].0])));
            }
        }
        let (touches, inputs) =
            (Table::new(body.insts.len(), &touches), Table::new(all.len(), &inputs));
        Some(Versions { all, touches, phis, inputs })
    }
}

/// At the iterated dominance frontier of each region's writes.
fn place_phis(
    graph: &ReachableCode,
    writers: IndexMap<Value, Vec<BlockId>>,
    all: &mut Vec<(Value, Birth)>,
    budget: &mut Budget,
) -> Option<Vec<(u32, usize)>> {
    let frontiers = frontiers(graph, budget)?;
    let (mut phis, mut last_region) = (Vec::new(), vec![None; graph.cfg.block_count()]);
    for (region, mut pending) in writers {
        pending.dedup();
        while let Some(block) = pending.pop() {
            for &join in &frontiers[block.index()] {
                budget.spend(1)?;
                if last_region[join.index()].replace(region) != Some(region) {
                    phis.push((join.index() as u32, all.len()));
                    all.push((region, Birth::Phi(join)));
                    pending.push(join);
                }
            }
        }
    }
    Some(phis)
}

/// After Cooper, Harvey and Kennedy.
fn frontiers(graph: &ReachableCode, budget: &mut Budget) -> Option<Table<BlockId>> {
    let (mut pairs, mut last_join) = (Vec::new(), vec![None; graph.cfg.block_count()]);
    for &join in graph.cfg.reverse_postorder() {
        for from in graph.cfg.reachable_predecessors(join) {
            let above = std::iter::successors(Some(from), |&block| graph.dominators.parent(block));
            for block in above.take_while(|&block| Some(block) != graph.dominators.parent(join)) {
                if last_join[block.index()].replace(join) == Some(join) {
                    break;
                }
                budget.spend(1)?;
                pairs.push((block.index() as u32, join));
            }
        }
    }
    Some(Table::new(graph.cfg.block_count(), &pairs))
}
