//! Attributes and calling conventions.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::sequence::preceded;

use super::input::*;
use super::keywords;
use super::types::result_type;
use crate::ir::{Align, Attribute, AttributeSet, AttributeSetId, Symbol, TypeId};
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

pub fn function_attributes(input: Input) -> Parsed<Vec<Attribute>> {
    attributes(input, Place::Function)
}

pub fn intern_set(input: Input, all: Vec<Attribute>) -> AttributeSetId {
    if all.is_empty() { AttributeSet::EMPTY } else { canonical(&mut input.state().module, all) }
}

/// `attributes #0 = { … }`
pub fn group(input: Input) -> Parsed<()> {
    let name = of_kind(Kind::Group, "a group such as `#0`");
    let (input, (name, (), ())) = (name, token("="), token("{")).parse(input.advance())?;
    let (input, all) = attributes(input, Place::Group)?;
    if !input.is("}") {
        return Err(input.expected("an attribute or `}`"));
    }
    let symbol = input.intern(name.text());
    let mut state = input.state();
    let definitions = state.groups.entry(symbol).or_default();
    match definitions.last_mut() {
        Some((span, earlier)) if !input.context.text.are_apart(*span, name.span()) => {
            *earlier = all
        }
        _ => definitions.push((name.span(), all)),
    }
    Ok((input.advance(), ()))
}

fn attributes(input: Input, place: Place) -> Parsed<Vec<Attribute>> {
    let (rest, mut all) = repeated(|input| attribute(input, place)).parse(input)?;
    if matches!(place, Place::Function | Place::Group) {
        upgrade_memory_flags(&mut input.state().module.symbols, &mut all);
    }
    Ok((rest, all))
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
            let value = value.filter(|&value| !input.state().module.symbols[value].is_empty());
            Ok((rest, Attribute::String(key, value)))
        }
        Kind::Group if place == Place::Function => {
            let name = input.intern(word);
            input.state().mentions.groups.entry(name).or_insert(input.span());
            Ok((input.advance(), Attribute::Flag(name)))
        }
        Kind::Word if word == "nocapture" && is_flag(word) => Ok((
            input.advance(),
            Attribute::Argument(input.intern("captures"), input.intern("none")),
        )),
        Kind::Word if is_flag(word) && !(word == "uwtable" && input.advance().is("(")) => {
            Ok((input.advance(), Attribute::Flag(input.intern(word))))
        }
        Kind::Word if keywords::takes_type(word) => typed(input, place),
        Kind::Word if keywords::takes_argument(word) || is_flag(word) => {
            let (rest, argument) =
                cut(|rest| argument(rest, word, place)).parse(input.advance())?;
            Ok((rest, Attribute::Argument(input.intern(word), argument)))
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

/// What follows `key`, without its parentheses.
fn argument<'a>(input: Input<'a>, key: &str, place: Place) -> Parsed<'a, Symbol> {
    match key {
        "align" | "alignstack" if place == Place::Group => {
            preceded(token("="), written(alignment)).parse(input)
        }
        "align" => alt((parenthesized(written(alignment)), written(alignment))).parse(input),
        "alignstack" => parenthesized(written(alignment)).parse(input),
        "dereferenceable" | "dereferenceable_or_null" => {
            parenthesized(written(number::<u64>)).parse(input)
        }
        "memory" => parenthesized(written(memory_effects)).parse(input),
        _ => {
            let (rest, whole) = written(balanced("(", ")")).parse(input)?;
            let symbols = &mut input.state().module.symbols;
            let inside = symbols[whole][1..symbols[whole].len() - 1].trim().to_owned();
            Ok((rest, symbols.intern(&inside)))
        }
    }
}

fn memory_effects(input: Input) -> Parsed<()> {
    let effect = || {
        let is_access = |word: &str| matches!(word, "none" | "read" | "write" | "readwrite");
        let access = word_where(is_access, "`none`, `read`, `write` or `readwrite`");
        let is_location = |word: &str| word.contains("mem");
        let spaced = (word_where(is_location, "a kind of memory"), token(":")).map(drop);
        (opt(alt((of_kind(Kind::Label, "a kind of memory").map(drop), spaced))), access).map(drop)
    };
    (effect(), repeated(preceded(token(","), cut(effect())))).map(drop).parse(input)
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
        8 => "fastcc".to_owned(),
        9 => "coldcc".to_owned(),
        _ => format!("cc{number}"),
    };
    Ok((rest, Some(input.intern(&text))))
}
