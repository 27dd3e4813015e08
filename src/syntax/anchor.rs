//! The last step of reading: the spans inside each function come to count from its start.

use crate::ir::Function;
use crate::source::Span;

pub fn anchor(function: &mut Function) {
    let (origin, body) = (function.span.start, &mut function.body);
    let anchor = |span: &mut Span| *span = span.counting_from(origin);
    anchor(&mut function.name_span);
    function.gc.iter_mut().for_each(|(_, span)| anchor(span));
    function.gc_offset = function.gc_offset.saturating_sub(origin);
    body.params.values_mut().for_each(|param| anchor(&mut param.span));
    body.blocks.values_mut().for_each(|block| anchor(&mut block.span));
    for inst in body.insts.values_mut() {
        anchor(&mut inst.span);
        inst.operands.iter_mut().for_each(|operand| anchor(&mut operand.span));
        inst.args_end = inst.args_end.saturating_sub(origin);
        // Only a call without bundles is shared, and to change one would copy it.
        if inst.call().is_some_and(|call| !call.bundles.is_empty())
            && let Some(call) = inst.call_mut()
        {
            call.bundles.iter_mut().for_each(|bundle| anchor(&mut bundle.span));
        }
    }
}
