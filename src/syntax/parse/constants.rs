//! Constants, each brought to its one form.

use nom::Parser;
use nom::combinator::cond;
use nom::multi::many0;
use nom::sequence::{preceded, separated_pair};

use super::expressions::{expression, starts_expression};
use super::input::*;
use super::keywords;
use super::locals::local_name;
use super::state::Note;
use super::types::ty;
use crate::ir::{ConstId, Constant, ConstantKind, Type, TypeId, Types};
use crate::syntax::lexer::Kind;
use crate::syntax::spelling;

pub fn typed_constant(input: Input) -> Parsed<ConstId> {
    let (input, ty) = ty(input)?;
    constant(input, ty)
}

pub fn intern(input: Input, ty: TypeId, kind: ConstantKind) -> ConstId {
    input.module().constants.intern(Constant { ty, kind })
}

pub fn type_of(input: Input, constant: ConstId) -> TypeId {
    input.module().constants[constant].ty
}

pub fn constant(input: Input, ty: TypeId) -> Parsed<ConstId> {
    let (rest, found) = match (input.kind(), input.text()) {
        (Kind::Integer, _) => (input.advance(), integer(input, ty)),
        (Kind::Global, _) => (input.advance(), global(input, ty)),
        (Kind::Mark, "{" | "[" | "<") => nested(input, |input| aggregate(input, ty))?,
        (Kind::Word, "splat") => nested(input, |input| splat(input, ty))?,
        (Kind::Word, "ptrauth") => nested(input, |input| wrapped(input, ty))?,
        (Kind::Word, word) if starts_expression(word) => {
            let (rest, found) = nested(input, expression)?;
            (rest, Some(found).filter(|&found| type_of(input, found) == ty))
        }
        _ => flat_constant(input, ty)?,
    };
    found.map(|found| (rest, found)).ok_or_else(|| mismatch(input, rest, ty))
}

/// A constant, or `None` if what was read cannot have the type that is wanted.
type Fitted<'a> = Parsed<'a, Option<ConstId>>;

fn mismatch(input: Input, rest: Input, ty: TypeId) -> Failure {
    let text = &input.reader.source[input.token.start as usize..rest.last_end as usize];
    let (text, ty) = (spelling::excerpt(text), input.show(ty));
    invalid(input.span_to(rest), format!("expected a value of type `{ty}`, found `{text}`"))
}

/// A constant that holds no other.
fn flat_constant(input: Input, ty: TypeId) -> Fitted {
    match input.text() {
        word if keywords::is_simple_constant(word) => Ok((input.advance(), simple(input, ty))),
        _ if input.kind() == Kind::Float => Ok((input.advance(), float(input, ty))),
        word if word.starts_with("u0x") || word.starts_with("s0x") => {
            Ok((input.advance(), hexadecimal(input, ty)))
        }
        "c" => bytes(input.advance(), ty),
        "blockaddress" => block_address(input, ty),
        "dso_local_equivalent" | "no_cfi" => wrapped(input, ty),
        "asm" => inline_asm(input.advance(), ty),
        _ => Err(input.expected("a value")),
    }
}

pub fn zero(types: &Types, ty: TypeId) -> ConstantKind {
    if types.int_width(ty).is_some() { ConstantKind::Int(0) } else { ConstantKind::Zero }
}

fn simple(input: Input, ty: TypeId) -> Option<ConstId> {
    let module = input.module();
    let kind = match (input.text(), &module.types[ty]) {
        (_, Type::Label | Type::Metadata | Type::Function(_)) => return None,
        ("true", Type::Int(1)) => ConstantKind::Int(-1),
        ("false", Type::Int(1)) => ConstantKind::Int(0),
        ("null", Type::Ptr(_)) | ("none", Type::Token) => ConstantKind::Zero,
        ("zeroinitializer", _) => zero(&module.types, ty),
        ("undef", _) => ConstantKind::Undef,
        ("poison", _) => ConstantKind::Poison,
        _ => return None,
    };
    Some(module.constants.intern(Constant { ty, kind }))
}

fn integer(input: Input, ty: TypeId) -> Option<ConstId> {
    let bits = input.module().types.int_width(ty)?;
    let text = input.text();
    if bits > 128 && text.parse::<i128>().is_err() {
        return Some(intern(input, ty, ConstantKind::BigInt(input.intern(text))));
    }
    // As in LLVM, a literal that is too wide for its type loses its high bits.
    let digits = text.bytes().filter(u8::is_ascii_digit).map(|digit| i128::from(digit - b'0'));
    let size = digits.fold(0i128, |size, digit| size.wrapping_mul(10).wrapping_add(digit));
    let value = if text.starts_with('-') { size.wrapping_neg() } else { size };
    Some(input.module().constants.intern(Constant::int(ty, bits, value)))
}

/// `u0x1F`, or `s0x1F`, whose highest set bit is its sign.
fn hexadecimal(input: Input, ty: TypeId) -> Option<ConstId> {
    let bits = input.module().types.int_width(ty)?;
    let digits = &input.text()[3..];
    let value = match i128::from_str_radix(digits, 16) {
        Ok(value @ 1..) if input.text().starts_with('s') => {
            value << value.leading_zeros() >> value.leading_zeros()
        }
        Ok(value) => value,
        Err(_) => {
            let is_number =
                !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
            let kind = ConstantKind::BigInt(input.intern(input.text()));
            return is_number.then(|| intern(input, ty, kind));
        }
    };
    Some(input.module().constants.intern(Constant::int(ty, bits, value)))
}

