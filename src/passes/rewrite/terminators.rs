//! Simplifies branches and switches that have fewer ways to go than they list.

use super::dead_code::Sweep;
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
        Op::IndirectBr => {
            let (address, mut targets) = (inst.operands[0], inst.operands.clone().into_iter());
            match sweep.constant(Some(address)).map(|address| &address.kind) {
                Some(&ConstantKind::BlockAddress { block: name, .. }) => targets
                    .find(|target| sweep.editor.body.name_of(target.value) == name)
                    .map(|target| target.value),
                _ => None,
            }
        }
        _ => None,
    };
    if let Some(target) = only_target.and_then(Value::block) {
        jump_instead(sweep, block, last, target);
    }
}

fn jump_instead(sweep: &mut Sweep, block: BlockId, last: InstId, target: BlockId) {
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
    sweep.maybe_unused.push(editor.resolve(editor.body[last].operand(0)));
    sweep.changed = true;
}

/// The only target, if there is one. Otherwise cases that lead to the default go, and a switch
/// that is left with one case becomes a branch.
fn fold_switch(sweep: &mut Sweep, block: BlockId, switch: InstId) -> Option<Value> {
    let operands = sweep.editor.body[switch].operands.clone();
    let (condition, default) = (sweep.editor.resolve(operands[0].value), operands[1].value);
    let mut cases: Vec<_> = operands[2..].chunks_exact(2).collect();
    if sweep.editor.module.as_int(condition).is_some() {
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
    let editor = &mut *sweep.editor;
    if let [case] = cases[..] {
        let mut compare = Inst::new(Op::ICmp(Predicate::Eq), Types::I1, [operands[0], case[0]]);
        (compare.name, compare.metadata) = (editor.named("cond"), editor.location_of(switch));
        let compare = editor.create(compare, Reason::Simplified, switch, None);
        let targets = [Value::Inst(compare).into(), case[1], operands[1]];
        let mut branch = Inst::new(Op::Br, Types::VOID, targets);
        let kinds = ["dbg", "make.implicit"];
        branch.metadata = editor.keep_metadata(editor.body[switch].metadata, &kinds);
        let branch = editor.create(branch, Reason::Simplified, switch, None);
        set_weights(editor, branch, weights.map(|all| vec![all[1], all[0]]));
        editor.body[block].insts.pop();
        editor.body[block].insts.extend([compare, branch]);
        sweep.changed = true;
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
