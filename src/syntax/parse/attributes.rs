//! Attributes and calling conventions.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::error::context;
use nom::multi::{many, many0};
use nom::sequence::{delimited, preceded, terminated};

use super::input::*;
use super::keywords;
use super::state::{Note, Reader};
use super::types::result_type;
use crate::ir::{
    Align, AllocKind, Attribute, AttributeSet, AttributeSetId, Locations, Meaning, MemoryEffects,
    Symbol, TypeId,
};
use crate::syntax::attribute_sets::{canonical, upgrade_memory_flags};
use crate::syntax::lexer::Kind;
use crate::syntax::old_forms::OldForm;
use crate::syntax::spelling;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// A parameter, an argument or a result, with its pointee if it is a typed pointer.
    Value(Option<TypeId>),
    Function,
    Group,
}

/// The attributes of a parameter, an argument or a result.
#[inline]
pub fn value_attributes(input: Input, pointee: Option<TypeId>) -> Parsed<AttributeSetId> {
    if !matches!(input.kind(), Kind::Word | Kind::String) {
        return Ok((input, AttributeSet::EMPTY));
    }
    let (rest, all) = attributes(input, Place::Value(pointee))?;
    Ok((rest, intern_set(input, all)))
}

#[inline]
pub fn function_attributes(input: Input) -> Parsed<Vec<Attribute>> {
    let may_be_any = matches!(input.kind(), Kind::Word | Kind::String | Kind::Group);
    if may_be_any { attributes(input, Place::Function) } else { Ok((input, Vec::new())) }
}

pub fn intern_set(input: Input, all: Vec<Attribute>) -> AttributeSetId {
    if all.is_empty() { AttributeSet::EMPTY } else { canonical(input.module(), all) }
}

/// `attributes #0 = { … }`
pub fn group(reader: &mut Reader) -> Done {
    let (name, span, all) = reader.read(|input| {
        let name = terminated(of_kind(Kind::Group, "a group such as `#0`"), token("="));
        let end = context("an attribute or `}`", token("}"));
        (name, delimited(token("{"), |input| attributes(input, Place::Group), end))
            .map(|(name, all)| (input.intern(name.text()), name.span(), all))
            .parse(input.advance())
    })?;
    let definitions = reader.state.groups.entry(name).or_default();
    match definitions.last_mut() {
        Some((last, earlier)) if !reader.text.are_apart(*last, span) => *earlier = all,
        _ => definitions.push((span, all)),
    }
    Ok(())
}

fn attributes(input: Input, place: Place) -> Parsed<Vec<Attribute>> {
    // Unlike `many0`, it allocates nothing for an empty list.
    let known = |input| many(0.., |input| attribute(input, place)).parse(input);
    let (mut rest, mut all): (_, Vec<_>) = known(input)?;
    while let Some(after) = after_unknown(rest, place) {
        rest.note(Note::UnknownWord, rest.span());
        let more;
        (rest, more) = known(after)?;
        all.extend(more);
    }
    if matches!(place, Place::Function | Place::Group) {
        upgrade_memory_flags(&input.module().symbols, &mut all);
    }
    Ok((rest, all))
}

/// What follows an attribute or a calling convention of a fork or a later version of LLVM. To do
/// without one is safe, since it can only promise more. A slip of the hand stays an error.
fn after_unknown(input: Input, place: Place) -> Option<Input> {
    const SHORTEST: usize = 4;
    let word = input.text();
    if !input.is_lenient() || input.kind() != Kind::Word || word.len() < SHORTEST {
        return None;
    }
    let is_convention = keywords::may_be_convention(word) && !keywords::is_convention(word);
    if !is_convention && keywords::is_vocabulary(word) || word == "prefalign" {
        return None;
    }
    let rest = match place {
        Place::Group => opt(balanced("(", ")")).parse(input.advance()).ok()?.0,
        _ => input.advance(),
    };
    let fits = match place {
        Place::Group => true,
        Place::Function => !input.starts_line() && rest.kind() != Kind::String,
        Place::Value(_) if is_convention => true,
        Place::Value(_) => matches!(rest.kind(), Kind::Word | Kind::Local) && !rest.starts_line(),
    };
    (fits && (is_convention || spelling::closest(word, keywords::all()).is_none())).then_some(rest)
}

fn attribute(input: Input, place: Place) -> Parsed<Attribute> {
    let word = input.text();
    let is_flag = match place {
        Place::Value(_) => keywords::is_value_flag,
        Place::Function | Place::Group => keywords::is_function_flag,
    };
    match input.kind() {
        Kind::String => {
            let (rest, (key, value)) = (string, after("=", string)).parse(input)?;
            let value = value.filter(|&value| !input.module().symbols[value].is_empty());
            Ok((rest, Attribute::String(key, value)))
        }
        Kind::Group if place == Place::Function => {
            let name = input.intern(word);
            input.note(Note::Group(name), input.span());
            Ok((input.advance(), Attribute::Flag(name)))
        }
        Kind::Word if word == "nocapture" && is_flag(word) => Ok((
            input.advance(),
            Attribute::Argument(input.intern("captures"), input.intern("none"), Meaning::Opaque),
        )),
        Kind::Word if is_flag(word) && !(word == "uwtable" && input.advance().is("(")) => {
            Ok((input.advance(), Attribute::Flag(input.intern(word))))
        }
        Kind::Word if keywords::takes_type(word) => typed(input, place),
        Kind::Word if keywords::takes_argument(word) || is_flag(word) => {
            let (rest, (text, meaning)) =
                cut(|rest| argument(rest, word, place)).parse(input.advance())?;
            Ok((rest, Attribute::Argument(input.intern(word), text, meaning)))
        }
        _ => Err(input.expected("an attribute")),
    }
}

