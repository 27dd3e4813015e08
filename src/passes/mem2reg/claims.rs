//! Keeps what a promoted load claimed of its value with `!noundef` and `!nonnull`.

use rustc_hash::FxHashMap;

use super::known;
use crate::analysis::{Dominators, Positions};
use crate::ir::*;
use crate::passes::editor::Editor;
use crate::passes::rewrite::declare;

/// How far LLVM looks ahead for an assumption, and how many of one value are compared here.
const REACH: usize = 15;

/// `loads` are the `!noundef` loads that were replaced, in the order in which LLVM takes them.
pub fn keep(editor: &mut Editor, dominators: &Dominators, positions: &Positions, loads: &[InstId]) {
    let mut assumed: FxHashMap<Value, Vec<InstId>> = FxHashMap::default();
    for &load in loads {
        let (module, value) = (editor.module, editor.resolve(Value::Inst(load)));
        if module.is_undefined(value) {
            // LLVM's way to say `unreachable` in the middle of a block.
            let access = Access { align: Align::new(1), ..Access::default() };
            let operands = [module.intern_int(Types::I1, 1), editor.poison(Types::PTR)];
            insert(editor, load, Inst::new(Op::Store(access), Types::VOID, operands));
            continue;
        }
        if !known::has_metadata(module, &editor.body[load], "nonnull")
            || known::is_never_null(editor, value)
        {
            continue;
        }
        let others = assumed.entry(value).or_default();
        let holds = |&other| holds_at(editor, dominators, positions, other, load);
        if !others.iter().rev().take(REACH).any(holds) {
            others.push(load);
            assume_not_null(editor, load, value);
        }
    }
}

/// Whether what is assumed at `assumed` is known at `load`.
fn holds_at(
    editor: &Editor,
    dominators: &Dominators,
    positions: &Positions,
    assumed: InstId,
    load: InstId,
) -> bool {
    let (from, to, body) = (positions[load], positions[assumed], &editor.body);
    if from.block != to.block {
        return dominators.dominates(to.block, from.block);
    }
    body[from.block].insts.get(from.index as usize..to.index as usize).is_none_or(|between| {
        between.len() <= REACH
            && between.iter().all(|&id| known::always_goes_on(editor.module, &body[id]))
    })
}

fn assume_not_null(editor: &mut Editor, load: InstId, value: Value) {
    let (module, null) = (editor.module, editor.zero(editor.type_of(value)));
    let compare =
        insert(editor, load, Inst::new(Op::ICmp(Predicate::Ne), Types::I1, [value, null]));
    let ty = module.types.function(Types::VOID, &[Types::I1], false);
    let name = module.symbols.intern(Intrinsic::Assume.stem());
    let assume = declare(editor, name, ty, Attributes::default());
    let call = Op::Call(Call::plain(ty, 1).into());
    insert(editor, load, Inst::new(call, Types::VOID, [compare, assume]));
}

fn insert(editor: &mut Editor, load: InstId, inst: Inst) -> Value {
    let slot = editor.body[load].operand(0).inst().expect("it loads from a slot");
    let id = editor.create(inst, Reason::PromotedSlot, slot, None);
    editor.body[id].span = editor.body[load].span;
    editor.insert_before(load, id);
    Value::Inst(id)
}
