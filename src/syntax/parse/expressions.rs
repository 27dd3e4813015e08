//! Constant expressions.

use nom::Parser;
use nom::sequence::delimited;

use super::constants::{intern, type_of, typed_constant, zero};
use super::input::*;
use super::operators::{flags, operator};
use super::types::{ty, value_type};
use super::typing;
use crate::ir::{BinaryOp, CastOp, ConstId, ConstantExpr, ConstantKind, Flags, Module, Op, TypeId};
use crate::syntax::old_forms::OldForm;

pub fn starts_expression(word: &str) -> bool {
    matches!(word, "getelementptr" | "icmp" | "fcmp" | "select" | "fneg")
        || matches!(word, "extractelement" | "insertelement" | "shufflevector")
        || word.parse::<CastOp>().is_ok()
        || word.parse::<BinaryOp>().is_ok()
}

/// Whether LLVM still has constant expressions of this kind.
fn is_current(op: &Op) -> bool {
    use CastOp::*;
    match op {
        Op::Binary(op) => matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Xor),
        Op::Cast(op) => {
            matches!(op, Trunc | PtrToInt | PtrToAddr | IntToPtr | Bitcast | AddrSpaceCast)
        }
        Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::FNeg => false,
        _ => true,
    }
}

/// An expression, with the type that a cast names.
type Written = (ConstantExpr, Option<TypeId>);

pub fn expression(input: Input) -> Parsed<ConstId> {
    let (rest, written) =
        if input.is("getelementptr") { address(input) } else { operation(input) }?;
    Ok((rest, finish(input, rest, written)?))
}

fn operation(input: Input) -> Parsed<Written> {
    let (input, (op, flags)) = operator(input)?;
    let expression = ConstantExpr { op, flags, operands: [].into(), in_range: None };
    if let Op::Cast(_) = expression.op {
        return cast(input, expression);
    }
    let (input, operands) = list("(", typed_constant, ")")(input)?;
    Ok((input, (ConstantExpr { operands: operands.into(), ..expression }, None)))
}

fn cast(input: Input, expression: ConstantExpr) -> Parsed<Written> {
    let (input, operand) = typed_constant(token("(").parse(input)?.0)?;
    let (input, target) = delimited(token("to"), ty, token(")")).parse(input)?;
    Ok((input, (ConstantExpr { operands: [operand].into(), ..expression }, Some(target))))
}

fn address(input: Input) -> Parsed<Written> {
    let (mut input, mut expression) = address_head(input)?;
    let mut operands = Vec::new();
    loop {
        if input.is("inrange") {
            input.upgrade(OldForm::InRangeIndex, input.span())?;
            input = input.advance();
        }
        let (rest, operand) = typed_constant(input)?;
        operands.push(operand);
        if !rest.is(",") {
            expression.operands = operands.into();
            return token(")").parse(rest).map(|(rest, ())| (rest, (expression, None)));
        }
        input = rest.advance();
    }
}

/// All of a `getelementptr` that comes before its pointer.
fn address_head(input: Input) -> Parsed<ConstantExpr> {
    let in_range = after("inrange", written(balanced("(", ")")));
    let (input, (flags, in_range, (), source)) =
        (flags(Flags::INBOUNDS | Flags::NUSW | Flags::NUW), in_range, token("("), explicit_type)
            .parse(input.advance())?;
    Ok((
        input,
        ConstantExpr { op: Op::GetElementPtr(source), flags, operands: [].into(), in_range },
    ))
}

/// The `type,` that opens a `load` or a `getelementptr`. Old IR leaves it to the pointer's type.
pub fn explicit_type(input: Input) -> Parsed<TypeId> {
    let (rest, found) = value_type(input)?;
    match found.pointee {
        Some(pointee) if !rest.is(",") => {
            input.upgrade(OldForm::ImplicitType, input.span_to(rest))?;
            Ok((input, pointee))
        }
        _ => token(",").map(|()| found.ty).parse(rest),
    }
}

fn finish(input: Input, rest: Input, (expression, target): Written) -> Done<ConstId> {
    if !is_current(&expression.op) {
        input.upgrade(OldForm::ConstantExpression, input.span())?;
    }
    let typed = |&id| typing::Typed::constant(type_of(input, id), id, input.span_to(rest));
    let operands: Vec<_> = expression.operands.iter().map(typed).collect();
    let ty = typing::result_type(input, rest, &expression.op, &operands, target)?;
    let folded = fold(input.module(), &expression, ty);
    Ok(intern(input, ty, folded.unwrap_or_else(|| ConstantKind::Expr(Box::new(expression)))))
}

/// The folds of LLVM's reader that decide whether a pointer is null or names a function.
fn fold(module: &Module, expression: &ConstantExpr, ty: TypeId) -> Option<ConstantKind> {
    let (first, indices) = expression.operands.split_first()?;
    let first = &module.constants[*first];
    match expression.op {
        Op::Cast(CastOp::Bitcast) if first.ty == ty => Some(first.kind.clone()),
        Op::Cast(op) if !is_current(&Op::Cast(op)) => None,
        Op::Cast(_) | Op::GetElementPtr(_) if first.is_undefined() => Some(first.kind.clone()),
        Op::Cast(CastOp::AddrSpaceCast) => None,
        Op::Cast(_) if first.is_zero() => Some(zero(&module.types, ty)),
        Op::GetElementPtr(_) if first.ty == ty && expression.in_range.is_none() => {
            let stays = indices.iter().all(|&index| module.constants[index].is_zero());
            stays.then(|| first.kind.clone())
        }
        _ => None,
    }
}
