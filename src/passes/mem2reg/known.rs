//! What LLVM can tell of a value by looking at how it is made.

use crate::analysis::Positions;
use crate::ir::*;
use crate::passes::editor::Editor;

/// How many instructions LLVM looks back.
const DEPTH: u32 = 6;

/// Whether a parameter or a call's result has the attribute `keyword`.
fn is_marked(view: FunctionView, value: Value, keyword: &str) -> bool {
    let has = |set| view.module.set_has(set, keyword);
    match value {
        Value::Param(id) => has(view.function.attributes.param(id.index())),
        _ => view.body.definition(value).is_some_and(|inst| {
            inst.call().is_some_and(|call| has(call.attributes.result))
                || view.module.callee_of(inst).is_some_and(|callee| has(callee.attributes.result))
        }),
    }
}

pub fn has_metadata(module: &Module, inst: &Inst, kind: &str) -> bool {
    let has = |kind| module.attachments[inst.metadata].get(kind).is_some();
    inst.metadata != Attachments::EMPTY && module.symbols.get(kind).is_some_and(has)
}

pub fn is_never_poison(editor: &mut Editor, positions: &Positions, value: Value) -> bool {
    is_well_made(editor, value, DEPTH) || is_relied_on(editor, positions, value)
}

fn is_well_made(editor: &mut Editor, value: Value, depth: u32) -> bool {
    use BinaryOp::{AShr, LShr, Shl};
    let value = editor.resolve(value);
    let (module, view) = (editor.module, editor.view());
    if let Some(constant) = module.constant(value) {
        return constant.kind != ConstantKind::Poison;
    }
    let claims = ["noundef", "dereferenceable", "dereferenceable_or_null"];
    if claims.iter().any(|claim| is_marked(view, value, claim)) {
        return true;
    }
    let Some(inst) = view.body.definition(value) else { return false };
    let passes_on = match inst.op {
        Op::Freeze | Op::Alloca { .. } => return true,
        Op::Load(_) => return claims.iter().any(|claim| has_metadata(module, inst, claim)),
        Op::Binary(Shl | LShr | AShr) => {
            let bits = module.types.int_width(inst.ty).map_or(0, i128::from);
            module.as_int(inst.operand(1)).is_some_and(|shift| (0..bits).contains(&shift))
        }
        Op::Cast(op) => !matches!(op, CastOp::FpToSi | CastOp::FpToUi | CastOp::AddrSpaceCast),
        Op::Binary(_) | Op::FNeg | Op::ICmp(_) | Op::FCmp(_) | Op::Select => true,
        Op::GetElementPtr(_) | Op::ExtractValue(_) | Op::InsertValue(_) => true,
        // A wide phi at each level would take too long.
        Op::Phi => inst.operands.len() <= 8,
        _ => false,
    };
    let inputs = inst.operands.iter().map(|operand| operand.value);
    let inputs: Vec<_> = inputs.filter(|&it| it != value && it.block().is_none()).collect();
    passes_on
        && inst.flags.is_empty()
        && depth > 1
        && inputs.into_iter().all(|input| is_well_made(editor, input, depth - 1))
}

/// Whether what surely runs after the definition of `value` would be undefined if it were poison.
fn is_relied_on(editor: &Editor, positions: &Positions, value: Value) -> bool {
    const REACH: usize = 32;
    let (module, body) = (editor.module, &editor.body);
    let (block, start) = match value.inst().map(|id| positions.get(id)) {
        Some(Some(at)) => (at.block, at.index as usize + 1),
        Some(None) => return false,
        None => (body.layout[0], 0),
    };
    let rest = body[block].insts[start..].iter().filter(|&&id| !editor.is_removed(id));
    for inst in rest.map(|&id| &body[id]).take(REACH) {
        let must_be_defined = |at| match inst.op {
            Op::Load(_) | Op::Br | Op::Switch => at == 0,
            Op::Store(_) => at == 1,
            Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem) => {
                at == 1
            }
            Op::Call(_) => at < inst.args().len() && module.argument_has(inst, at, "noundef"),
            _ => false,
        };
        if inst.uses().iter().enumerate().any(|(at, it)| it.value == value && must_be_defined(at)) {
            return true;
        } else if !always_goes_on(module, inst) {
            break;
        }
    }
    false
}

pub fn always_goes_on(module: &Module, inst: &Inst) -> bool {
    inst.call().is_none()
        || matches!(module.intrinsic_of(inst), Some(Intrinsic::Assume | Intrinsic::Lifetime))
        || (module.call_has(inst, "willreturn") && module.call_has(inst, "nounwind"))
}

pub fn is_never_null(editor: &mut Editor, value: Value) -> bool {
    avoids_null(editor, value, DEPTH)
}

fn avoids_null(editor: &mut Editor, value: Value, depth: u32) -> bool {
    let value = editor.resolve(value);
    let (module, view) = (editor.module, editor.view());
    // In other address spaces an object may lie at null.
    let null_is_free = view.type_of(value) == Types::PTR;
    if is_marked(view, value, "nonnull")
        || (null_is_free && is_marked(view, value, "dereferenceable"))
    {
        return true;
    }
    if let Some(ConstantKind::Global(name)) = module.constant(value).map(|it| &it.kind) {
        let linkage = match module.globals.get(name) {
            Some(&Global::Function(id)) => module.functions[id].linkage,
            Some(&Global::Variable(id)) => module.variables[id].qualifiers,
            None => None,
        };
        return null_is_free
            && !linkage.is_some_and(|it| module.symbols[it].contains("extern_weak"));
    }
    let Some(inst) = view.body.definition(value) else { return false };
    let sources: Vec<_> = match inst.op {
        Op::Alloca { .. } => return null_is_free,
        Op::Load(_) => return has_metadata(module, inst, "nonnull"),
        Op::GetElementPtr(_) if null_is_free && inst.flags.contains(Flags::INBOUNDS) => {
            vec![inst.operand(0)]
        }
        Op::Cast(CastOp::Bitcast) => vec![inst.operand(0)],
        Op::Select => vec![inst.operand(1), inst.operand(2)],
        Op::Phi => inst.incoming().map(|(input, _)| input.value).collect(),
        _ => return false,
    };
    // Beyond a phi, LLVM takes one more step only.
    let left = if inst.is_phi() { depth.min(2) } else { depth };
    left > 0 && sources.into_iter().all(|it| it == value || avoids_null(editor, it, left - 1))
}
