//! The rules for every call, invoke and `callbr`.

use super::Checker;
use super::attributes::{Keywords, Marked};
use super::violation::{Check, reject, require};
use crate::ir::*;
use crate::syntax::{attribute_text, type_text};

/// The calling conventions of functions that only a GPU's driver starts.
const ENTRY_POINTS: &str = "amdgpu_kernel amdgpu_cs amdgpu_cs_chain amdgpu_cs_chain_preserve \
    amdgpu_vs amdgpu_ps amdgpu_gs amdgpu_hs amdgpu_es amdgpu_ls amdgpu_gfx_whole_wave spir_kernel";

impl Checker<'_> {
    pub(super) fn call(&self, id: InstId, call: &Call) -> Check {
        let inst = &self.view.body[id];
        let signature = self.types.signature(call.function_type).expect("the parser made sure");
        let callee = inst.operands[inst.operands.len() - 1];
        let function = self.module.as_function(callee.value).map(|id| &self.module.functions[id]);
        let intrinsic = function.and_then(|function| function.intrinsic);
        self.convention(inst, call)?;
        if call.attributes != Attributes::default() {
            self.call_attributes(inst, call, intrinsic)?;
        }
        if !call.attributes.params.is_empty()
            || function.is_some_and(|it| it.intrinsic.is_none() && !it.attributes.params.is_empty())
        {
            self.special_arguments(inst, call, signature.params.len())?;
        }
        match function.filter(|_| intrinsic.is_some()) {
            Some(function) => self.intrinsic_call(id, function)?,
            None => self.ordinary_signature(inst, signature)?,
        }
        self.bundles(inst, call)?;
        if call.tail == Some(Tail::MustTail) {
            self.guaranteed_tail_call(id, signature)?;
        }
        Ok(())
    }

    fn convention(&self, inst: &Inst, call: &Call) -> Check {
        let Some(convention) = call.convention.filter(|&it| it != Symbol::COLDCC) else {
            return Ok(());
        };
        let name = &self.module.symbols[convention];
        require!(
            !ENTRY_POINTS.split_whitespace().any(|entry| entry == name),
            inst.span,
            "calling convention does not permit calls",
            "a function with the convention `{name}` cannot be called"
        );
        Ok(())
    }

    fn call_attributes(&self, inst: &Inst, call: &Call, intrinsic: Option<Intrinsic>) -> Check {
        let (module, span) = (self.module, inst.span);
        let target = inst.callee().and_then(|callee| module.constant(callee.value));
        let is_asm = target.is_some_and(|it| matches!(it.kind, ConstantKind::InlineAsm(_)));
        let (attributes, ty) = (&call.attributes, call.function_type);
        let arg =
            |index| inst.args().get(index).map(|&arg: &Operand| (self.type_of(arg), arg.span));
        Marked { module, attributes, ty, intrinsic, is_asm, span }.check(arg)?;
        if attributes.function == AttributeSet::EMPTY {
            return Ok(());
        }
        let keywords = Keywords::of(module, attributes.function);
        let is_statepoint = intrinsic == Some(Intrinsic::Statepoint);
        // Other intrinsics may be `speculatable` without saying so.
        let is_speculatable = || match intrinsic {
            Some(_) => !is_statepoint,
            None => module
                .callee_of(inst)
                .is_some_and(|it| module.set_has(it.attributes.function, "speculatable")),
        };
        require!(
            !keywords.has("speculatable") || is_speculatable(),
            span,
            "speculatable attribute may not apply to call sites",
            "a call can be `speculatable` only if its callee is"
        );
        require!(
            !keywords.has("preallocated")
                || module.callee_name(inst) == "llvm.call.preallocated.arg",
            span,
            "preallocated as a call site attribute can only be on llvm.call.preallocated.arg",
            "`preallocated` belongs on an argument, not on the call"
        );
        require!(
            !(keywords.has("jumptable") && is_statepoint),
            span,
            "Attribute 'jumptable' requires 'unnamed_addr'",
            "`jumptable` belongs on a function, not on a statepoint"
        );
        let set = &module.attribute_sets[attributes.function];
        if let Some(align) = module.symbols.get("align").and_then(|key| set.keyword(key)) {
            let text = attribute_text(module, align);
            let llvm = format!("Attribute '{text}' does not apply to functions!");
            reject!(span, llvm, "`{text}` belongs on an argument, not on the call");
        }
        Ok(())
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
            !matches!(self.types[signature.result], Type::Token | Type::X86Amx)
                || self.module.callee_of(inst).is_some(),
            inst.span,
            format!("Return type cannot be {} for indirect call!", type_text(self.module, inst.ty)),
            "only an intrinsic can return {}",
            self.type_name(inst.ty)
        );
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
        require!(
            signature.result == self.view.signature().result,
            span,
            "cannot guarantee tail call due to mismatched return types",
            "`musttail` needs caller and callee to return the same type"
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
