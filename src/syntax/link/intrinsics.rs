//! Gives intrinsics today's names, and declares those that are called without a declaration.

use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::syntax::parse::State;

pub fn declare_and_rename(state: &mut State) {
    let module = &mut state.module;
    let renamed = rename_declarations(module);
    let mut callees = FxHashMap::default();
    for (callee, name, ty) in calls_of_missing_intrinsics(state) {
        let module = &mut state.module;
        let name = renamed.get(&name).copied().unwrap_or_else(|| declare(module, name, ty));
        let pointer = module.constants[callee].ty;
        callees.insert((callee, ty), module.intern_constant(pointer, ConstantKind::Global(name)));
    }
    if callees.is_empty() {
        return;
    }
    let functions = state.module.functions.values_mut();
    for inst in functions.flat_map(|function| function.body.insts.values_mut()) {
        if let Some(ty) = inst.call().map(|call| call.function_type)
            && let Some(operand) = inst.operands.last_mut()
            && let Some(callee) = operand.value.constant().and_then(|id| callees.get(&(id, ty)))
        {
            operand.value = *callee;
        }
    }
    // An old name that is also mentioned other than as a callee must still mean something.
    let called: IndexSet<ConstId> = callees.into_keys().map(|(callee, _)| callee).collect();
    state.mentions.globals.retain(|id, _| !called.contains(id));
}

/// Gives the new name for each old one. Of declarations that now share a name, the first stays.
fn rename_declarations(module: &mut Module) -> IndexMap<Symbol, Symbol> {
    let declared =
        module.functions.values().filter(|it| !it.is_defined() && it.intrinsic.is_some());
    let intrinsics: Vec<_> = declared.map(|function| (function.name, function.ty)).collect();
    let mut types: FxHashMap<Symbol, TypeId> = intrinsics.iter().copied().collect();
    let mut renamed = IndexMap::default();
    for (old, ty) in intrinsics {
        if let Some(new) = todays_name(module, old, ty).filter(|&new| new != old)
            && (types.contains_key(&new) || !module.globals.contains_key(&new))
            && *types.entry(new).or_insert(ty) == ty
        {
            renamed.insert(old, new);
        }
    }
    if !renamed.is_empty() {
        let functions = std::mem::take(&mut *module.functions)
            .into_iter()
            .map(|(_, old)| Function { name: *renamed.get(&old.name).unwrap_or(&old.name), ..old });
        module.set_functions(functions);
    }
    renamed
}

/// Each callee that is named like an intrinsic and has no declaration, once for each type of call.
fn calls_of_missing_intrinsics(state: &State) -> IndexSet<(ConstId, Symbol, TypeId)> {
    let module = &state.module;
    let missing = |&id: &ConstId| {
        let ConstantKind::Global(name) = module.constants[id].kind else { return None };
        Intrinsic::from_name(&module.symbols[name])?;
        (!module.globals.contains_key(&name)).then_some((Value::Const(id), (id, name)))
    };
    let missing: FxHashMap<_, _> = state.mentions.globals.keys().filter_map(missing).collect();
    let call = |inst: &Inst| {
        let &(id, name) = missing.get(&inst.callee()?.value)?;
        Some((id, name, inst.call()?.function_type))
    };
    let functions = module.functions.values().filter(|_| !missing.is_empty());
    functions.flat_map(|function| function.body.insts.values()).filter_map(call).collect()
}

/// Declares the intrinsic that is called as `written`, and gives its name.
fn declare(module: &mut Module, written: Symbol, ty: TypeId) -> Symbol {
    let mut name = todays_name(module, written, ty).unwrap_or(written);
    // One name without suffixes may be called with several types. LLVM corrects any suffix.
    if module.function_named(name).is_some_and(|id| module.functions[id].ty != ty)
        && name == written
    {
        let suffix = format!(".{}", module.mangle(ty));
        name = module.symbols.suffixed(name, &suffix);
    }
    if !module.globals.contains_key(&name) {
        module.add_function(Function::new(module, name, ty));
    }
    name
}

/// The name of an intrinsic that the engine knows, with the suffixes that its type calls for.
fn todays_name(module: &Module, name: Symbol, ty: TypeId) -> Option<Symbol> {
    let intrinsic = Intrinsic::from_name(&module.symbols[name])?;
    let signature = module.types.signature(ty)?;
    let overloaded = match (intrinsic, &*signature.params) {
        (Intrinsic::Statepoint, &[_, _, callee, ..]) if module.types.is_pointer(callee) => {
            vec![callee]
        }
        (Intrinsic::Relocate | Intrinsic::Result | Intrinsic::Deoptimize, _) => {
            vec![signature.result]
        }
        (Intrinsic::PointerBase, &[pointer]) => vec![signature.result, pointer],
        (Intrinsic::PointerOffset, &[pointer]) | (Intrinsic::InvariantStart, &[_, pointer]) => {
            vec![pointer]
        }
        (Intrinsic::AtomicMemcpy | Intrinsic::AtomicMemmove, &[to, from, len, _]) => {
            vec![to, from, len]
        }
        _ => return None,
    };
    Some(module.intrinsic_name(intrinsic, ty, &overloaded))
}
