//! The signatures and special rules of the intrinsics that the engine tells apart.

use super::Checker;
use super::violation::{Check, Violation, reject, require};
use crate::diagnostic::{Code, Role};
use crate::ir::{
    Function, Inst, InstId, Intrinsic, Meaning, Op, Signature, Symbol, TypeId, Types, Value,
};

/// What may stand at one place of a signature.
#[derive(Clone, Copy)]
enum Slot {
    Any,
    Exactly(TypeId),
    Integer,
    Pointer,
}

struct Shape {
    result: Slot,
    params: &'static [Slot],
    variadic: bool,
    /// The arguments that must be literals.
    immediates: &'static [usize],
    /// The signature as users should read it.
    text: &'static str,
}

fn shape(intrinsic: Intrinsic) -> Option<Shape> {
    use Slot::*;
    const VOID: Slot = Exactly(Types::VOID);
    const TOKEN: Slot = Exactly(Types::TOKEN);
    const I1: Slot = Exactly(Types::I1);
    const I32: Slot = Exactly(Types::I32);
    const I64: Slot = Exactly(Types::I64);
    let (result, params, immediates, text): (_, &[_], &[_], _) = match intrinsic {
        Intrinsic::Statepoint => (
            TOKEN,
            &[I64, I32, Pointer, I32, I32],
            &[0, 1, 3, 4],
            "token (i64, i32, ptr, i32, i32, ...)",
        ),
        Intrinsic::Relocate => (Any, &[TOKEN, I32, I32], &[1, 2], "<pointer> (token, i32, i32)"),
        Intrinsic::Result => (Any, &[TOKEN], &[], "<type> (token)"),
        Intrinsic::PointerBase => (Pointer, &[Pointer], &[], "<pointer> (<pointer>)"),
        Intrinsic::PointerOffset => (I64, &[Pointer], &[], "i64 (<pointer>)"),
        Intrinsic::Deoptimize => (Any, &[], &[], "<type> (...)"),
        Intrinsic::Guard => (VOID, &[I1], &[], "void (i1, ...)"),
        Intrinsic::AtomicMemcpy | Intrinsic::AtomicMemmove => (
            VOID,
            &[Pointer, Pointer, Integer, I32],
            &[3],
            "void (<pointer>, <pointer>, <integer>, i32)",
        ),
        Intrinsic::Assume => (VOID, &[I1], &[], "void (i1)"),
        Intrinsic::InvariantStart => (Any, &[I64, Pointer], &[0], "ptr (i64, <pointer>)"),
        Intrinsic::PtrMask => (Any, &[Any, Any], &[], "<pointer> (<pointer>, <integer>)"),
        _ => return None,
    };
    Some(Shape { result, params, variadic: text.ends_with("...)"), immediates, text })
}

impl Shape {
    /// LLVM's complaint about `signature`, if it has one.
    fn mismatch(&self, types: &Types, signature: &Signature) -> Option<&'static str> {
        let fits = |slot: Slot, ty| match slot {
            Slot::Any => true,
            Slot::Exactly(expected) => ty == expected,
            Slot::Integer => types.int_width(ty).is_some(),
            Slot::Pointer => types.is_pointer(ty),
        };
        let params = &signature.params;
        if !fits(self.result, signature.result) {
            Some("Intrinsic has incorrect return type!")
        } else if params.len() > self.params.len()
            || !self.params.iter().zip(params).all(|(&slot, &ty)| fits(slot, ty))
        {
            Some("Intrinsic has incorrect argument type!")
        } else if params.len() == self.params.len() && signature.variadic == self.variadic {
            None
        } else if signature.variadic {
            Some("Intrinsic was not defined with variable arguments!")
        } else {
            Some("Callsite was not defined with variable arguments!")
        }
    }
}

