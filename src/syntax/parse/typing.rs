//! The type of an operation's result, and the checks on its operands that LLVM makes on reading.

use super::input::{Done, Failure, Input, invalid};
use crate::ir::{
    BinaryOp, CastOp, ConstId, ConstantKind, Module, Op, Operand, Type, TypeId, Types, Value,
};
use crate::source::Span;

#[derive(Clone, Copy)]
pub struct Typed {
    pub ty: TypeId,
    pub operand: Operand,
}

impl Typed {
    pub fn constant(ty: TypeId, id: ConstId, span: Span) -> Typed {
        Typed { ty, operand: Operand { value: Value::Const(id), span } }
    }

    /// Fails, saying what was `wanted`, unless the value `fits`.
    pub fn require(self, input: Input, fits: bool, wanted: &str) -> Done {
        if fits { Ok(()) } else { Err(self.misfit(input, wanted)) }
    }

    pub fn require_type(self, input: Input, ty: TypeId) -> Done {
        if self.ty == ty {
            Ok(())
        } else {
            Err(self.misfit(input, &format!("`{}`", input.show(ty))))
        }
    }

    fn misfit(self, input: Input, wanted: &str) -> Failure {
        let found = input.show(self.ty);
        invalid(self.operand.span, format!("expected {wanted}, found a value of type `{found}`"))
    }
}

impl From<Typed> for Operand {
    fn from(typed: Typed) -> Operand {
        typed.operand
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Int(u32),
    Float(u32),
    Pointer(u32),
    Other,
}

/// A scalar or a vector: what each lane holds, and how many there are.
#[derive(Clone, Copy)]
pub struct Shape {
    pub class: Class,
    pub lanes: Option<(u32, bool)>,
}

pub fn shape(input: Input, ty: TypeId) -> Shape {
    let types = &input.module().types;
    let class = match types[types.scalar(ty)] {
        Type::Int(bits) => Class::Int(bits),
        Type::Float(kind) => Class::Float(kind.bits()),
        Type::Ptr(space) => Class::Pointer(space),
        _ => Class::Other,
    };
    match types[ty] {
        Type::Vector { len, scalable, .. } => Shape { class, lanes: Some((len, scalable)) },
        _ => Shape { class, lanes: None },
    }
}

impl Shape {
    pub fn is_int(self) -> bool {
        matches!(self.class, Class::Int(_))
    }

    pub fn is_float(self) -> bool {
        matches!(self.class, Class::Float(_))
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.class, Class::Pointer(_))
    }

    pub fn is_scalar_int(self) -> bool {
        self.is_int() && self.lanes.is_none()
    }
}

