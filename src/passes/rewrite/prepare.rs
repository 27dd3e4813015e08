//! Small changes that LLVM makes first. They matter because they change what is live.

use crate::analysis::{Cfg, Positions};
use crate::ir::*;
use crate::passes::editor::Editor;

pub fn run(editor: &mut Editor) {
    fold_single_entry_phis(editor);
    sink_compares(editor);
    splat_scalar_pointers(editor);
}

fn fold_single_entry_phis(editor: &mut Editor) {
    let cfg = Cfg::new(&editor.body);
    for &block in cfg.reverse_postorder() {
        if cfg.unique_predecessor(block).is_some() {
            for phi in editor.body.phis(block).to_vec() {
                editor.replace(phi, editor.body[phi].operand(0));
            }
        }
    }
    editor.apply();
}

/// A compare next to its branch reads relocated pointers, so the old ones need not be kept too.
fn sink_compares(editor: &mut Editor) {
    let (counts, positions) = (editor.use_counts(), Positions::new(&editor.body));
    let mut moves = Vec::new();
    for branch in editor.body.layout.iter().filter_map(|&block| editor.body.terminator(block)) {
        if editor.body[branch].op == Op::Br
            && let Value::Inst(compare) = editor.body[branch].operand(0)
            && matches!(editor.body[compare].op, Op::ICmp(_))
            && counts[compare.index()] == 1
            && editor.next_after(&positions, compare) != branch
        {
            moves.push((compare, branch));
        }
    }
    moves.iter().for_each(|&(compare, _)| editor.remove(compare));
    editor.apply_order();
    moves.iter().for_each(|&(compare, branch)| editor.insert_before(branch, compare));
    editor.apply_order();
}

/// Afterwards a `getelementptr` has a base of its own shape.
fn splat_scalar_pointers(editor: &mut Editor) {
    let types = &editor.module.types;
    let widens = |inst: &Inst| {
        matches!(inst.op, Op::GetElementPtr(_))
            && types.is_vector(inst.ty)
            && !types.is_vector(editor.type_of(inst.operand(0)))
    };
    let geps: Vec<_> = editor.body.walk().filter(|&(_, id)| widens(&editor.body[id])).collect();
    for (_, gep) in geps {
        if matches!(types[editor.body[gep].ty], Type::Vector { scalable: true, .. }) {
            editor.opt_fails(editor.body[gep].span,
"writes invalid IR here: it widens the pointer to a fixed vector, but the index is scalable",
"Broadcast the pointer yourself, with `insertelement` and `shufflevector`.");
        }
        editor.body[gep].operands[0].value = splat(editor, gep);
    }
    editor.apply_order();
}

fn splat(editor: &mut Editor, gep: InstId) -> Value {
    let (pointer, ty) = (editor.body[gep].operand(0), editor.body[gep].ty);
    if let Value::Const(id) = pointer {
        let kind = match &editor.module.constants[id].kind {
            uniform @ (ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison) => {
                uniform.clone()
            }
            _ => ConstantKind::Splat(id),
        };
        return editor.module.intern_constant(ty, kind);
    }
    let (poison, lane) = (editor.poison(ty), editor.module.intern_int(Types::I64, 0));
    let mask = editor.module.types.shaped_like(ty, Types::I32);
    let mask = editor.zero(mask);
    let mut add = |op, operands: [Value; 3], name| {
        let mut inst = Inst::new(op, ty, operands);
        (inst.name, inst.metadata) = (editor.named(name), editor.location_of(gep));
        let id = editor.create(inst, Reason::Splat, gep, Some(pointer));
        editor.insert_before(gep, id);
        Value::Inst(id)
    };
    let first_lane = add(Op::InsertElement, [poison, pointer, lane], ".splatinsert");
    add(Op::ShuffleVector, [first_lane, poison, mask], ".splat")
}
