//! The types that the intrinsics had while the token was an `i32`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::*;
use crate::syntax::parse::State;

/// Today's type for an intrinsic that has the type `ty`, if that is an old one.
pub fn todays_type(types: &Types, intrinsic: Intrinsic, ty: TypeId) -> Option<TypeId> {
    let old = types.signature(ty)?;
    let (&first, others) = old.params.split_first()?;
    let (result, params) = match intrinsic {
        Intrinsic::Statepoint if types.is_pointer(first) => {
            (Types::TOKEN, [&[Types::I64, Types::I32], &*old.params].concat())
        }
        Intrinsic::Statepoint if old.result == Types::I32 => (Types::TOKEN, old.params.to_vec()),
        Intrinsic::Relocate | Intrinsic::Result if first == Types::I32 => {
            (old.result, [&[Types::TOKEN], others].concat())
        }
        _ => return None,
    };
    Some(types.function(result, &params, old.variadic))
}

pub fn upgrade_declaration(state: &mut State, id: FunctionId) {
    let Module { functions, types, .. } = &mut state.module;
    let function = &mut functions[id];
    let intrinsic = function.intrinsic.filter(|_| !function.is_defined());
    let Some(ty) = intrinsic.and_then(|intrinsic| todays_type(types, intrinsic, function.ty))
    else {
        return;
    };
    let param = |&ty| Param { ty, name: Default::default(), span: function.name_span };
    function.body.params =
        types.signature(ty).into_iter().flat_map(|new| &new.params).map(param).collect();
    (function.ty, function.attributes) = (ty, Attributes::default());
}

pub fn retype(module: &Module, inst: &mut Inst, intrinsic: Intrinsic) {
    let old = inst.call().map(|call| call.function_type);
    let Some(ty) = old.and_then(|old| todays_type(&module.types, intrinsic, old)) else {
        return;
    };
    inst.ty = module.types.signature(ty).map_or(inst.ty, |signature| signature.result);
    if let Some(call) = inst.call_mut() {
        call.function_type = ty;
    }
}

/// On the unwind path the token was field 1 of the pad. All pads of a function share one type, so
/// they all become tokens, and what else was taken from them is lost.
pub fn make_pads_tokens(module: &Module, body: &mut Body, relocates: &[InstId]) {
    let is_pad = |inst: &Inst| matches!(inst.op, Op::LandingPad { .. });
    let mut extractions = FxHashSet::default();
    for &id in relocates {
        let token = body[id].args().first().map(|token| token.value);
        let Some(Value::Inst(token)) = token else { continue };
        if matches!(body[token].op, Op::ExtractValue(_))
            && body.definition(body[token].operand(0)).is_some_and(is_pad)
        {
            body[id].operands[Relocate::TOKEN].value = body[token].operand(0);
            extractions.insert(token);
        }
    }
    if extractions.is_empty() {
        return;
    }
    let pads = body.insts.iter().filter(|(_, inst)| is_pad(inst)).map(|(id, _)| id);
    let gone: FxHashMap<_, _> =
        pads.chain(extractions.iter().copied()).map(|id| (Value::Inst(id), body[id].ty)).collect();
    let relocates: FxHashSet<_> = relocates.iter().collect();
    for (_, inst) in body.insts.iter_mut().filter(|(id, _)| !relocates.contains(id)) {
        if is_pad(inst) {
            inst.ty = Types::TOKEN;
        }
        for operand in &mut inst.operands {
            let ty =
                if inst.op == Op::Resume { Some(&Types::TOKEN) } else { gone.get(&operand.value) };
            operand.value =
                ty.map_or(operand.value, |&ty| module.intern_constant(ty, ConstantKind::Poison));
        }
    }
    for block in body.blocks.values_mut() {
        block.insts.retain(|id| !extractions.contains(id));
    }
}