/// The type of `op`, which stands between `input` and `rest`. `target` is the type after `to`.
pub fn result_type(
    input: Input,
    rest: Input,
    op: &Op,
    operands: &[Typed],
    target: Option<TypeId>,
) -> Done<TypeId> {
    let of = |value: &Typed| shape(input, value.ty);
    let scalar = |value: &Typed| input.module().types.scalar(value.ty);
    let shaped_like = |shape, scalar| input.module().types.shaped_like(shape, scalar);
    match (op, operands, target) {
        (Op::GetElementPtr(source), [pointer, indices @ ..], _) => {
            address_type(input, *source, *pointer, indices)
        }
        (Op::Cast(op), [value], Some(target)) if is_valid_cast(input, *op, value.ty, target) => {
            Ok(target)
        }
        (Op::Cast(op), [value], Some(target)) => {
            let (op, from, to): (&str, _, _) =
                (op.into(), input.show(value.ty), input.show(target));
            Err(invalid(input.span_to(rest), format!("`{op}` cannot turn `{from}` into `{to}`")))
        }
        (Op::Freeze, [value], _) => Ok(value.ty),
        (Op::FNeg, [value], _) => {
            value.require(input, of(value).is_float(), "a float").map(|()| value.ty)
        }
        (Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_), [left, right], _) => {
            use BinaryOp::*;
            let (fits, wanted) = match op {
                Op::Binary(FAdd | FSub | FMul | FDiv | FRem) | Op::FCmp(_) => {
                    (of(left).is_float(), "a float")
                }
                Op::Binary(_) => (of(left).is_int(), "an integer"),
                _ => (of(left).is_int() || of(left).is_pointer(), "an integer or a pointer"),
            };
            left.require(input, fits, wanted)?;
            right.require_type(input, left.ty)?;
            Ok(if let Op::Binary(_) = op { left.ty } else { shaped_like(left.ty, Types::I1) })
        }
        (Op::Select, [condition, left, right], _) => {
            let fits = condition.ty == Types::I1 || condition.ty == shaped_like(left.ty, Types::I1);
            condition.require(input, fits, "`i1`, or one for each lane")?;
            left.require(input, left.ty != Types::TOKEN, "anything but a token")?;
            right.require_type(input, left.ty).map(|()| left.ty)
        }
        (Op::ExtractElement | Op::InsertElement, [vector, element @ .., index], _)
            if element.len() == usize::from(*op == Op::InsertElement) =>
        {
            vector.require(input, of(vector).lanes.is_some(), "a vector")?;
            index.require(input, of(index).is_scalar_int(), "an integer")?;
            match element.first() {
                Some(element) => element.require_type(input, scalar(vector)).map(|()| vector.ty),
                None => Ok(scalar(vector)),
            }
        }
        (Op::ShuffleVector, [left, right, mask], _) => {
            left.require(input, of(left).lanes.is_some(), "a vector")?;
            right.require_type(input, left.ty)?;
            let lanes = of(left).lanes.map_or(0, |(len, _)| i128::from(len));
            let fits = of(mask).lanes.is_some()
                && scalar(mask) == Types::I32
                && is_mask(input.module(), mask.operand.value, 2 * lanes);
            mask.require(input, fits, "a constant vector of `i32` lanes that are in range")?;
            Ok(shaped_like(mask.ty, scalar(left)))
        }
        (Op::ExtractValue(path), [aggregate], _) => member_type(input, rest, *aggregate, path),
        (Op::InsertValue(path), [aggregate, member], _) => {
            if !is_missing(input, aggregate.ty) {
                member.require_type(input, member_type(input, rest, *aggregate, path)?)?;
            }
            Ok(aggregate.ty)
        }
        _ => Err(invalid(input.span_to(rest), "this has the wrong number of operands")),
    }
}

/// Whether `ty` is a float, or a vector, an array or a struct that begins with one.
pub fn holds_floats(types: &Types, ty: TypeId) -> bool {
    let mut levels = std::iter::successors(Some(ty), |&ty| match types[ty] {
        Type::Array { element, .. } => Some(element),
        Type::Struct { .. } => types.member(ty, 0),
        _ => None,
    });
    levels.any(|ty| matches!(types[types.scalar(ty)], Type::Float(_)))
}

fn is_mask(module: &Module, mask: Value, lanes: i128) -> bool {
    let in_range = |&lane: &ConstId| {
        let lane = &module.constants[lane];
        lane.is_undefined() || lane.as_int().is_some_and(|lane| (0..lanes).contains(&lane))
    };
    module.constant(mask).is_some_and(|mask| match &mask.kind {
        ConstantKind::Aggregate(members) => members.iter().all(in_range),
        ConstantKind::Splat(member) => in_range(member),
        _ => mask.is_zero() || mask.is_undefined(),
    })
}

/// Whether `ty` is a named type whose definition a snippet leaves out.
fn is_missing(input: Input, ty: TypeId) -> bool {
    let types = &input.module().types;
    input.is_lenient()
        && matches!(&types[ty], Type::Named(name) if !types.definitions.contains_key(name))
}

