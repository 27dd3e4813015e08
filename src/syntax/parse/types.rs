//! Types. A typed pointer becomes an opaque one.

use nom::Parser;
use nom::combinator::{cond, cut, value};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};

use super::input::*;
use super::keywords;
use super::state::Note;
use crate::ir::{Signature, Type, TypeId, Types};
use crate::syntax::lexer::{self, Kind};
use crate::syntax::old_forms::OldForm;

const WIDEST_INTEGER: u32 = 1 << 23;
const LAST_ADDRESS_SPACE: u32 = (1 << 24) - 1;

/// A type, and what it points to if it was written as a typed pointer or a vector of them.
#[derive(Clone, Copy)]
pub struct WrittenType {
    pub ty: TypeId,
    pub pointee: Option<TypeId>,
}

impl From<TypeId> for WrittenType {
    fn from(ty: TypeId) -> Self {
        WrittenType { ty, pointee: None }
    }
}

pub fn starts_type(input: Input) -> bool {
    match input.kind() {
        Kind::Word => keywords::is_type(input.text()) || integer_width(input.text()).is_some(),
        Kind::Mark => matches!(input.text(), "[" | "{" | "<"),
        kind => kind == Kind::Local,
    }
}

/// Any type but `void`.
pub fn ty(input: Input) -> Parsed<TypeId> {
    value_type(input).map(|(rest, found)| (rest, found.ty))
}

#[inline]
pub fn value_type(input: Input) -> Parsed<WrittenType> {
    // The commonest type of all, in the two places where it stands most: an operand and a phi.
    const GC_POINTER: &[u8] = b"ptr addrspace(1) ";
    let ahead = &input.reader.source.as_bytes()[input.token.start as usize..input.end as usize];
    if let Some([b'%' | b'[', ..]) = ahead.strip_prefix(GC_POINTER) {
        let rest = input.at(input.token.start + GC_POINTER.len() as u32 - 1);
        return Ok((rest, gc_pointer(input).into()));
    }
    let (rest, found) = result_type(input)?;
    if found.ty == Types::VOID {
        return Err(invalid(input.span(), "only the result of a function can be `void`"));
    }
    Ok((rest, found))
}

pub fn result_type(start: Input) -> Parsed<WrittenType> {
    let (mut input, mut found) = base_type(start)?;
    loop {
        (input, found) = if input.is("(") {
            nested(input, |input| function_type(input, found.ty))?
        } else if input.is("*") || input.kind() == Kind::AddressSpace {
            if start.is("ptr")
                && found.pointee.is_none()
                && input.module().types.is_pointer(found.ty)
            {
                return Err(invalid(start.span_to(input.advance()), "write `ptr` without a `*`"));
            }
            typed_pointer(input, found.ty)?
        } else {
            return Ok((input, found));
        };
    }
}

fn typed_pointer(input: Input, pointee: TypeId) -> Parsed<WrittenType> {
    let (rest, space) = terminated(address_space, token("*")).parse(input)?;
    if pointee == Types::VOID || pointee == Types::LABEL {
        let message = format!("there are no pointers to `{}`; write `ptr`", input.show(pointee));
        return Err(invalid(input.span_to(rest), message));
    }
    let ty = input.intern_type(Type::Ptr(space.unwrap_or(0)));
    Ok((rest, WrittenType { ty, pointee: Some(pointee) }))
}

fn integer_width(word: &str) -> Option<u32> {
    word.strip_prefix('i')?.parse().ok()
}

#[inline]
fn base_type(input: Input) -> Parsed<WrittenType> {
    let ty = match input.text() {
        "ptr" => return pointer(input.advance()),
        "i32" => Types::I32,
        "i64" => Types::I64,
        "i8" => Types::I8,
        "i1" => Types::I1,
        "void" => Types::VOID,
        "label" => Types::LABEL,
        "token" => Types::TOKEN,
        "metadata" => Types::METADATA,
        "{" => return nested(input, structure),
        "<" if input.advance().is("{") => return nested(input, structure),
        "<" => return nested(input, vector),
        "[" => return nested(input, array),
        "target" => return nested(input, target),
        _ => return rare_type(input),
    };
    Ok((input.advance(), ty.into()))
}

#[inline]
fn gc_pointer(input: Input) -> TypeId {
    *input.reader.state.gc_pointer.get_or_init(|| input.intern_type(Type::Ptr(1)))
}

fn pointer(input: Input) -> Parsed<WrittenType> {
    if input.is("addrspace(1)") {
        return Ok((input.advance(), gc_pointer(input).into()));
    }
    let (rest, space) = address_space(input)?;
    Ok((rest, space.map_or(Types::PTR, |space| input.intern_type(Type::Ptr(space))).into()))
}

/// A type of one token that has no fixed id.
fn rare_type(input: Input) -> Parsed<WrittenType> {
    let ty = match (input.text(), integer_width(input.text())) {
        _ if input.kind() == Kind::Local => return Ok((input.advance(), named(input))),
        (_, Some(bits @ 1..=WIDEST_INTEGER)) => Type::Int(bits),
        (_, Some(_)) => {
            let message = format!("an integer type has from 1 to {WIDEST_INTEGER} bits");
            return Err(invalid(input.span(), message));
        }
        ("x86_amx", _) => Type::X86Amx,
        ("x86_mmx", _) => {
            input.upgrade(OldForm::Mmx, input.span())?;
            Type::Vector { len: 1, scalable: false, element: Types::I64 }
        }
        (word, _) => Type::Float(word.parse().map_err(|_| input.expected("a type"))?),
    };
    Ok((input.advance(), input.intern_type(ty).into()))
}

