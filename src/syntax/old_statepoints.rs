//! Brings statepoints in the layouts of 2015 to 2020 to today's. Spans stay on what was typed.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::old_forms::OldForm;
use super::parse::State;
use super::type_text;
use crate::diagnostic::{Code, Diagnostic, Edit, Role};
use crate::ir::{
    Attribute, AttributeSet, Attributes, Body, Bundle, ConstantKind, FunctionId, Inst, InstId,
    Intrinsic, Module, Op, Operand, Param, Relocate, Statepoint, Symbol, TypeId, Types, Value,
};
use crate::source::Span;

pub fn upgrade(state: &mut State) {
    let module = &state.module;
    let intrinsic = |&id| match module.constants[id].kind {
        ConstantKind::Global(name) => {
            Some((Value::Const(id), Intrinsic::from_name(&module.symbols[name])?))
        }
        _ => None,
    };
    let callees = Callees(
        state
            .mentions
            .globals
            .keys()
            .filter_map(intrinsic)
            .filter(|(_, kind)| is_gc(*kind))
            .collect(),
    );
    let ids: Vec<FunctionId> = module.functions.iter().map(|(id, _)| id).collect();
    for id in ids {
        upgrade_declaration(state, id);
        if !callees.0.is_empty() && state.module.functions[id].is_defined() {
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

fn is_gc(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::Statepoint | Intrinsic::Relocate | Intrinsic::Result)
}

/// The three intrinsics are told by name, since they need not be declared yet.
struct Callees(FxHashMap<Value, Intrinsic>);

impl Callees {
    fn calls(&self, body: &Body, wanted: Intrinsic) -> Vec<InstId> {
        let is_wanted = |inst: &Inst| {
            inst.callee().and_then(|callee| self.0.get(&callee.value)) == Some(&wanted)
        };
        body.insts.iter().filter(|(_, inst)| is_wanted(inst)).map(|(id, _)| id).collect()
    }
}

/// Today's type for an intrinsic that has the type `ty`, if that is an old one.
fn todays_type(types: &mut Types, intrinsic: Intrinsic, ty: TypeId) -> Option<TypeId> {
    let old = types.signature(ty)?.clone();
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

fn upgrade_declaration(state: &mut State, id: FunctionId) {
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

/// Where the operands of a statepoint stood as it was written.
struct Layout {
    is_early: bool,
    call_args: Range<usize>,
    transition: Range<usize>,
    deopt: Range<usize>,
    pointers: Range<usize>,
}

type Refusal = Box<Diagnostic>;

fn upgrade_body(state: &mut State, body: &mut Body, callees: &Callees) -> Result<(), Refusal> {
    let statepoints = callees.calls(body, Intrinsic::Statepoint);
    if statepoints.is_empty() {
        return Ok(());
    }
    let (relocates, results) =
        (callees.calls(body, Intrinsic::Relocate), callees.calls(body, Intrinsic::Result));
    let mut has_integer_tokens = false;
    let mut pointers = FxHashMap::default();
    let result_types: FxHashMap<_, _> = results
        .iter()
        .filter_map(|&id| Some((body[id].args().first()?.value, body[id].ty)))
        .collect();
    for id in statepoints {
        if body[id].ty == Types::I32 {
            state.old_forms.record(OldForm::IntegerToken, body[id].span);
            has_integer_tokens = true;
        }
        if let Some(layout) = old_layout(&state.module, body, &body[id])? {
            let form = if layout.is_early { OldForm::EarlyLayout } else { OldForm::InlineOperands };
            state.old_forms.record(form, body[id].span);
            move_to_bundles(&mut state.module, &mut body[id], &layout);
            pointers.insert(id, layout.pointers);
        }
        retype(&mut state.module, &mut body[id], Intrinsic::Statepoint);
        add_element_type(state, body, id, result_types.get(&Value::Inst(id)).copied());
    }
    if has_integer_tokens {
        results.iter().for_each(|&id| retype(&mut state.module, &mut body[id], Intrinsic::Result));
        relocates
            .iter()
            .for_each(|&id| retype(&mut state.module, &mut body[id], Intrinsic::Relocate));
        make_pads_tokens(&mut state.module, body, &relocates);
    }
    if pointers.is_empty() {
        Ok(())
    } else {
        renumber_relocates(&mut state.module, body, &relocates, &pointers)
    }
}

fn retype(module: &mut Module, inst: &mut Inst, intrinsic: Intrinsic) {
    let old = inst.call().map(|call| call.function_type);
    let Some(ty) = old.and_then(|old| todays_type(&mut module.types, intrinsic, old)) else {
        return;
    };
    inst.ty = module.types.signature(ty).map_or(inst.ty, |signature| signature.result);
    if let Some(call) = inst.call_mut() {
        call.function_type = ty;
    }
}

fn has_element_type(module: &Module, inst: &Inst) -> bool {
    let set =
        inst.call().map_or(AttributeSet::EMPTY, |call| call.attributes.param(Statepoint::TARGET));
    module.attribute_sets[set].has_keyword(Symbol::ELEMENTTYPE)
}

/// `None` for today's layout, and for what is more likely a slip in it, which `verify` explains.
fn old_layout(module: &Module, body: &Body, inst: &Inst) -> Result<Option<Layout>, Refusal> {
    let args = inst.args();
    let is_pointer =
        |arg: &Operand| module.types.address_space(module.type_of(body, arg.value)).is_some();
    let fixed = inst.call().and_then(|call| module.types.signature(call.function_type));
    let is_early = fixed
        .is_some_and(|fixed| fixed.params.first().is_some_and(|&ty| module.types.is_pointer(ty)));
    // The operands that the count at `at` counts, if they begin at `start`.
    let counted = |at: usize, start: usize| {
        let count = usize::try_from(module.as_int(args.get(at)?.value)?).ok()?;
        start.checked_add(count).filter(|&end| end <= args.len()).map(|end| start..end)
    };
    let layout = || {
        let call_args = if is_early {
            counted(1, 3)
        } else {
            counted(Statepoint::ARG_COUNT, Statepoint::FIRST_ARG)
        }?;
        let end = call_args.end;
        let transition = if is_early { end..end } else { counted(end, end + 1)? };
        let deopt = counted(transition.end, transition.end + 1)?;
        Some(Layout { is_early, call_args, transition, pointers: deopt.end..args.len(), deopt })
    };
    let Some(layout) = layout() else {
        let message =
            "the counts among this statepoint's operands do not add up to the operands that it has";
        let error = Diagnostic::error(Code::BadStatepoint, inst.span, message)
            .help("early in 2015 it took the callee, a count, 0, the call's arguments, a count, the deopt values and the GC pointers");
        return if is_early { Err(error.into()) } else { Ok(None) };
    };
    let is_free = |range: &Range<usize>, tag| range.is_empty() || inst.bundle(tag).is_none();
    let has_room = is_free(&layout.transition, Symbol::GC_TRANSITION)
        && is_free(&layout.deopt, Symbol::DEOPT)
        && is_free(&layout.pointers, Symbol::GC_LIVE);
    let pointers = &args[layout.pointers.clone()];
    let is_old = !layout.transition.is_empty()
        || !layout.deopt.is_empty()
        || pointers.iter().any(is_pointer)
        || !pointers.is_empty() && !has_element_type(module, inst);
    Ok((is_early || is_old && has_room).then_some(layout))
}

fn move_to_bundles(module: &mut Module, inst: &mut Inst, layout: &Layout) {
    let old = std::mem::take(&mut inst.operands);
    let zero = Operand::from(module.intern_int(Types::I32, 0));
    let mut operands = Vec::new();
    if layout.is_early {
        operands
            .extend([module.intern_int(Types::I64, Statepoint::DEFAULT_ID.into()).into(), zero]);
    }
    let added = operands.len();
    operands.extend(old[..layout.call_args.end].iter().chain(&[zero, zero]));
    let Some(call) = inst.call_mut() else { return };
    call.arg_count = operands.len() as u32;
    call.attributes.params.truncate(layout.call_args.end);
    call.attributes.params.splice(..0, vec![AttributeSet::EMPTY; added]);
    let sections = [
        (Symbol::DEOPT, &layout.deopt),
        (Symbol::GC_TRANSITION, &layout.transition),
        (Symbol::GC_LIVE, &layout.pointers),
    ];
    let mut bundles = Vec::new();
    for (tag, range) in sections.into_iter().filter(|(_, range)| !range.is_empty()) {
        operands.extend(&old[range.clone()]);
        bundles.push(Bundle { tag, len: range.len() as u32, span: Span::default() });
    }
    call.bundles.splice(..0, bundles);
    inst.operands =
        operands.into_iter().chain(old[layout.pointers.end..].iter().copied()).collect();
}

/// Takes the callee's type from its typed pointer, else from its declaration, else from its use.
fn add_element_type(state: &mut State, body: &mut Body, id: InstId, result: Option<TypeId>) {
    let State { module, function_pointees, old_forms, .. } = state;
    let inst = &body[id];
    let Some(&target) = inst.args().get(Statepoint::TARGET) else { return };
    if has_element_type(module, inst)
        || !module.types.is_pointer(module.type_of(body, target.value))
    {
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
    let others = module.attribute_sets[call.attributes.param(Statepoint::TARGET)].0.clone();
    let set = module
        .intern_attributes(others.into_iter().chain([Attribute::Typed(Symbol::ELEMENTTYPE, ty)]));
    call.attributes.set_param(Statepoint::TARGET, set);
}

/// On the unwind path the token was field 1 of the pad. All pads of a function share one type, so
/// they all become tokens, and what else was taken from them is lost.
fn make_pads_tokens(module: &mut Module, body: &mut Body, relocates: &[InstId]) {
    let is_pad = |inst: &Inst| matches!(inst.op, Op::LandingPad { .. });
    let mut extractions = FxHashSet::default();
    for &id in relocates {
        let Some(token) = body[id].args().first().and_then(|token| token.value.inst()) else {
            continue;
        };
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

/// `pointers` tells, for each upgraded statepoint, which of its operands were GC pointers.
fn renumber_relocates(
    module: &mut Module,
    body: &mut Body,
    relocates: &[InstId],
    pointers: &FxHashMap<InstId, Range<usize>>,
) -> Result<(), Refusal> {
    let invokes = body.invokes_by_pad();
    for &id in relocates {
        let &[token, base, derived] = body[id].args() else { continue };
        let Some(token) = token.value.inst() else { continue };
        let statepoint = invokes.get(&token).copied().unwrap_or(token);
        let Some(range) = pointers.get(&statepoint) else { continue };
        if range.is_empty() && body[statepoint].bundle(Symbol::GC_LIVE).is_some() {
            continue;
        }
        for (position, operand) in [(Relocate::BASE, base), (Relocate::DERIVED, derived)] {
            let Some(index) = module.as_int(operand.value) else { continue };
            if !usize::try_from(index).is_ok_and(|index| range.contains(&index)) {
                return Err(out_of_range(operand.span, index, body[statepoint].span, range).into());
            }
            let ty = module.type_of(body, operand.value);
            body[id].operands[position].value = module.intern_int(ty, index - range.start as i128);
        }
    }
    Ok(())
}

fn out_of_range(span: Span, index: i128, statepoint: Span, pointers: &Range<usize>) -> Diagnostic {
    let label = match pointers.len() {
        0 => "it lists no GC pointers".to_owned(),
        1 => format!("its one GC pointer is operand {}", pointers.start),
        _ => format!("its GC pointers are operands {} to {}", pointers.start, pointers.end - 1),
    };
    let message = format!("operand {index} of the statepoint is not one of its GC pointers");
    Diagnostic::error(Code::BadStatepoint, span, message)
        .label(Role::Safepoint, statepoint, label)
        .help("in this old layout, an index counts all the statepoint's operands, from 0")
}
