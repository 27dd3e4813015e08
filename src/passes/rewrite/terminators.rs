//! Simplifies branches and switches that have fewer ways to go than they list.

use rustc_hash::FxHashSet;

use super::dead_code::Sweep;
use crate::analysis::{Stripping, strip_casts};
use crate::ir::*;
use crate::passes::editor::Editor;

pub fn fold(sweep: &mut Sweep, block: BlockId) {
    let Some(last) = sweep.editor.body.terminator(block) else { return };
    let inst = &sweep.editor.body[last];
    let only_target = match inst.op {
        Op::Br if inst.operands.len() == 3 => {
            let (condition, yes, no) = (inst.operands[0], inst.operand(1), inst.operand(2));
            match sweep.constant(Some(condition)).and_then(Constant::as_int) {
                Some(0) => Some(no),
                Some(_) => Some(yes),
                None => (yes == no).then_some(yes),
            }
        }
        Op::Switch => fold_switch(sweep, block, last),
        Op::IndirectBr => fold_indirect_branch(sweep, block, last),
        _ => None,
    };
    if let Some(target) = only_target.and_then(Value::block) {
        jump_instead(sweep, block, last, target);
    }
}

/// The target, if the address is known. A jump to a block that is not listed cannot happen.
fn fold_indirect_branch(sweep: &mut Sweep, block: BlockId, branch: InstId) -> Option<Value> {
    let written = sweep.editor.resolve(sweep.editor.body[branch].operand(0));
    let view = sweep.editor.view();
    let address = view.module.constant(strip_casts(view, written, Stripping::Everything))?;
    let ConstantKind::BlockAddress { function, block: name } = address.kind else { return None };
    let is_it =
        |&target: &BlockId| function == view.function.name && view.body[target].name == name;
    let target = view.body[branch].successors().find(is_it);
    if target.is_none() {
        sweep.begin_change();
        sweep.editor.body[branch].operands[0].value = sweep.editor.poison(Types::PTR);
        sweep.cut(block, sweep.editor.body[block].insts.len() - 1);
        sweep.drop_use(written);
    }
    target.map(Value::Block)
}

/// A handler of a `catchswitch` that catches the same as an earlier one never runs.
pub fn drop_repeated_handlers(sweep: &mut Sweep, block: BlockId) {
    let body = &sweep.editor.body;
    let Some(switch) = body.terminator(block) else { return };
    let Op::CatchSwitch { unwinds_to_block } = body[switch].op else { return };
    let handlers = 1..body[switch].operands.len() - usize::from(unwinds_to_block);
    let (mut seen, mut kept, mut dropped) = (FxHashSet::default(), Operands::new(), Vec::new());
    for (index, &operand) in body[switch].operands.iter().enumerate() {
        let handler = operand.value.block().filter(|_| handlers.contains(&index));
        let pad = handler.and_then(|handler| body.first_non_phi(handler));
        let caught = pad.map(|pad| Vec::from_iter(body[pad].operands.iter().map(|it| it.value)));
        match caught.is_none_or(|caught| seen.insert(caught)) {
            true => kept.push(operand),
            false => dropped.extend(handler),
        }
    }
    dropped.into_iter().for_each(|handler| sweep.forget_edge(block, handler));
    sweep.editor.body[switch].operands = kept;
}

fn jump_instead(sweep: &mut Sweep, block: BlockId, last: InstId, target: BlockId) {
    sweep.begin_change();
    let mut abandoned: Vec<_> = sweep.editor.body[last].successors().collect();
    let kept = abandoned.iter().position(|&next| next == target).expect("it is a successor");
    abandoned.remove(kept);
    for next in abandoned {
        sweep.forget_edge(block, next);
    }
    let editor = &mut *sweep.editor;
    let jump = editor.create_jump(target, Reason::Simplified, last, last);
    if editor.body[last].op == Op::Br {
        let kinds = ["dbg", "llvm.loop", "annotation"];
        editor.body[jump].metadata = editor.keep_metadata(editor.body[last].metadata, &kinds);
    }
    editor.body[block].insts.pop();
    editor.body[block].insts.push(jump);
    sweep.drop_use(sweep.editor.body[last].operand(0));
}