fn named(input: Input) -> WrittenType {
    let name = input.name();
    input.reader.state.aliases.get(&name).copied().unwrap_or_else(|| {
        input.note(Note::Type(name), input.span());
        input.intern_type(Type::Named(name)).into()
    })
}

/// `addrspace(1)`, if it is there.
#[inline]
pub fn address_space(input: Input) -> Parsed<Option<u32>> {
    if input.kind() != Kind::AddressSpace && !input.is("addrspace") {
        return Ok((input, None));
    }
    let space = match lexer::address_space(&input.text().as_bytes()["addrspace".len()..]) {
        Ok((_, [b'"', name @ .., _])) => {
            input.module().data_layout.named_space(&String::from_utf8_lossy(name))
        }
        Ok((_, digits)) => digits.iter().try_fold(0, |space: u32, digit| {
            Some(space * 10 + u32::from(digit - b'0')).filter(|&space| space <= LAST_ADDRESS_SPACE)
        }),
        Err(_) => None,
    };
    let message = "expected an address space below 2^24, as in `addrspace(1)`";
    space.map(|_| (input.advance(), space)).ok_or_else(|| invalid(input.span(), message))
}

/// A type that an aggregate can hold.
fn member(input: Input) -> Parsed<TypeId> {
    let (rest, ty) = ty(input)?;
    let is_function = input.module().types.signature(ty).is_some();
    if is_function || [Types::LABEL, Types::METADATA, Types::TOKEN].contains(&ty) {
        let message = format!("a struct or an array cannot hold `{}`", input.show(ty));
        return Err(invalid(input.span_to(rest), message));
    }
    Ok((rest, ty))
}

pub fn structure(input: Input) -> Parsed<WrittenType> {
    let (input, packed) = present("<").parse(input)?;
    let (input, fields) = list("{", member, "}")(input)?;
    let ty = input.intern_type(Type::Struct { packed, fields: fields.into() });
    value(ty.into(), cond(packed, token(">"))).parse(input)
}

fn array(input: Input) -> Parsed<WrittenType> {
    let (input, len) = delimited(token("["), number, token("x")).parse(input)?;
    let (input, element) = member(input)?;
    value(input.intern_type(Type::Array { len, element }).into(), token("]")).parse(input)
}

fn vector(start: Input) -> Parsed<WrittenType> {
    let lanes = (after("vscale", token("x")), terminated(number, token("x")), value_type);
    let (input, (scale, len, WrittenType { ty: element, pointee })) =
        delimited(token("<"), lanes, token(">")).parse(start)?;
    let is_scalar = matches!(
        input.module().types[element],
        Type::Int(_) | Type::Float(_) | Type::Ptr(_) | Type::Target { .. }
    );
    if len == 0 || !is_scalar {
        let message = "a vector holds one or more integers, floats or pointers";
        return Err(invalid(start.span_to(input), message));
    }
    let ty = input.intern_type(Type::Vector { len, scalable: scale.is_some(), element });
    Ok((input, WrittenType { ty, pointee }))
}

fn target(input: Input) -> Parsed<WrittenType> {
    let (mut input, name) = preceded(token("("), string).parse(input.advance())?;
    let mut types = Vec::new();
    while input.is(",") && starts_type(input.advance()) {
        let (rest, found) = result_type(input.advance())?;
        types.push(found.ty);
        input = rest;
    }
    let (input, integers) =
        terminated(many0(preceded(token(","), cut(number))), token(")")).parse(input)?;
    let ty = Type::Target { name, types: types.into(), integers: integers.into() };
    Ok((input, input.intern_type(ty).into()))
}

fn function_type<'a>(input: Input<'a>, result: TypeId) -> Parsed<'a, WrittenType> {
    let (mut params, mut variadic) = (Vec::with_capacity(8), false);
    let param = |input: Input<'a>| {
        let (rest, param) = match variadic {
            true => return Err(input.expected("`)` after `...`")),
            false if input.is("...") => (input.advance(), None),
            false => ty(input).map(|(rest, ty)| (rest, Some(ty)))?,
        };
        params.extend(param);
        variadic = param.is_none();
        Ok((rest, ()))
    };
    let (rest, _) = list("(", param, ")")(input)?;
    let signature = Signature { result, params: params.into(), variadic };
    Ok((rest, checked_function_type(input, rest, signature)?.into()))
}

/// The type of a function whose parameters stand between `input` and `rest`.
pub fn checked_function_type(input: Input, rest: Input, signature: Signature) -> Done<TypeId> {
    let types = &input.module().types;
    let is_function = |ty: &TypeId| types.signature(*ty).is_some();
    if is_function(&signature.result) || signature.params.iter().any(is_function) {
        let message = "a function can take or return a pointer to a function, but not a function";
        return Err(invalid(input.span_to(rest), message));
    }
    if [Types::LABEL, Types::METADATA].contains(&signature.result) {
        return Err(invalid(input.span_to(rest), "a function cannot return a label or metadata"));
    }
    Ok(types.intern(Type::Function(signature)))
}

/// `addrspace(1)` or, without it, the address space of code.
pub fn code_address_space(input: Input) -> Parsed<u32> {
    let default = input.module().data_layout.program_space;
    address_space.map(|space| space.unwrap_or(default)).parse(input)
}