fn typed(input: Input, place: Place) -> Parsed<Attribute> {
    let (rest, ty) = match place {
        Place::Value(Some(pointee)) if !input.advance().is("(") => {
            input.upgrade(OldForm::UntypedAttribute, input.span())?;
            (input.advance(), pointee)
        }
        _ => cut(parenthesized(result_type)).map(|found| found.ty).parse(input.advance())?,
    };
    Ok((rest, Attribute::Typed(input.intern(input.text()), ty)))
}

/// What follows `key`: its text, without parentheses, and its meaning.
fn argument<'a>(input: Input<'a>, key: &str, place: Place) -> Parsed<'a, (Symbol, Meaning)> {
    let aligned = || with_text(alignment.map(|align| Meaning::Bytes(align.bytes())));
    match key {
        "align" | "alignstack" if place == Place::Group => {
            preceded(token("="), aligned()).parse(input)
        }
        "align" => alt((parenthesized(aligned()), aligned())).parse(input),
        "alignstack" => parenthesized(aligned()).parse(input),
        "dereferenceable" | "dereferenceable_or_null" => {
            parenthesized(with_text(number.map(Meaning::Bytes))).parse(input)
        }
        "memory" => parenthesized(with_text(memory_effects.map(Meaning::Memory))).parse(input),
        "allocsize" => alt((parenthesized(with_text(allocation_size)), opaque)).parse(input),
        "allockind" => alt((parenthesized(with_text(allocation_kind)), opaque)).parse(input),
        _ => opaque(input),
    }
}

fn opaque(input: Input) -> Parsed<(Symbol, Meaning)> {
    let (rest, whole) = written(balanced("(", ")")).parse(input)?;
    let whole = &input.module().symbols[whole];
    Ok((rest, (input.intern(whole[1..whole.len() - 1].trim()), Meaning::Opaque)))
}

fn allocation_size(input: Input) -> Parsed<Meaning> {
    let count = opt(preceded(token(","), number));
    (number, count).map(|(size, count)| Meaning::AllocSize(size, count)).parse(input)
}

fn allocation_kind(input: Input) -> Parsed<Meaning> {
    let flags = |list: Input| -> Option<AllocKind> {
        let words = spelling::string(list.text()).to_ascii_uppercase();
        words.split(',').map(AllocKind::from_name).collect()
    };
    of_kind(Kind::String, "a string").map_opt(flags).map(Meaning::AllocKind).parse(input)
}

/// `read, argmem: readwrite`: what holds everywhere, and then the exceptions.
fn memory_effects(input: Input) -> Parsed<MemoryEffects> {
    let effect = || {
        let accesses = [
            ("none", false, false),
            ("read", true, false),
            ("write", false, true),
            ("readwrite", true, true),
        ];
        let access = alt(accesses.map(|(word, reads, writes)| value((reads, writes), token(word))));
        let label =
            of_kind(Kind::Label, "a kind of memory").map(|it| it.text().trim_end_matches(':'));
        let spaced =
            terminated(word_where(|word| word.contains("mem"), "a kind of memory"), token(":"));
        (opt(alt((label, spaced))), context("`none`, `read`, `write` or `readwrite`", access))
    };
    let (rest, (first, others)) =
        (effect(), many0(preceded(token(","), cut(effect())))).parse(input)?;
    let mut effects = MemoryEffects::NONE;
    for (location, (reads, writes)) in std::iter::once(first).chain(others) {
        let places = match location {
            None => Locations::all(),
            Some("argmem") => Locations::ARGUMENTS,
            Some("inaccessiblemem") => Locations::INACCESSIBLE,
            Some(_) => Locations::OTHER,
        };
        // A name such as `errnomem` speaks of only a part of the rest, so it takes nothing away.
        let kept = if places == Locations::OTHER { effects } else { MemoryEffects::NONE };
        effects.reads.set(places, reads || kept.reads.contains(places));
        effects.writes.set(places, writes || kept.writes.contains(places));
    }
    Ok((rest, effects))
}

pub fn alignment(input: Input) -> Parsed<Align> {
    let (rest, bytes) = number::<u64>(input)?;
    let align = Align::new(bytes).filter(|_| bytes <= 1 << 32).ok_or_else(|| {
        let found = spelling::excerpt(input.text());
        invalid(input.span(), format!("expected a power of two up to 2^32, found `{found}`"))
    })?;
    Ok((rest, align))
}

/// A calling convention other than the default, if there is one.
pub fn convention(input: Input) -> Parsed<Option<Symbol>> {
    let word = input.text();
    let (rest, number) = match word.strip_prefix("cc").map(str::parse::<u32>) {
        _ if word == "ccc" => return Ok((input.advance(), None)),
        _ if word == "coldcc" => return Ok((input.advance(), Some(Symbol::COLDCC))),
        _ if word == "cc" => cut(number).parse(input.advance())?,
        Some(Ok(number)) => (input.advance(), number),
        _ => {
            let named = word_where(keywords::is_convention, "a calling convention");
            return opt(written((named, opt(parenthesized(number::<u32>))))).parse(input);
        }
    };
    let text = match number {
        0 => return Ok((rest, None)),
        112..=123 => format!("riscv_vls_cc({})", 32 << (number - 112)),
        _ => keywords::convention_numbered(number)
            .map_or_else(|| format!("cc{number}"), str::to_owned),
    };
    Ok((rest, Some(input.intern(&text))))
}
