//! The operands that have since moved to bundles, and the indices that count them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Refusal;
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::*;
use crate::source::Span;

/// Where the operands of a statepoint stood as it was written.
pub struct Layout {
    pub is_early: bool,
    call_args: Range<usize>,
    transition: Range<usize>,
    deopt: Range<usize>,
    pub pointers: Range<usize>,
}

pub fn has_element_type(module: &Module, inst: &Inst) -> bool {
    let set =
        inst.call().map_or(AttributeSet::EMPTY, |call| call.attributes.param(Statepoint::TARGET));
    module.attribute_sets[set].has_keyword(Symbol::ELEMENTTYPE)
}

/// `None` for today's layout, and for what is more likely a slip in it, which `verify` explains.
pub fn old_layout(module: &Module, body: &Body, inst: &Inst) -> Result<Option<Layout>, Refusal> {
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
        let (count, first) =
            if is_early { (1, 3) } else { (Statepoint::ARG_COUNT, Statepoint::FIRST_ARG) };
        let call_args = counted(count, first)?;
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

pub fn move_to_bundles(module: &Module, inst: &mut Inst, layout: &Layout) {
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

/// `pointers` tells, for each upgraded statepoint, which of its operands were GC pointers.
pub fn renumber_relocates(
    module: &Module,
    body: &mut Body,
    relocates: &[InstId],
    pointers: &FxHashMap<InstId, Range<usize>>,
) -> Result<(), Refusal> {
    let tokens = Tokens::default();
    for &id in relocates {
        let &[token, base, derived] = body[id].args() else { continue };
        let Some(statepoint) = tokens.call_behind(body, token.value) else { continue };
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
