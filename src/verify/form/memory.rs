//! Sizes, and the orderings and types of atomic loads and stores.

use rustc_hash::FxHashSet;

use super::violation::{Check, reject, require};
use super::{Checker, lanes};
use crate::ir::{Access, Inst, Op, Ordering, RmwOp, Type, TypeId, Types};
use crate::source::Span;

impl Checker<'_> {
    pub(super) fn memory_operation(&self, inst: &Inst) -> Check {
        let operands = &inst.operands[..];
        match &inst.op {
            Op::Alloca { allocated, .. } => {
                self.sized(*allocated, inst.span, "Cannot allocate unsized type")
            }
            Op::Load(access) => {
                self.sized(inst.ty, inst.span, "loading unsized types is not allowed")?;
                self.plain_access(inst, access, inst.ty, "load", Ordering::Release)
            }
            Op::Store(access) => {
                let ty = self.type_of(operands[0]);
                self.sized(ty, operands[0].span, "storing unsized types is not allowed")?;
                self.plain_access(inst, access, ty, "store", Ordering::Acquire)
            }
            Op::Fence(access) => {
                let weak = [Ordering::Unordered, Ordering::Monotonic];
                match weak.into_iter().find(|&weak| access.ordering == Some(weak)) {
                    Some(weak) => self.forbidden_ordering(inst, "fence", weak),
                    None => Ok(()),
                }
            }
            Op::CmpXchg(access, failure) => self.compare_exchange(inst, access, *failure),
            Op::AtomicRmw(op, access) => self.read_modify_write(inst, *op, access),
            Op::GetElementPtr(source) => {
                self.sized(*source, inst.span, "base element of getelementptr must be sized")
            }
            _ => Ok(()),
        }
    }

    fn sized(&self, ty: TypeId, span: Span, llvm: &'static str) -> Check {
        require!(is_sized(self.types, ty), span, llvm, "{} has no size", self.type_name(ty));
        Ok(())
    }

    fn forbidden_ordering(&self, inst: &Inst, opcode: &str, ordering: Ordering) -> Check {
        let ordering: &str = ordering.into();
        let llvm = format!("{opcode} cannot be {ordering}");
        reject!(inst.span, llvm, "`{opcode}` cannot have the ordering `{ordering}`")
    }

    fn plain_access(
        &self,
        inst: &Inst,
        access: &Access,
        ty: TypeId,
        opcode: &str,
        forbidden: Ordering,
    ) -> Check {
        let Some(ordering) = access.ordering else { return Ok(()) };
        require!(
            access.align.is_some(),
            inst.span,
            format!("atomic {opcode} must have explicit non-zero alignment"),
            "an atomic `{opcode}` needs an `align`"
        );
        require!(
            ordering != forbidden && ordering != Ordering::AcqRel,
            inst.span,
            format!("atomic {opcode} cannot use {forbidden:?} ordering"),
            "`{opcode}` cannot have the ordering `{}`",
            <&str>::from(ordering)
        );
        require!(
            self.module.data_layout.scalar_bits(self.types, self.types.scalar(ty)).is_some(),
            inst.span,
            format!(
                "atomic {opcode} operand must have integer, pointer, floating point, or vector type!"
            ),
            "{} cannot be accessed atomically",
            self.type_name(ty)
        );
        self.atomic_size(ty, inst.span)
    }

    fn atomic_size(&self, ty: TypeId, span: Span) -> Check {
        let scalar = self.module.data_layout.scalar_bits(self.types, self.types.scalar(ty));
        let len = lanes(self.types, ty).map_or(1, |(len, _)| len);
        let bits = u64::from(scalar.unwrap_or(8)) * u64::from(len);
        require!(
            bits >= 8 && bits.is_power_of_two(),
            span,
            match bits {
                ..8 => "atomic memory access' size must be byte-sized",
                _ => "atomic memory access' operand must have a power-of-two size",
            },
            "an atomic access covers 1, 2, 4, 8… bytes, but {} has {bits} bits",
            self.type_name(ty)
        );
        Ok(())
    }

    fn compare_exchange(&self, inst: &Inst, access: &Access, failure: Ordering) -> Check {
        use Ordering::*;
        let (expected, ty) = (inst.operands[1], self.type_of(inst.operands[1]));
        require!(
            access.ordering != Some(Unordered),
            inst.span,
            "invalid cmpxchg success ordering",
            "`cmpxchg` cannot be `unordered`"
        );
        require!(
            !matches!(failure, Unordered | Release | AcqRel),
            inst.span,
            "invalid cmpxchg failure ordering",
            "a `cmpxchg` that fails only loads, so it cannot be `{}`",
            <&str>::from(failure)
        );
        require!(
            matches!(self.types[ty], Type::Int(_) | Type::Ptr(_)),
            expected.span,
            "cmpxchg operand must have integer or pointer type",
            "`cmpxchg` works on integers and pointers, but {}",
            self.found(expected)
        );
        self.atomic_size(ty, expected.span)
    }

    fn read_modify_write(&self, inst: &Inst, op: RmwOp, access: &Access) -> Check {
        use RmwOp::*;
        let (value, ty) = (inst.operands[1], self.type_of(inst.operands[1]));
        if access.ordering == Some(Ordering::Unordered) {
            return self.forbidden_ordering(inst, "atomicrmw", Ordering::Unordered);
        }
        let (fits, expected) = match op {
            Xchg => (
                matches!(self.types[ty], Type::Int(_) | Type::Float(_) | Type::Ptr(_)),
                "an integer, floating point, or pointer type",
            ),
            Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum => (
                matches!(self.types[self.types.scalar(ty)], Type::Float(_)),
                "a floating point type",
            ),
            _ => (self.types.int_width(ty).is_some(), "an integer"),
        };
        let op: &str = op.into();
        require!(
            fits,
            value.span,
            format!("atomicrmw {op} operand must be {expected}"),
            "`atomicrmw {op}` needs {expected}, but {}",
            self.found(value)
        );
        self.atomic_size(ty, value.span)
    }
}

/// A named type that a snippet leaves undefined gets the benefit of the doubt.
pub fn is_sized(types: &Types, ty: TypeId) -> bool {
    let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
    let mut next = Some(ty);
    while let Some(ty) = next {
        match &types[types.resolve(ty)] {
            Type::Void | Type::Label | Type::Metadata | Type::Token => return false,
            Type::Function(_) => return false,
            Type::Named(name) if types.definitions.contains_key(name) => return false,
            Type::Array { element, .. } if seen.insert(ty) => pending.push(*element),
            Type::Struct { fields, .. } if seen.insert(ty) => pending.extend(fields),
            _ => {}
        }
        next = pending.pop();
    }
    true
}
