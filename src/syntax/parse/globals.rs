//! Variables, aliases, ifuncs and comdats.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cond, consumed, cut, opt};
use nom::multi::many0;
use nom::sequence::preceded;

use super::attributes::{alignment, function_attributes, intern_set};
use super::constants::{constant, type_of, typed_constant};
use super::expressions::{expression, starts_expression};
use super::input::*;
use super::keywords;
use super::metadata::{attachment, intern_attachments};
use super::state::{Note, Reader, State};
use super::types::{address_space, ty, value_type};
use crate::ir::{ConstId, Global, Module, Symbol, TypeId, Variable, VariableKind};
use crate::syntax::lexer::Kind;
use crate::syntax::old_forms::OldForm;

/// Gives whether the linkage is one that leaves the definition to another module.
pub fn linkage(input: Input) -> Parsed<bool> {
    let word = |accepts: fn(&str) -> bool| opt(word_where(accepts, "a linkage"));
    let (rest, (linkage, _, visibility, _)) = (
        word(keywords::is_linkage),
        word(keywords::is_preemption),
        word(keywords::is_visibility),
        word(keywords::is_storage_class),
    )
        .parse(input)?;
    if matches!((linkage, visibility), (Some("private" | "internal"), Some("hidden" | "protected")))
    {
        return Err(invalid(input.span_to(rest), "what is local to a module has no visibility"));
    }
    Ok((rest, matches!(linkage, Some("external" | "extern_weak"))))
}

pub fn unnamed_addr<'a>(input: Input<'a>) -> Parsed<'a, &'a str> {
    word_where(keywords::is_unnamed_addr, "`unnamed_addr`").parse(input)
}

/// `comdat($name)`, or `comdat` for the one that is named like its `owner`.
pub fn comdat<'a>(input: Input<'a>, owner: Input<'a>) -> Parsed<'a, ()> {
    let name =
        preceded(token("("), cut((of_kind(Kind::Comdat, "a name, such as `$c`"), token(")"))));
    let (rest, name) = preceded(token("comdat"), opt(name)).parse(input)?;
    let name = name.map_or(owner, |(name, ())| name);
    input.note(Note::Comdat(name.name()), name.span());
    Ok((rest, ()))
}

/// `$name = comdat any`
pub fn comdat_definition(reader: &mut Reader) -> Done {
    let (start, name, span) = (reader.last_end, reader.input().name(), reader.input().span());
    let line = reader.read(|input| {
        let kind = word_where(keywords::is_comdat_kind, "a kind of comdat, such as `any`");
        written((of_kind(Kind::Comdat, "a comdat"), token("="), token("comdat"), kind)).parse(input)
    })?;
    let earlier = reader.state.comdats.insert(name, span);
    reader.state.module.preamble.extend(earlier.is_none().then_some(line));
    reader.input().at(start).allow_repeat(earlier)
}

/// The name of the global that is defined at `offset`, unless another in its piece has it.
pub fn claim_name(reader: &mut Reader, offset: u32) -> Done<Symbol> {
    let input = reader.input().at(offset);
    let (name, span, is_unnamed) = (input.name(), input.span(), input.is("@\"\""));
    let State { module, repeats, next_global, .. } = &mut reader.state;
    let earlier = match module.globals.get(&name) {
        _ if is_unnamed => return Ok(free_number(module, next_global)),
        None => return Ok(name),
        Some(Global::Function(id)) => module.functions[*id].name_span,
        Some(Global::Variable(id)) => module.variables[*id].span,
    };
    let earlier = repeats.insert(name, span).unwrap_or(earlier);
    reader.input().at(offset).allow_repeat(Some(earlier)).map(|()| name)
}

/// The first number from `next` on that no global has.
fn free_number(module: &Module, next: &mut u32) -> Symbol {
    loop {
        let name = module.symbols.intern(&next.to_string());
        *next += 1;
        if !module.globals.contains_key(&name) {
            return name;
        }
    }
}

pub fn variable(reader: &mut Reader) -> Done {
    let start = reader.last_end;
    let variable = reader.read(definition)?;
    let name = claim_name(reader, start)?;
    let Module { globals, variables, .. } = &mut reader.state.module;
    let add = || Global::Variable(variables.alloc(Variable { name, ..variable }));
    globals.entry(name).or_insert_with(add);
    Ok(())
}

fn definition(start: Input) -> Parsed<Variable> {
    let thread_local = after("thread_local", opt(balanced("(", ")")));
    let external = present("externally_initialized");
    let head = consumed((linkage, thread_local, opt(unnamed_addr), address_space, external));
    let (input, (head, (is_external, _, _, space, _))) =
        preceded(token("="), head).parse(start.advance())?;
    let (input, kind) =
        parsed(Kind::Word, "`global`, `constant`, `alias` or `ifunc`").parse(input)?;
    let (input, (value_type, value), address_space) = match kind {
        VariableKind::Global | VariableKind::Constant => {
            let (input, ty) = ty(input)?;
            let (input, value) = cond(!is_external, |input| constant(input, ty)).parse(input)?;
            (input, (ty, value), space.unwrap_or(0))
        }
        VariableKind::Alias | VariableKind::IFunc => {
            let (rest, (ty, target)) = aliasee(input)?;
            let pointer = type_of(input, target);
            let space = input.module().types.address_space(pointer);
            let space = space.ok_or_else(|| invalid(input.span_to(rest), "expected a pointer"))?;
            (rest, (ty, Some(target)), space)
        }
    };
    let (mut placement, mut attachments) = (String::new(), Vec::new());
    let property = alt((
        attachment.map(|found| attachments.push(found)),
        written(|input| property(input, start))
            .map(|text| placement.extend([", ", &input.module().symbols[text]])),
    ));
    let (input, (_, attributes)) =
        (many0(preceded(token(","), cut(property))), function_attributes).parse(input)?;
    let variable = Variable {
        name: start.name(),
        kind,
        qualifiers: (head.kind() != Kind::End).then(|| head.intern_all()),
        address_space,
        value_type,
        value,
        placement: (!placement.is_empty()).then(|| input.intern(&placement)),
        metadata: intern_attachments(input, attachments),
        attributes: intern_set(input, attributes),
        span: start.span_to(input),
    };
    Ok((input, variable))
}

fn aliasee(input: Input) -> Parsed<(TypeId, ConstId)> {
    let (rest, written) = value_type(input)?;
    let (rest, ty) = match written.pointee {
        Some(pointee) if !rest.is(",") => {
            input.upgrade(OldForm::Alias, input.span_to(rest))?;
            (input, pointee)
        }
        _ => (token(",").parse(rest)?.0, written.ty),
    };
    let target = if starts_expression(rest.text()) {
        nested(rest, expression)
    } else {
        typed_constant(rest)
    };
    target.map(|(rest, target)| (rest, (ty, target)))
}

fn property<'a>(input: Input<'a>, owner: Input<'a>) -> Parsed<'a, ()> {
    match input.text() {
        "section" | "partition" | "code_model" => string.map(drop).parse(input.advance()),
        "align" => alignment.map(drop).parse(input.advance()),
        "comdat" => comdat(input, owner),
        word if keywords::is_sanitizer_option(word) => Ok((input.advance(), ())),
        _ => Err(input.expected("a property, such as `align 8`")),
    }
}
