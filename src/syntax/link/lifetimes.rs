//! Drops the size that `llvm.lifetime.start` and `.end` took until LLVM 21.
//!
//! `opt` 22 upgrades them too, but leaves a declaration behind on which its rewrite then aborts.

use crate::ir::*;
use crate::syntax::old_forms::OldForm;
use crate::syntax::parse::State;

pub fn upgrade(state: &mut State) {
    let State { module, old_forms, .. } = state;
    let is_old = |module: &Module, function: &Function| {
        function.intrinsic == Some(Intrinsic::Lifetime)
            && !function.is_defined()
            && module.types.signature(function.ty).is_some_and(|found| found.params.len() == 2)
    };
    let has = |wanted: &dyn Fn(&Function) -> bool| module.functions.values().any(wanted);
    if !has(&|function| function.gc.is_some()) || !has(&|function| is_old(module, function)) {
        return;
    }
    let mut markers = Vec::new();
    for id in module.definitions() {
        let body = &module.functions[id].body;
        let is_marker = |&(_, inst): &(_, InstId)| {
            module.callee_of(&body[inst]).is_some_and(|it| is_old(module, it))
        };
        markers.extend(body.walk().filter(is_marker).map(|(block, inst)| (id, block, inst)));
    }
    let mut declarations = Vec::new();
    for (id, block, marker) in markers {
        let mut body = std::mem::take(&mut module.functions[id].body);
        old_forms.record(OldForm::LifetimeSize, body[marker].span);
        match slot_of(module, &body, body[marker].operand(1)) {
            Some(slot) => declarations.push(mark_slot(module, &mut body, marker, slot)),
            // Today only a whole slot can be marked.
            None => body[block].insts.retain(|&inst| inst != marker),
        }
        module.functions[id].body = body;
    }
    let all = std::mem::take(&mut *module.functions).into_iter().map(|(_, it)| it);
    let kept: Vec<_> = all.chain(declarations).filter(|it| !is_old(module, it)).collect();
    module.set_functions(kept);
}

/// The `alloca` that `address` is the start of.
fn slot_of(module: &Module, body: &Body, mut address: Value) -> Option<InstId> {
    /// The body is not verified yet, so its casts may form a cycle.
    const MAX_CASTS: usize = 16;
    let is_zero = |index: &Operand| module.is_zero(index.value);
    for _ in 0..MAX_CASTS {
        let inst = body.definition(address)?;
        address = match inst.op {
            Op::Alloca { .. } => return address.inst(),
            Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => inst.operand(0),
            Op::GetElementPtr(_) if inst.operands[1..].iter().all(is_zero) => inst.operand(0),
            _ => return None,
        };
    }
    None
}

/// Has `marker` call today's intrinsic on `slot`, and gives the declaration that this needs.
fn mark_slot(module: &Module, body: &mut Body, marker: InstId, slot: InstId) -> Function {
    let is_start = |callee: &Function| module.symbols[callee.name].contains(".start");
    let which = if module.callee_of(&body[marker]).is_some_and(is_start) { "start" } else { "end" };
    let name = format!("llvm.lifetime.{which}.{}", module.mangle(body[slot].ty));
    let (name, ty) =
        (module.symbols.intern(&name), module.types.function(Types::VOID, &[body[slot].ty], false));
    let inst = &mut body[marker];
    inst.operands.remove(0);
    inst.operands[0].value = Value::Inst(slot);
    let callee = inst.operands.len() - 1;
    inst.operands[callee].value = module.intern_constant(Types::PTR, ConstantKind::Global(name));
    let call = inst.call_mut().expect("a marker is a call");
    (call.function_type, call.arg_count) = (ty, 1);
    call.attributes.params.clear();
    Function::new(module, name, ty)
}