fn member_type(input: Input, rest: Input, aggregate: Typed, path: &[u32]) -> Done<TypeId> {
    path.iter().try_fold(aggregate.ty, |ty, &index| {
        let member = input.module().types.member(ty, index.into());
        member.ok_or_else(|| {
            let problem = match is_missing(input, ty) {
                true => "is not defined, so this has no type; add its definition".to_owned(),
                false => format!("has no member {index}"),
            };
            invalid(input.span_to(rest), format!("`{}` {problem}", input.show(ty)))
        })
    })
}

fn address_type(input: Input, source: TypeId, pointer: Typed, indices: &[Typed]) -> Done<TypeId> {
    let Shape { mut lanes, class } = shape(input, pointer.ty);
    pointer.require(input, matches!(class, Class::Pointer(_)), "a pointer")?;
    let (mut result, mut current) = (pointer.ty, source);
    for (position, &index) in indices.iter().enumerate() {
        let found = shape(input, index.ty);
        index.require(input, found.is_int(), "an integer")?;
        if found.lanes.is_some() {
            let fits = lanes.is_none() || lanes == found.lanes;
            lanes = found.lanes;
            index.require(input, fits, "as many lanes as the other operands have")?;
            let types = &input.module().types;
            result = types.shaped_like(index.ty, types.scalar(pointer.ty));
        }
        if position > 0 && !is_missing(input, current) {
            let member = indexed(input.module(), current, index);
            current = member.ok_or_else(|| {
                let message = format!("this index selects no member of `{}`", input.show(current));
                invalid(index.operand.span, message)
            })?;
        }
    }
    Ok(result)
}

fn indexed(module: &Module, ty: TypeId, index: Typed) -> Option<TypeId> {
    let types = &module.types;
    if let Type::Array { element, .. } | Type::Vector { element, .. } = types[ty] {
        return Some(element);
    }
    let field = match &module.constant(index.operand.value)?.kind {
        ConstantKind::Int(field) => *field,
        ConstantKind::Zero => 0,
        ConstantKind::Splat(lane) => module.constants[*lane].as_int()?,
        ConstantKind::Aggregate(lanes) if lanes.iter().all(|lane| *lane == lanes[0]) => {
            module.constants[lanes[0]].as_int()?
        }
        _ => return None,
    };
    types.member(ty, field.try_into().ok()?).filter(|_| types.scalar(index.ty) == Types::I32)
}

fn is_valid_cast(input: Input, op: CastOp, from: TypeId, to: TypeId) -> bool {
    use {CastOp::*, Class::*};
    let (source, target) = (shape(input, from), shape(input, to));
    let lanes = |shape: Shape| shape.lanes.unwrap_or((1, false));
    let size =
        |shape: Shape, bits: u32| (u64::from(lanes(shape).0) * u64::from(bits), lanes(shape).1);
    match (op, source.class, target.class) {
        (Bitcast, Pointer(a), Pointer(b)) => a == b && lanes(source) == lanes(target),
        (Bitcast, Int(a) | Float(a), Int(b) | Float(b)) => size(source, a) == size(target, b),
        (Bitcast, ..) => {
            let types = &input.module().types;
            let is_opaque = |ty| matches!(types[ty], Type::X86Amx | Type::Target { .. });
            is_opaque(from) || is_opaque(to)
        }
        _ if source.lanes != target.lanes => false,
        (Trunc, Int(a), Int(b)) | (FpTrunc, Float(a), Float(b)) => a > b,
        (ZExt | SExt, Int(a), Int(b)) | (FpExt, Float(a), Float(b)) => a < b,
        (AddrSpaceCast, Pointer(a), Pointer(b)) => a != b,
        (FpToUi | FpToSi, Float(_), Int(_)) | (UiToFp | SiToFp, Int(_), Float(_)) => true,
        (PtrToInt | PtrToAddr, Pointer(_), Int(_)) | (IntToPtr, Int(_), Pointer(_)) => true,
        _ => false,
    }
}
