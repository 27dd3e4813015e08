//! Passes over what decorates code: attributes, metadata and constants.

use super::Choice;
use super::edit::{each_function, zero};
use crate::ir::*;

pub fn drop_attributes(module: &mut Module, choice: &mut Choice) {
    // LLVM allows the tokens of convergence control only among `convergent` functions and calls.
    let makes_tokens =
        |it: &Function| module.symbols[it.name].starts_with("llvm.experimental.convergence.");
    let has_tokens = module.functions.values().any(makes_tokens);
    let needed =
        [Some(Symbol::ELEMENTTYPE), module.symbols.get("convergent").filter(|_| has_tokens)];
    let Module { functions, variables, attribute_sets, .. } = module;
    let thin = |set: &mut AttributeSetId, choice: &mut Choice| {
        let is_needed = |attribute: &Attribute| needed.contains(&Some(attribute.key()));
        let kept = attribute_sets[*set].iter().filter(|it| is_needed(it) || !choice.picks());
        *set = attribute_sets.intern(AttributeSet(kept.collect()));
    };
    for variable in variables.values_mut() {
        thin(&mut variable.attributes, choice);
        choice.reset(&mut variable.placement);
    }
    for function in functions.values_mut() {
        sets(&mut function.attributes).for_each(|set| thin(set, choice));
        let Function { linkage, convention, unnamed_addr, placement, .. } = function;
        [linkage, convention, unnamed_addr, placement].into_iter().for_each(|it| choice.reset(it));
        let Function { prefix, prologue, personality, .. } = function;
        [prefix, prologue, personality].into_iter().for_each(|it| choice.reset(it));
        if !function.is_defined() {
            choice.reset(&mut function.gc);
        }
        for inst in function.body.insts.values_mut() {
            choice.reset(&mut inst.flags);
            if let Op::Load(access) | Op::Store(access) = &mut inst.op {
                choice.reset(access);
            }
            if let Some(call) = inst.call_mut() {
                sets(&mut call.attributes).for_each(|set| thin(set, choice));
                choice.reset(&mut call.tail);
                choice.reset(&mut call.convention);
            }
        }
    }
}

fn sets(attributes: &mut Attributes) -> impl Iterator<Item = &mut AttributeSetId> {
    [&mut attributes.function, &mut attributes.result].into_iter().chain(&mut attributes.params)
}

/// Drops attachments; their nodes go once nothing mentions them. Debug information is valid only
/// as a whole, so it goes as a whole.
pub fn drop_metadata(module: &mut Module, choice: &mut Choice) {
    let drops_debug_info = choice.picks();
    if drops_debug_info {
        each_function(module, |edit| {
            for (_, id) in edit.body.walk().collect::<Vec<_>>() {
                let inst = &edit.body[id];
                if inst.is_debug_record()
                    || edit.module.intrinsic_of(inst) == Some(Intrinsic::Debug)
                {
                    edit.remove(id);
                }
            }
            true
        });
    }
    let Module { functions, variables, attachments, .. } = module;
    let in_functions = functions.values_mut().flat_map(|function| {
        let insts = function.body.insts.values_mut().map(|inst| &mut inst.metadata);
        insts.chain([&mut function.metadata])
    });
    for all in in_functions.chain(variables.values_mut().map(|variable| &mut variable.metadata)) {
        let mut goes = |kind| if kind == Symbol::DBG { drops_debug_info } else { choice.picks() };
        let kept = attachments[*all].0.iter().copied().filter(|&(kind, _)| !goes(kind));
        *all = attachments.intern(Attachments(kept.collect()));
    }
}

/// Replaces by zero the constants that mention globals or have parts. Callees stay.
pub fn zero_constants(module: &mut Module, choice: &mut Choice) {
    let mut simplified = |module: &mut Module, value: Value| {
        use ConstantKind::*;
        let Constant { ty, kind } = module.constant(value)?;
        let is_compound = matches!(kind, Global(_) | Expr(_) | Aggregate(_) | Bytes(_));
        let ty = *ty;
        (is_compound && choice.picks()).then(|| zero(module, ty))
    };
    let mut variables = std::mem::take(&mut module.variables);
    for variable in variables.values_mut() {
        if let (VariableKind::Global | VariableKind::Constant, Some(old)) =
            (variable.kind, variable.value)
            && let Some(new) = simplified(module, Value::Const(old))
        {
            variable.value = new.constant();
        }
    }
    module.variables = variables;
    each_function(module, |edit| {
        let mut changed = false;
        for inst in edit.body.insts.values_mut() {
            let target = Statepoint::of(edit.module, inst).and_then(Statepoint::target);
            let callees = [inst.callee(), target];
            for operand in inst.operands.iter_mut().filter(|it| !callees.contains(&Some(**it))) {
                if let Some(new) = simplified(edit.module, operand.value) {
                    (operand.value, changed) = (new, true);
                }
            }
        }
        changed
    });
}
