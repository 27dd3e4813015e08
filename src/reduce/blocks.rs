//! Passes over control flow.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Choice;
use super::edit::{Edit, each_function};
use crate::ir::{BlockId, Body, Module, Op, Value};

/// Drops blocks. What led to one leads to the next that stays.
pub fn bypass(module: &mut Module, choice: &mut Choice) {
    each_function(module, |edit| {
        let mut order = edit.body.layout.clone();
        order.sort_by_key(|&block| edit.cfg.rank(block).unwrap_or(u32::MAX));
        let picks: Vec<_> = order[1..].iter().map(|&block| (block, choice.picks())).collect();
        let (mut detours, mut next) = (FxHashMap::default(), None);
        for (block, is_picked) in picks.into_iter().rev() {
            let is_pad = is_pad(&edit.body, block);
            if is_picked {
                detours.insert(block, next.filter(|_| !is_pad));
            } else if !is_pad {
                next = Some(block);
            }
        }
        edit.body.layout.retain(|block| !detours.contains_key(block));
        for block in edit.body.layout.clone() {
            redirect(edit, block, |to| detours.get(&to).copied().unwrap_or(Some(to)));
        }
        !detours.is_empty()
    });
}

fn is_pad(body: &Body, block: BlockId) -> bool {
    body.first_non_phi(block).is_some_and(|first| body[first].is_pad())
}

fn redirect(edit: &mut Edit, block: BlockId, target: impl Fn(BlockId) -> Option<BlockId>) {
    let Some(last) = edit.body.terminator(block) else { return };
    if edit.body.successors(block).any(|to| target(to).is_none()) {
        let other = edit.body.successors(block).find_map(target);
        return edit.end_with(block, other);
    }
    for operand in &mut edit.body[last].operands {
        operand.value = operand.value.block().and_then(&target).map_or(operand.value, Value::Block);
    }
}

/// Makes a branch go one of its ways, or return.
pub fn fold_branches(module: &mut Module, choice: &mut Choice) {
    each_function(module, |edit| {
        let mut changed = false;
        for block in edit.body.layout.clone() {
            let mut ways: Vec<_> = edit.body.successors(block).map(Some).collect();
            match ways.len() {
                0 => continue,
                1 => ways[0] = None,
                _ => ways.push(None),
            }
            ways.retain(|_| choice.picks());
            if let Some(&way) = ways.first() {
                edit.end_with(block, way);
                changed = true;
            }
        }
        changed
    });
}

fn jump_target(body: &Body, block: BlockId) -> Option<BlockId> {
    let last = &body[body.terminator(block)?];
    if last.op == Op::Br { last.operand(0).block() } else { None }
}

/// Drops blocks that only jump on. Unlike [`bypass`], it keeps what phis receive through them.
pub fn skip_empty(module: &mut Module, choice: &mut Choice) {
    each_function(module, |edit| {
        let mut touched = FxHashSet::default();
        for block in edit.body.layout.clone() {
            let (&[from], Some(to)) =
                (edit.cfg.predecessors(block), jump_target(&edit.body, block))
            else {
                continue;
            };
            let is_alone = [from, block, to].iter().all(|near| !touched.contains(near));
            if edit.body[block].insts.len() == 1 && choice.picks() && is_alone {
                touched.extend([from, block, to]);
                redirect(edit, from, |old| Some(if old == block { to } else { old }));
                for phi in edit.body.phis(to).to_vec() {
                    let edges = edit.body[phi].operands.iter_mut();
                    for edge in edges.filter(|edge| edge.value == Value::Block(block)) {
                        edge.value = Value::Block(from);
                    }
                }
            }
        }
        !touched.is_empty()
    });
}

/// Joins a block to the only one that jumps to it.
pub fn merge(module: &mut Module, choice: &mut Choice) {
    each_function(module, |edit| {
        let mut hosts = FxHashMap::default();
        for block in edit.cfg.reverse_postorder().to_vec().into_iter().skip(1) {
            let &[from] = edit.cfg.predecessors(block) else { continue };
            let host = hosts.get(&from).copied().unwrap_or(from);
            if jump_target(&edit.body, host).is_none() || !choice.picks() {
                continue;
            }
            for phi in edit.body.phis(block).to_vec() {
                match edit.body[phi].operands.first() {
                    Some(input) => edit.replace(phi, input.value),
                    None => edit.remove(phi),
                }
            }
            let moved = std::mem::take(&mut edit.body[block].insts);
            edit.body[host].insts.pop();
            edit.body[host].insts.extend(moved);
            hosts.insert(block, host);
        }
        edit.body.layout.retain(|block| !hosts.contains_key(block));
        for operand in edit.body.insts.values_mut().flat_map(|inst| &mut inst.operands) {
            if let Some(&host) = operand.value.block().and_then(|block| hosts.get(&block)) {
                operand.value = Value::Block(host);
            }
        }
        !hosts.is_empty()
    });
}

pub fn drop_entry_labels(module: &mut Module, choice: &mut Choice) {
    for body in module.functions.values_mut().map(|function| &mut function.body) {
        if let Some(entry) = body.entry() {
            choice.reset(&mut body[entry].name);
        }
    }
}
