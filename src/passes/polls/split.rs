//! Gives a back edge a block of its own, so that the trip which leaves the loop does not poll.

use rustc_hash::FxHashMap;

use super::BackEdge;
use crate::ir::*;
use crate::passes::editor::Editor;

/// Whether a block can be put on the edge.
pub fn is_possible(body: &Body, edge: &BackEdge) -> bool {
    let is_pad = body.first_non_phi(edge.header).is_some_and(|first| body[first].is_pad());
    let branch = &body[edge.branch];
    !is_pad && (branch.op != Op::IndirectBr || branch.successors().count() == 1)
}

/// Makes a block for each edge, given with its latch, and gives the terminators of those blocks.
pub fn edges(editor: &mut Editor, edges: &[(BlockId, BackEdge)]) -> Vec<InstId> {
    let mut behind: FxHashMap<BlockId, Vec<BlockId>> = FxHashMap::default();
    let mut moved: IndexMap<BlockId, FxHashMap<Value, Value>> = IndexMap::default();
    let mut split = |&(latch, BackEdge { branch, header, .. }): &(BlockId, BackEdge)| {
        let span = editor.body[branch].span;
        let block = editor.body.blocks.alloc(Block { span, ..Block::default() });
        let (suffix, end) = if editor.body[branch].successors().count() == 1 {
            let jump = editor.create_jump(block, Reason::Poll, branch, branch);
            editor.body[latch].insts.pop();
            editor.body[latch].insts.push(jump);
            (".split".to_owned(), branch)
        } else {
            let jump = editor.create_jump(header, Reason::Poll, branch, branch);
            editor.body[jump].metadata =
                editor.keep_metadata(editor.body[branch].metadata, &["dbg", "llvm.loop"]);
            // Like LLVM, only the first of several edges to one header.
            let mut targets = editor.body[branch].operands.iter_mut();
            if let Some(target) = targets.find(|it| it.value == Value::Block(header)) {
                target.value = Value::Block(block);
            }
            let name = editor.body[header].name.symbol().map(|it| &editor.module.symbols[it]);
            let name = name.filter(|name| !name.starts_with('"')).unwrap_or_default();
            (format!(".{name}_crit_edge"), jump)
        };
        editor.body[block].name = editor.name_after(Value::Block(latch), &suffix, &suffix);
        editor.body[block].insts.push(end);
        behind.entry(latch).or_default().insert(0, block);
        moved.entry(header).or_default().insert(Value::Block(latch), Value::Block(block));
        end
    };
    let ends = edges.iter().map(&mut split).collect();
    for (header, moved) in moved {
        for phi in editor.body.phis(header).to_vec() {
            let mut unseen = moved.clone();
            for input in &mut editor.body[phi].operands {
                input.value = unseen.remove(&input.value).unwrap_or(input.value);
            }
        }
    }
    super::lay_out(&mut editor.body, behind);
    ends
}