impl Checker<'_> {
    pub(super) fn intrinsic_call(&self, id: InstId, function: &Function) -> Check {
        let inst = &self.view.body[id];
        let intrinsic = function.intrinsic.unwrap_or(Intrinsic::Other);
        if intrinsic == Intrinsic::Lifetime {
            return self.lifetime_marker(inst);
        }
        let Some(shape) = shape(intrinsic) else { return Ok(()) };
        let checked =
            self.intrinsic_signature(inst, function, &shape).and_then(|()| match intrinsic {
                Intrinsic::Statepoint => self.statepoint(id),
                Intrinsic::Relocate => self.relocate(inst),
                Intrinsic::Result => self.result(inst),
                Intrinsic::Deoptimize => self.deoptimize(id),
                Intrinsic::Guard => self.deopt_call(inst, "guard"),
                Intrinsic::AtomicMemcpy | Intrinsic::AtomicMemmove => self.atomic_copy(inst),
                Intrinsic::PtrMask => self.pointer_mask(inst),
                _ => Ok(()),
            });
        let is_gc =
            matches!(intrinsic, Intrinsic::Statepoint | Intrinsic::Relocate | Intrinsic::Result);
        checked.map_err(|found| match found.diagnostic.code {
            Code::IllFormed if is_gc => found.with_code(Code::BadStatepoint),
            _ => found,
        })?;
        require!(
            intrinsic == Intrinsic::Statepoint || !inst.is_terminator(),
            inst.span,
            "Cannot invoke an intrinsic other than donothing, patchpoint, statepoint, coro_resume, \
             coro_destroy, clang.arc.attachedcall or wasm.(re)throw",
            "`@{}` cannot unwind, so it must be a `call`",
            intrinsic.stem()
        );
        Ok(())
    }

    fn intrinsic_signature(&self, inst: &Inst, function: &Function, shape: &Shape) -> Check {
        let callee = inst.operands[inst.operands.len() - 1];
        let declared = self.types.signature(function.ty).expect("a function has a function type");
        let complaint = match inst.call().is_some_and(|call| call.function_type == function.ty) {
            true => shape.mismatch(self.types, declared),
            false => Some("Intrinsic called with incompatible signature"),
        };
        if let Some(llvm) = complaint {
            let name = self.name(callee.value);
            let plain = format!("{name} must be declared and called as `{}`", shape.text);
            let declaration = format!("declared as {}", self.type_name(function.ty));
            let is_miscalled = self.module.callee_of(inst).is_none()
                && function.intrinsic != Some(Intrinsic::Assume);
            let misused = self.module.as_function(callee.value).filter(|_| is_miscalled);
            let found = Violation::new(callee.span, llvm, plain).misusing(misused);
            return Err(found.label(
                Role::Other,
                self.view.function.refer_to(function, function.name_span),
                &declaration,
            ));
        }
        for arg in shape.immediates.iter().map(|&index| inst.operands[index]) {
            require!(
                self.is_integer_literal(arg),
                arg.span,
                "immarg operand has non-immediate parameter",
                "this operand must be an integer literal, not {}",
                self.name(arg.value)
            );
        }
        Ok(())
    }

    /// A parameter passes, since in a snippet it may stand for a slot that was left out.
    fn lifetime_marker(&self, inst: &Inst) -> Check {
        let [slot] = *inst.args() else { return Ok(()) };
        require!(
            self.view
                .body
                .definition(slot.value)
                .is_none_or(|it| matches!(it.op, Op::Alloca { .. })),
            slot.span,
            "llvm.lifetime.start/end can only be used on alloca or poison",
            "a lifetime marker takes the `alloca` itself, not {}",
            self.name(slot.value)
        );
        Ok(())
    }

    fn deopt_call(&self, inst: &Inst, name: &str) -> Check {
        require!(
            !inst.is_terminator(),
            inst.span,
            format!("experimental_{name} cannot be invoked"),
            "`{name}` must be a `call`"
        );
        let bundles = inst.call().into_iter().flat_map(|call| &call.bundles);
        require!(
            bundles.filter(|bundle| bundle.tag == Symbol::DEOPT).count() == 1,
            inst.span,
            format!("experimental_{name} must have exactly one \"deopt\" operand bundle"),
            "`{name}` needs exactly one `\"deopt\"` bundle, which describes the frame to resume in"
        );
        Ok(())
    }

    fn deoptimize(&self, id: InstId) -> Check {
        let inst = &self.view.body[id];
        self.deopt_call(inst, "deoptimize")?;
        let result = self.view.signature().result;
        require!(
            inst.ty == result,
            inst.span,
            "experimental_deoptimize return type must match caller return type",
            "`deoptimize` must return {}, as `@{}` does",
            self.type_name(result),
            self.view.name()
        );
        let Some((_, ret)) = self.following(id).next().filter(|(_, next)| next.op == Op::Ret)
        else {
            reject!(
                inst.span,
                "calls to experimental_deoptimize must be followed by a return",
                "`deoptimize` must be followed directly by `ret`"
            );
        };
        if let Some(other) = ret.operands.iter().find(|value| value.value != Value::Inst(id)) {
            reject!(
                other.span,
                "calls to experimental_deoptimize must be followed by a return of the value \
                 computed by experimental_deoptimize",
                "the `ret` after `deoptimize` must return its result"
            );
        }
        Ok(())
    }

    fn atomic_copy(&self, inst: &Inst) -> Check {
        let size = self.module.as_int(inst.operand(3)).unwrap_or(0) as u32;
        require!(
            size.is_power_of_two(),
            inst.operands[3].span,
            "element size of the element-wise atomic memory intrinsic must be a power of 2",
            "the element size must be a power of two"
        );
        let align = |index| {
            let set = &self.module.attribute_sets[inst.call()?.attributes.param(index)];
            set.meaning(self.module.symbols.get("align")?)
        };
        for (index, side) in ["destination", "source"].into_iter().enumerate() {
            require!(
                matches!(align(index), Some(Meaning::Bytes(bytes)) if bytes >= size.into()),
                inst.operands[index].span,
                format!("incorrect alignment of the {side} argument"),
                "the {side} needs `align {size}` or more, the size of an element"
            );
        }
        Ok(())
    }

    fn pointer_mask(&self, inst: &Inst) -> Check {
        let [pointer, mask] = [inst.operands[0], inst.operands[1]];
        self.has_type(pointer, inst.ty, "Intrinsic has incorrect argument type!")?;
        require!(
            self.types.address_space(inst.ty).is_some(),
            pointer.span,
            "llvm.ptrmask intrinsic first argument must be pointer or vector of pointers",
            "expected a pointer, but {}",
            self.found(pointer)
        );
        require!(
            super::is_integral(self.types, self.type_of(mask))
                && super::lanes(self.types, self.type_of(mask))
                    == super::lanes(self.types, inst.ty),
            mask.span,
            "llvm.ptrmask intrinsic arguments must be both scalars or both vectors",
            "the mask must be an integer for each pointer, but {}",
            self.found(mask)
        );
        Ok(())
    }
}