fn float(input: Input, ty: TypeId) -> Option<ConstId> {
    let Type::Float(kind) = input.module().types[ty] else { return None };
    let fits = super::floats::fits(input.text(), kind);
    fits.then(|| intern(input, ty, ConstantKind::Float(input.intern(input.text()))))
}

fn global(input: Input, ty: TypeId) -> Option<ConstId> {
    input.module().types.is_pointer(ty).then(|| {
        let id = intern(input, ty, ConstantKind::Global(input.name()));
        input.note(Note::Global(id), input.span());
        id
    })
}

fn bytes(input: Input, ty: TypeId) -> Fitted {
    let (rest, text) = string(input)?;
    let len = spelling::unescape(&input.module().symbols[text]).len() as u64;
    let fits = ty == input.intern_type(Type::Array { len, element: Types::I8 });
    Ok((rest, fits.then(|| intern(input, ty, ConstantKind::Bytes(text)))))
}

fn aggregate(input: Input, ty: TypeId) -> Fitted {
    let packed = input.is("<") && input.advance().is("{");
    let start = if packed { input.advance() } else { input };
    let (open, close) = match start.text() {
        "{" => ("{", "}"),
        "[" => ("[", "]"),
        _ => ("<", ">"),
    };
    let (rest, members) = list(open, typed_constant, close)(start)?;
    let (rest, _) = cond(packed, token(">")).parse(rest)?;
    Ok((rest, fit_members(input, ty, (open, packed), members)))
}

fn fit_members(
    input: Input,
    ty: TypeId,
    brackets: (&str, bool),
    members: Vec<ConstId>,
) -> Option<ConstId> {
    let module = input.module();
    let member_types = || members.iter().map(|&member| module.constants[member].ty);
    let all_are =
        |len: u64, element| len == members.len() as u64 && member_types().all(|ty| ty == element);
    let fits = match (&module.types[module.types.resolve(ty)], brackets) {
        (Type::Struct { packed, fields }, ("{", written)) => {
            *packed == written && member_types().eq(fields.iter().copied())
        }
        (Type::Array { len, element }, ("[", _)) => all_are(*len, *element),
        (Type::Vector { len, scalable: false, element }, ("<", _)) => {
            all_are((*len).into(), *element)
        }
        // A snippet may lack the definition of the type.
        (Type::Named(name), ("{", _)) => {
            input.is_lenient() && !module.types.definitions.contains_key(name)
        }
        _ => false,
    };
    let all = |kind: ConstantKind| members.iter().all(|&id| module.constants[id].kind == kind);
    let kind = if members.is_empty() && brackets.0 == "[" {
        ConstantKind::Poison
    } else if members.iter().all(|&member| module.constants[member].is_zero()) {
        ConstantKind::Zero
    } else if all(ConstantKind::Poison) {
        ConstantKind::Poison
    } else if all(ConstantKind::Undef) {
        ConstantKind::Undef
    } else {
        ConstantKind::Aggregate(members.into())
    };
    fits.then(|| module.constants.intern(Constant { ty, kind }))
}

fn splat(input: Input, ty: TypeId) -> Fitted {
    let (rest, lane) = parenthesized(typed_constant).parse(input.advance())?;
    let module = input.module();
    let found = &module.constants[lane];
    let fits = module.types.is_vector(ty) && module.types.scalar(ty) == found.ty;
    let kind = match &found.kind {
        _ if found.is_zero() => ConstantKind::Zero,
        kind if found.is_undefined() => kind.clone(),
        _ => ConstantKind::Splat(lane),
    };
    Ok((rest, fits.then(|| module.constants.intern(Constant { ty, kind }))))
}

fn block_address(input: Input, ty: TypeId) -> Fitted {
    let (function, label) = (of_kind(Kind::Global, "a function"), of_kind(Kind::Local, "a label"));
    let (rest, (function, label)) =
        parenthesized(separated_pair(function, token(","), label)).parse(input.advance())?;
    let block = local_name(label, &label.text()[1..])?;
    let id = intern(input, ty, ConstantKind::BlockAddress { function: function.name(), block });
    input.note(Note::BlockAddress(id), input.span_to(rest));
    Ok((rest, input.module().types.is_pointer(ty).then_some(id)))
}

fn wrapped(input: Input, ty: TypeId) -> Fitted {
    let (rest, operands) = if input.is("ptrauth") {
        list("(", typed_constant, ")")(input.advance())?
    } else {
        let (rest, name) = of_kind(Kind::Global, "a function").parse(input.advance())?;
        (rest, Vec::from_iter(global(name, ty)))
    };
    let fits = operands.first().is_some_and(|&pointer| type_of(input, pointer) == ty);
    let keyword = input.intern(input.text());
    let kind = ConstantKind::Wrapped { keyword, operands: operands.into() };
    Ok((rest, fits.then(|| intern(input, ty, kind))))
}

fn inline_asm(input: Input, ty: TypeId) -> Fitted {
    let options = many0(word_where(keywords::is_asm_option, "an option"));
    let (rest, text) = written((options, string, preceded(token(","), string))).parse(input)?;
    let is_callee = rest.is("(") && input.module().types.is_pointer(ty);
    Ok((rest, is_callee.then(|| intern(input, ty, ConstantKind::InlineAsm(text)))))
}
