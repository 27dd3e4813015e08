//! Joins up the blocks of an excerpt whose label, or the branch that leads to them, is not shown.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fragments::branch;
use crate::ir::{
    Block, BlockId, Body, ConstantKind, IndexMap, IndexSet, Inst, InstId, LocalName, Module,
    Operand, Value,
};

/// How many blocks, from an orphan on, are searched for the values that they use.
const MAX_SEARCHED: usize = 256;

/// A block whose label is cut off must be one of the missing ones that its successors' phis name:
/// the only one, or the one whose values it defines. Failing that, nothing is known of its inputs.
pub fn supply_phi_inputs(module: &Module, body: &mut Body) {
    for block in body.layout.clone() {
        if body[block].name != LocalName::Anonymous {
            continue;
        }
        let own: FxHashSet<_> = body[block].insts.iter().map(|&id| Value::Inst(id)).collect();
        for successor in Vec::from_iter(body.successors(block)) {
            let phis = body.phis(successor).to_vec();
            let inputs = || phis.iter().flat_map(|&phi| body[phi].incoming());
            if inputs().any(|(_, from)| from == block) {
                continue;
            }
            let missing = || inputs().filter(|&(_, from)| body[from].insts.is_empty());
            let is_only = |&(_, from): &(Operand, BlockId)| missing().all(|(_, it)| it == from);
            let same = missing().find(|(input, _)| own.contains(&input.value));
            let same = same.or_else(|| missing().next().filter(is_only)).map(|(_, from)| from);
            for phi in phis {
                match same {
                    Some(same) => rename_edge(&mut body[phi], same, block),
                    None => {
                        let poison = module.intern_constant(body[phi].ty, ConstantKind::Poison);
                        body[phi].operands.extend([poison, Value::Block(block)].map(Operand::from));
                    }
                }
            }
        }
    }
}

fn rename_edge(phi: &mut Inst, from: BlockId, to: BlockId) {
    let edges = phi.operands.iter_mut().filter(|it| it.value == Value::Block(from));
    edges.for_each(|edge| edge.value = Value::Block(to));
}

/// A block that no other leads to is not dead. This leads to it from as early a place as its uses
/// allow, which assumes the least. `has_entry` says whether the first block is the function's.
pub fn adopt(module: &Module, body: &mut Body, has_entry: bool) {
    let Some(first) = body.entry() else { return };
    let homes: FxHashMap<InstId, BlockId> = body.walk().map(|(block, id)| (id, block)).collect();
    let targets: FxHashSet<_> = body.layout.iter().flat_map(|&it| body.successors(it)).collect();
    let mut candidates = body.layout.clone();
    candidates.sort_by_cached_key(|block| u32::from(targets.contains(block)));
    let mut reached = IndexSet::default();
    reach(body, first, &mut reached, usize::MAX);
    let mut adopted: IndexMap<Option<BlockId>, Vec<BlockId>> = IndexMap::default();
    for block in candidates {
        let begins_plainly = |&id: &InstId| !body[id].is_phi() && !body[id].is_pad();
        if !reached.contains(&block) && body[block].insts.first().is_some_and(begins_plainly) {
            let parent = last_definer(body, block, &homes, &reached);
            adopted.entry(parent.or(has_entry.then_some(first))).or_default().push(block);
            reach(body, block, &mut reached, usize::MAX);
        }
    }
    for (parent, orphans) in adopted {
        let added = body.blocks.alloc(Block { span: body[orphans[0]].span, ..Block::default() });
        let (from, onward) = parent.map_or((added, first), |parent| (parent, added));
        body.layout.insert(parent.map_or(0, |_| body.layout.len()), added);
        if parent.is_some() {
            move_terminator(body, from, added);
        }
        branch(module, body, from, &[&[onward], &orphans[..]].concat());
    }
}

/// Adds `start` and what it leads to, until `blocks` has `most`.
fn reach(body: &Body, start: BlockId, blocks: &mut IndexSet<BlockId>, most: usize) {
    let mut next = blocks.len();
    blocks.insert(start);
    while let Some(&block) = blocks.get_index(next).filter(|_| blocks.len() < most) {
        blocks.extend(body.successors(block));
        next += 1;
    }
}

/// The last of the `reached` blocks that must have run before `orphan`, since it defines a value.
fn last_definer(
    body: &Body,
    orphan: BlockId,
    homes: &FxHashMap<InstId, BlockId>,
    reached: &IndexSet<BlockId>,
) -> Option<BlockId> {
    let mut onward = IndexSet::default();
    reach(body, orphan, &mut onward, MAX_SEARCHED);
    let mut definers = Vec::new();
    for &block in &onward {
        for inst in body[block].insts.iter().map(|&id| &body[id]) {
            let used: Vec<_> = match inst.is_phi() {
                true => inst
                    .incoming()
                    .filter(|(_, from)| onward.contains(from))
                    .map(|it| it.0)
                    .collect(),
                false => inst.operands.to_vec(),
            };
            for id in used.iter().filter_map(|operand| operand.value.inst()) {
                let home = homes.get(&id).copied();
                let home = home.filter(|home| !onward.contains(home) || !reached.contains(&block));
                // An invoke's result exists only on its normal path.
                definers.extend(home.map(|home| body[id].successors().next().unwrap_or(home)));
            }
        }
    }
    let can_branch = |&block: &BlockId| body.terminator(block).is_some_and(|id| !body[id].is_pad());
    definers
        .into_iter()
        .filter(can_branch)
        .filter_map(|it| reached.get_full(&it))
        .max()
        .map(|it| *it.1)
}

fn move_terminator(body: &mut Body, from: BlockId, to: BlockId) {
    let last = body[from].insts.pop();
    body[to].insts.extend(last);
    for successor in Vec::from_iter(body.successors(to)) {
        for phi in body.phis(successor).to_vec() {
            rename_edge(&mut body[phi], from, to);
        }
    }
}
