//! Brings statepoints in the layouts of 2015 to 2020 to today's. Spans stay on what was typed.

mod layout;
mod tokens;

use rustc_hash::FxHashMap;

use super::old_forms::OldForm;
use super::parse::State;
use super::type_text;
use crate::diagnostic::{Diagnostic, Edit};
use crate::ir::*;
use crate::source::Span;
use layout::{has_element_type, move_to_bundles, old_layout, renumber_relocates};
use tokens::{make_pads_tokens, retype, upgrade_declaration};

pub fn upgrade(state: &mut State) {
    let ids = Vec::from_iter(state.module.functions.iter().map(|(id, _)| id));
    upgrade_functions(state, &ids);
}

pub fn upgrade_functions(state: &mut State, ids: &[FunctionId]) {
    let module = &state.module;
    let mentioned = state.mentions.globals.keys().map(|&id| Value::Const(id));
    let intrinsics = mentioned.filter_map(|callee| Some((callee, module.intrinsic_named(callee)?)));
    let callees: Callees = intrinsics.filter(|&(_, kind)| GC_INTRINSICS.contains(&kind)).collect();
    for &id in ids {
        upgrade_declaration(state, id);
        if !callees.is_empty() && state.module.functions[id].is_defined() {
            let mut body = std::mem::take(&mut state.module.functions[id].body);
            if let Err(error) = upgrade_body(state, &mut body, &callees) {
                state.errors.push(*error);
                state.module.functions[id].unreadable = true;
                body = Body { params: body.params, ..Body::default() };
            }
            state.module.functions[id].body = body;
        }
    }
}

const GC_INTRINSICS: [Intrinsic; 3] =
    [Intrinsic::Statepoint, Intrinsic::Relocate, Intrinsic::Result];

/// They are told by name, since they need not be declared yet.
type Callees = FxHashMap<Value, Intrinsic>;
type Refusal = Box<Diagnostic>;

fn upgrade_body(state: &mut State, body: &mut Body, callees: &Callees) -> Result<(), Refusal> {
    let [statepoints, relocates, results] = GC_INTRINSICS.map(|wanted| {
        let called = |inst: &Inst| callees.get(&inst.callee()?.value).copied();
        let calls = body.insts.iter().filter(|(_, inst)| called(inst) == Some(wanted));
        calls.map(|(id, _)| id).collect::<Vec<_>>()
    });
    let mut has_integer_tokens = false;
    let mut pointers = FxHashMap::default();
    let result_type = |&id: &InstId| Some((body[id].args().first()?.value, body[id].ty));
    let result_types: FxHashMap<_, _> = results.iter().filter_map(result_type).collect();
    for id in statepoints {
        if body[id].ty == Types::I32 {
            state.old_forms.record(OldForm::IntegerToken, body[id].span);
            has_integer_tokens = true;
        }
        if let Some(layout) = old_layout(&state.module, body, &body[id])? {
            let form = if layout.is_early { OldForm::EarlyLayout } else { OldForm::InlineOperands };
            state.old_forms.record(form, body[id].span);
            move_to_bundles(&state.module, &mut body[id], &layout);
            pointers.insert(id, layout.pointers);
        }
        retype(&state.module, &mut body[id], Intrinsic::Statepoint);
        add_element_type(state, body, id, result_types.get(&Value::Inst(id)).copied());
    }
    for &id in relocates.iter().chain(&results) {
        // The statepoint is not in the snippet, so its token was taken for an argument.
        if let Some(&Operand { value: Value::Param(param), span }) = body[id].args().first()
            && body.params[param].ty == Types::I32
        {
            state.old_forms.record(OldForm::IntegerToken, span);
            body[id].operands[0].value =
                state.module.intern_constant(Types::TOKEN, ConstantKind::Poison);
            has_integer_tokens = true;
        }
    }
    if has_integer_tokens {
        results.iter().for_each(|&id| retype(&state.module, &mut body[id], Intrinsic::Result));
        relocates.iter().for_each(|&id| retype(&state.module, &mut body[id], Intrinsic::Relocate));
        make_pads_tokens(&state.module, body, &relocates);
    }
    if pointers.is_empty() {
        return Ok(());
    }
    renumber_relocates(&state.module, body, &relocates, &pointers)
}

/// Takes the callee's type from its typed pointer, else from its declaration, else from its use.
fn add_element_type(state: &mut State, body: &mut Body, id: InstId, result: Option<TypeId>) {
    let State { module, function_pointees, old_forms, .. } = state;
    let inst = &body[id];
    let Some(&target) = inst.args().get(Statepoint::TARGET) else { return };
    let is_pointer = module.types.is_pointer(module.type_of(body, target.value));
    if has_element_type(module, inst) || !is_pointer {
        return;
    }
    let declared = module.as_function(target.value).map(|function| module.functions[function].ty);
    let ty = function_pointees.get(&target.span.start).copied().or(declared).unwrap_or_else(|| {
        let args =
            inst.args().get(Statepoint::FIRST_ARG..inst.args().len() - 2).unwrap_or_default();
        let params: Vec<_> = args.iter().map(|arg| module.type_of(body, arg.value)).collect();
        module.types.function(result.unwrap_or(Types::VOID), &params, false)
    });
    let edit = Edit {
        span: Span { start: target.span.start, end: target.span.start },
        replacement: format!("elementtype({}) ", type_text(module, ty)),
    };
    old_forms.record(OldForm::MissingElementType, target.span).push(edit);
    let Some(call) = body[id].call_mut() else { return };
    let others = module.attribute_sets[call.attributes.param(Statepoint::TARGET)].iter();
    let set = module.intern_attributes(others.chain([Attribute::Typed(Symbol::ELEMENTTYPE, ty)]));
    call.attributes.set_param(Statepoint::TARGET, set);
}
