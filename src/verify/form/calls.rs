//! The rules for every call, invoke and `callbr`.

use super::violation::{Check, reject, require};
use super::{Checker, attributes};
use crate::ir::{Call, CastOp, Inst, InstId, Op, Signature, Symbol, Tail, Types, Value};
use crate::syntax::type_text;

impl Checker<'_> {
    pub(super) fn call(&self, id: InstId, call: &Call) -> Check {
        let inst = &self.view.body[id];
        let signature = self.types.signature(call.function_type).expect("the parser made sure");
        self.call_attributes(inst, call)?;
        let callee = inst.operands[inst.operands.len() - 1];
        let function = self.module.as_function(callee.value).map(|id| &self.module.functions[id]);
        match function.filter(|function| function.intrinsic.is_some()) {
            Some(function) => self.intrinsic_call(id, function)?,
            None => self.ordinary_signature(inst, signature)?,
        }
        self.bundles(call)?;
        if call.tail == Some(Tail::MustTail) {
            self.guaranteed_tail_call(id, signature)?;
        }
        Ok(())
    }

    fn call_attributes(&self, inst: &Inst, call: &Call) -> Check {
        attributes::check(self.module, call.attributes.result, inst.ty, inst.ty, inst.span)?;
        let mut marked = inst.args().iter().zip(&call.attributes.params);
        marked.try_for_each(|(&arg, &set)| {
            attributes::check(self.module, set, self.type_of(arg), inst.ty, arg.span)
        })
    }

    fn ordinary_signature(&self, inst: &Inst, signature: &Signature) -> Check {
        for (arg, &ty) in inst.args().iter().zip(&signature.params) {
            require!(
                ty != Types::TOKEN && ty != Types::METADATA,
                arg.span,
                format!(
                    "Function has {} parameter but isn't an intrinsic",
                    type_text(self.module, ty)
                ),
                "only an intrinsic can take {}",
                self.type_name(ty)
            );
        }
        require!(
            signature.result != Types::TOKEN || self.module.callee_of(inst).is_some(),
            inst.span,
            "Return type cannot be token for indirect call!",
            "only an intrinsic can return a token"
        );
        Ok(())
    }

    fn bundles(&self, call: &Call) -> Check {
        for tag in [Symbol::DEOPT, Symbol::GC_TRANSITION, Symbol::GC_LIVE] {
            if let Some(second) = call.bundles.iter().filter(|bundle| bundle.tag == tag).nth(1) {
                let tag = &self.module.symbols[tag];
                reject!(
                    second.span,
                    format!("Multiple {tag} operand bundles"),
                    "a call has at most one `\"{tag}\"` bundle; merge the two"
                );
            }
        }
        Ok(())
    }

    /// The instructions after `id` in its block.
    pub(super) fn following(&self, id: InstId) -> impl Iterator<Item = (InstId, &Inst)> {
        let (body, at) = (self.view.body, self.positions[id]);
        let rest = body[at.block].insts[at.index as usize + 1..].iter();
        rest.map(|&id| (id, &body[id])).filter(|(_, inst)| !inst.is_debug_record())
    }

    fn guaranteed_tail_call(&self, id: InstId, signature: &Signature) -> Check {
        let span = self.view.body[id].span;
        require!(
            signature.variadic == self.view.signature().variadic,
            span,
            "cannot guarantee tail call due to mismatched varargs",
            "`musttail` needs caller and callee to be both variadic, or neither"
        );
        let mut rest = self.following(id).peekable();
        let cast = rest.next_if(|(_, next)| next.op == Op::Cast(CastOp::Bitcast));
        let result = Value::Inst(cast.map_or(id, |(cast, _)| cast));
        let Some((_, ret)) = rest.next().filter(|(_, next)| next.op == Op::Ret) else {
            reject!(
                span,
                "musttail call must precede a ret with an optional bitcast",
                "a `musttail` call must be followed by `ret`"
            );
        };
        let is_undefined = |value| self.module.constant(value).is_some_and(|c| c.is_undefined());
        require!(
            ret.operands.iter().all(|value| value.value == result || is_undefined(value.value)),
            ret.span,
            "musttail call result must be returned",
            "the `ret` after a `musttail` call must return its result"
        );
        Ok(())
    }
}