/// The only target, if there is one. Otherwise cases that lead to the default go, and a switch
/// that is left with one case becomes a branch.
fn fold_switch(sweep: &mut Sweep, block: BlockId, switch: InstId) -> Option<Value> {
    let operands = sweep.editor.body[switch].operands.clone();
    let (condition, default) = (sweep.editor.resolve(operands[0].value), operands[1].value);
    let mut cases: Vec<_> = operands[2..].chunks_exact(2).collect();
    let known = sweep.editor.module.constant(condition).map(|constant| &constant.kind);
    if matches!(known, Some(ConstantKind::Int(_) | ConstantKind::BigInt(_))) {
        let taken = cases.iter().find(|case| case[0].value == condition);
        return Some(taken.map_or(default, |case| case[1].value));
    }
    let body = &sweep.editor.body;
    let never_defaults = body[body.first_non_phi(default.block()?)?].op == Op::Unreachable;
    let expected = cases.first().filter(|_| never_defaults).map_or(default, |case| case[1].value);
    if cases.iter().all(|case| [expected, default].contains(&case[1].value)) {
        return Some(expected);
    }

    let mut weights = weights(sweep.editor, switch).filter(|all| all.len() == cases.len() + 1);
    let mut index = 0;
    while index < cases.len() {
        if cases[index][1].value != default {
            index += 1;
            continue;
        }
        cases.swap_remove(index);
        if let Some(weights) = &mut weights {
            weights[0] += weights.swap_remove(index + 1);
        }
        sweep.forget_edge(block, default.block()?);
    }
    if cases.len() == 1 {
        sweep.begin_change();
    }
    let editor = &mut *sweep.editor;
    if let [case] = cases[..] {
        editor.body[block].insts.pop();
        let test = match known {
            // LLVM folds the compare as it builds it.
            Some(kind @ (ConstantKind::Undef | ConstantKind::Poison)) => {
                editor.module.intern_constant(Types::I1, kind.clone())
            }
            _ => {
                let mut compare =
                    Inst::new(Op::ICmp(Predicate::Eq), Types::I1, [operands[0], case[0]]);
                (compare.name, compare.metadata) =
                    (editor.named("cond"), editor.location_of(switch));
                let compare = editor.create(compare, Reason::Simplified, switch, None);
                editor.body[block].insts.push(compare);
                Value::Inst(compare)
            }
        };
        let targets = [test.into(), case[1], operands[1]];
        let mut branch = Inst::new(Op::Br, Types::VOID, targets);
        let kinds = ["dbg", "make.implicit"];
        branch.metadata = editor.keep_metadata(editor.body[switch].metadata, &kinds);
        let branch = editor.create(branch, Reason::Simplified, switch, None);
        set_weights(editor, branch, weights.map(|all| vec![all[1], all[0]]));
        editor.body[block].insts.push(branch);
    } else if 2 + 2 * cases.len() < operands.len() {
        editor.body[switch].operands =
            operands[..2].iter().copied().chain(cases.concat()).collect();
        set_weights(editor, switch, weights);
    }
    None
}

/// Gives a call that was an invoke the weight of both its edges.
pub fn sum_weights(editor: &mut Editor, call: InstId) {
    let total = weights(editor, call).map(|all| vec![all.iter().sum()]);
    set_weights(editor, call, total);
}

fn weights(editor: &Editor, inst: InstId) -> Option<Vec<u64>> {
    let module = editor.module;
    let node = module.attachments[editor.body[inst].metadata].get(module.symbols.get("prof")?)?;
    let Metadata::Tuple(parts) = module.resolve_metadata(node)? else { return None };
    let tag = Metadata::String(module.symbols.get("branch_weights")?);
    let weight = |&part: &MetadataId| match module.metadata[part] {
        Metadata::Constant(weight) => Some(u64::from(module.constants[weight].as_int()? as u32)),
        _ => None,
    };
    (module.metadata[*parts.first()?] == tag).then(|| parts.iter().filter_map(weight).collect())
}

fn set_weights(editor: &mut Editor, inst: InstId, weights: Option<Vec<u64>>) {
    let Some(weights) = weights else { return };
    let module = editor.module;
    let mut parts = vec![Metadata::String(module.symbols.intern("branch_weights"))];
    for weight in weights {
        let weight = Constant::int(Types::I32, 32, weight.min(u32::MAX.into()).into());
        parts.push(Metadata::Constant(module.constants.intern(weight)));
    }
    let parts = parts.into_iter().map(|part| module.metadata.intern(part)).collect();
    let (kind, node) =
        (module.symbols.intern("prof"), module.metadata.intern(Metadata::Tuple(parts)));
    editor.attach(inst, kind, node);
}
