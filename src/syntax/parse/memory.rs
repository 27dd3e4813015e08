//! The instructions that touch memory or compute addresses.

use nom::Parser;
use nom::combinator::{cut, opt, verify};
use nom::multi::many0_count;
use nom::sequence::preceded;
use smallvec::smallvec;

use super::attributes::alignment;
use super::expressions::explicit_type;
use super::input::*;
use super::instructions::{TypedOperands, comma, effect, typed_inst};
use super::locals::{next_value, typed_value};
use super::operators::flags;
use super::types::{address_space, starts_type, ty};
use super::typing::{Typed, shape};
use crate::ir::{Access, Flags, Inst, Op, Operand, Ordering, Symbol, Type, Types};
use crate::syntax::lexer::Kind;
use crate::syntax::old_forms::OldForm;

pub fn pointer(input: Input) -> Parsed<Typed> {
    let (rest, found) = typed_value(input)?;
    let is_pointer = input.module().types.is_pointer(found.ty);
    found.require(input, is_pointer, "a pointer").map(|()| (rest, found))
}

pub fn address(start: Input) -> Parsed<Inst> {
    let allowed = Flags::INBOUNDS | Flags::NUSW | Flags::NUW;
    let (input, (flags, source, base)) =
        (flags(allowed), explicit_type, typed_value).parse(start.advance())?;
    let mut operands: TypedOperands = smallvec![base];
    let index = |input| typed_value(input).map(|(rest, index)| (rest, operands.push(index)));
    let (input, _) = many0_count(preceded(comma, cut(index))).parse(input)?;
    typed_inst((start, input), (Op::GetElementPtr(source), flags), operands, None)
}

fn ordering(input: Input) -> Parsed<Ordering> {
    parsed(Kind::Word, "an ordering, such as `seq_cst`").parse(input)
}

fn sync_scope(input: Input) -> Parsed<Option<Symbol>> {
    if input.is("singlethread") {
        input.upgrade(OldForm::SingleThread, input.span())?;
        return Ok((input.advance(), Some(input.intern("singlethread"))));
    }
    after("syncscope", parenthesized(string)).parse(input)
}

fn atomicity(input: Input) -> Parsed<Access> {
    (sync_scope, ordering)
        .map(|(sync_scope, ordering)| Access { align: None, ordering: Some(ordering), sync_scope })
        .parse(input)
}

fn aligned(input: Input, access: Access) -> Parsed<Access> {
    after_comma("align", alignment).map(|align| Access { align, ..access }).parse(input)
}

/// All that follows the operands.
fn access(input: Input, is_atomic: bool) -> Parsed<Access> {
    let (input, access) = if is_atomic { atomicity(input)? } else { (input, Access::default()) };
    aligned(input, access)
}

pub fn load(input: Input) -> Parsed<Inst> {
    let (input, (is_atomic, flags, ty, address)) =
        (present("atomic"), flags(Flags::VOLATILE), explicit_type, pointer).parse(input)?;
    let (input, access) = access(input, is_atomic)?;
    Ok((input, Inst { flags, ..Inst::new(Op::Load(access), ty, [address]) }))
}

pub fn store(input: Input) -> Parsed<Inst> {
    let (input, (is_atomic, flags, stored, (), address)) =
        (present("atomic"), flags(Flags::VOLATILE), typed_value, token(","), pointer)
            .parse(input)?;
    let (input, access) = access(input, is_atomic)?;
    Ok((input, Inst { flags, ..effect(Op::Store(access), [stored, address]) }))
}

pub fn fence(input: Input) -> Parsed<Inst> {
    atomicity.map(|access| effect(Op::Fence(access), [] as [Operand; 0])).parse(input)
}

pub fn compare_exchange(input: Input) -> Parsed<Inst> {
    let (input, (flags, address, expected, new, access, on_failure)) = (
        flags(Flags::WEAK | Flags::VOLATILE),
        pointer,
        next_value,
        next_value,
        atomicity,
        ordering,
    )
        .parse(input)?;
    let (input, access) = aligned(input, access)?;
    new.require_type(input, expected.ty)?;
    let ty = input.intern_type(Type::Struct { packed: false, fields: [new.ty, Types::I1].into() });
    let op = Op::CmpXchg(access, on_failure);
    Ok((input, Inst { flags, ..Inst::new(op, ty, [address, expected, new]) }))
}

pub fn read_modify_write(input: Input) -> Parsed<Inst> {
    let operation = parsed(Kind::Word, "an operation, such as `xchg` or `add`");
    let (input, (flags, op, address, operand)) =
        (flags(Flags::VOLATILE), operation, pointer, next_value).parse(input)?;
    let (input, access) = access(input, true)?;
    let inst = Inst::new(Op::AtomicRmw(op, access), operand.ty, [address, operand]);
    Ok((input, Inst { flags, ..inst }))
}

pub fn alloca(input: Input) -> Parsed<Inst> {
    let (mut input, (flags, allocated)) =
        (flags(Flags::INALLOCA | Flags::SWIFTERROR), ty).parse(input)?;
    let mut count = None;
    if input.is(",") && starts_type(input.advance()) {
        let (rest, found) = preceded(token(","), typed_value).parse(input)?;
        found.require(input, shape(input, found.ty).is_scalar_int(), "an integer")?;
        (input, count) = (rest, Some(found));
    }
    let space =
        opt(preceded(token(","), verify(address_space, Option::is_some))).map(Option::flatten);
    let (input, (align, space)) = (after_comma("align", alignment), space).parse(input)?;
    let ty = input.intern_type(Type::Ptr(space.unwrap_or(0)));
    Ok((input, Inst { flags, ..Inst::new(Op::Alloca { allocated, align }, ty, count) }))
}
