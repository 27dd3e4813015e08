//! Arguments that are more than a value: `swifterror`, `inalloca` and `preallocated` ones.

use super::Checker;
use super::violation::{Check, reject, require};
use crate::ir::{Call, DenseId, Flags, FunctionView, Inst, Op, Tail, Value};

pub fn has_swift_errors(view: FunctionView) -> bool {
    let mut params = view.body.params.iter();
    params.any(|(id, _)| is_swift_error(view, Value::Param(id)))
        || view.body.insts.values().any(|inst| inst.flags.contains(Flags::SWIFTERROR))
}

fn is_swift_error(view: FunctionView, value: Value) -> bool {
    match value {
        Value::Inst(id) => view.body[id].flags.contains(Flags::SWIFTERROR),
        Value::Param(id) => {
            view.module.set_has(view.function.attributes.param(id.index()), "swifterror")
        }
        _ => false,
    }
}

impl Checker<'_> {
    pub(super) fn special_arguments(&self, inst: &Inst, call: &Call, fixed: usize) -> Check {
        let (module, body) = (self.module, self.view.body);
        let declared = module.callee_of(inst).filter(|callee| callee.intrinsic.is_none());
        let count = declared.map_or(0, |callee| callee.attributes.params.len());
        let count = count.max(call.attributes.params.len()).min(fixed);
        for (index, arg) in inst.args().iter().enumerate().take(count) {
            let has = |keyword| module.argument_has(inst, index, keyword);
            let slot =
                || body.definition(arg.value).filter(|it| matches!(it.op, Op::Alloca { .. }));
            if has("swifterror") && !is_swift_error(self.view, arg.value) {
                let llvm = match arg.value {
                    Value::Param(_) => "swifterror argument for call has mismatched parameter",
                    _ if slot().is_some() => "swifterror argument for call has mismatched alloca",
                    _ => "swifterror argument should come from an alloca or parameter",
                };
                reject!(arg.span, llvm, "this argument must be a `swifterror` slot or parameter");
            }
            require!(
                !has("inalloca") || slot().is_none_or(|slot| slot.flags.contains(Flags::INALLOCA)),
                arg.span,
                "inalloca argument for call has mismatched alloca",
                "an `inalloca` argument needs an `alloca inalloca`"
            );
            require!(
                !has("preallocated")
                    || module.has_bundle(inst, "preallocated")
                        != (call.tail == Some(Tail::MustTail)),
                arg.span,
                "preallocated operand either requires a preallocated bundle or the call to be \
                 musttail (but not both)",
                "a `preallocated` argument needs either a `\"preallocated\"` bundle or `musttail`"
            );
        }
        Ok(())
    }

    pub(super) fn swift_error_uses(&self, inst: &Inst) -> Check {
        if let Op::Alloca { allocated, .. } = inst.op {
            require!(
                !inst.flags.contains(Flags::SWIFTERROR) || self.types.is_pointer(allocated),
                inst.span,
                "swifterror alloca must have pointer type",
                "a `swifterror` slot holds a pointer"
            );
        }
        let uses = inst.uses().iter().enumerate();
        for (index, operand) in uses.filter(|(_, used)| is_swift_error(self.view, used.value)) {
            let llvm = match inst.op {
                Op::Load(_) => continue,
                Op::Store(_) if index == 1 => continue,
                Op::Store(_) => "swifterror value should be the second operand when used by stores",
                Op::Call(_) if index >= inst.args().len() => continue,
                Op::Call(_) if self.module.argument_has(inst, index, "swifterror") => continue,
                Op::Call(_) => {
                    "swifterror value when used in a callsite should be marked with swifterror \
                     attribute"
                }
                _ => {
                    "swifterror value can only be loaded and stored from, or as a swifterror \
                     argument!"
                }
            };
            reject!(
                operand.span,
                llvm,
                "{} can only be loaded from, stored to, or passed as a `swifterror` argument",
                self.name(operand.value)
            );
        }
        Ok(())
    }
}
