//! Opcodes that instructions and constant expressions share, and the flags that follow opcodes.

use nom::Parser;

use super::input::*;
use super::problem::INSTRUCTION;
use crate::ir::{BinaryOp, CastOp, Flags, Op, Predicate};

const WRAPPING: Flags = Flags::NUW.union(Flags::NSW);
pub const FAST_MATH: Flags = (Flags::FAST.union(Flags::REASSOC).union(Flags::NNAN))
    .union(Flags::NINF.union(Flags::NSZ).union(Flags::ARCP))
    .union(Flags::CONTRACT.union(Flags::AFN));

/// Any of the `allowed` flags, in any order.
pub fn flags<'a>(allowed: Flags) -> impl Rule<'a, Flags> {
    move |mut input: Input<'a>| {
        let mut found = Flags::empty();
        while let Some(flag) = crate::syntax::flags::named(input.text()) {
            if !allowed.contains(flag) {
                let message = format!("`{}` does not apply to this instruction", input.text());
                return Err(invalid(input.span(), message));
            }
            found |= flag;
            input = input.advance();
        }
        Ok((input, found))
    }
}

/// An opcode whose operands are plain values, with its flags and its predicate.
pub fn operator(input: Input) -> Parsed<(Op, Flags)> {
    let (op, allowed) = match input.text() {
        "icmp" => return comparison(input.advance(), Flags::SAMESIGN, integer_predicate),
        "fcmp" => return comparison(input.advance(), FAST_MATH, float_predicate),
        "select" => (Op::Select, FAST_MATH),
        "fneg" => (Op::FNeg, FAST_MATH),
        "freeze" => (Op::Freeze, Flags::empty()),
        "extractelement" => (Op::ExtractElement, Flags::empty()),
        "insertelement" => (Op::InsertElement, Flags::empty()),
        "shufflevector" => (Op::ShuffleVector, Flags::empty()),
        word => match (word.parse(), word.parse()) {
            (Ok(op), _) => (Op::Binary(op), binary_flags(op)),
            (_, Ok(op)) => (Op::Cast(op), cast_flags(op)),
            _ => return Err(input.expected(INSTRUCTION)),
        },
    };
    flags(allowed).parse(input.advance()).map(|(rest, flags)| (rest, (op, flags)))
}

fn comparison(
    input: Input,
    allowed: Flags,
    op: fn(Predicate) -> Option<Op>,
) -> Parsed<(Op, Flags)> {
    let predicate =
        one("a predicate that suits the comparison", |at| op(at.text().parse().ok()?));
    (flags(allowed), predicate).map(|(flags, op)| (op, flags)).parse(input)
}

fn integer_predicate(predicate: Predicate) -> Option<Op> {
    use Predicate::*;
    matches!(predicate, Eq | Ne | Ugt | Uge | Ult | Ule | Sgt | Sge | Slt | Sle)
        .then_some(Op::ICmp(predicate))
}

fn float_predicate(predicate: Predicate) -> Option<Op> {
    use Predicate::*;
    (!matches!(predicate, Eq | Ne | Sgt | Sge | Slt | Sle)).then_some(Op::FCmp(predicate))
}

fn binary_flags(op: BinaryOp) -> Flags {
    use BinaryOp::*;
    match op {
        Add | Sub | Mul | Shl => WRAPPING,
        UDiv | SDiv | LShr | AShr => Flags::EXACT,
        Or => Flags::DISJOINT,
        URem | SRem | And | Xor => Flags::empty(),
        FAdd | FSub | FMul | FDiv | FRem => FAST_MATH,
    }
}

fn cast_flags(op: CastOp) -> Flags {
    match op {
        CastOp::Trunc => WRAPPING,
        CastOp::ZExt | CastOp::UiToFp => Flags::NNEG,
        CastOp::FpTrunc | CastOp::FpExt => FAST_MATH,
        _ => Flags::empty(),
    }
}
