//! `define` and `declare`.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::many0;

use super::attributes::{alignment, convention, function_attributes, intern_set, value_attributes};
use super::bodies::body;
use super::constants::typed_constant;
use super::globals::{claim_name, comdat, linkage, unnamed_addr};
use super::input::*;
use super::keywords;
use super::locals::{define, local_name};
use super::metadata::{attachment, intern_attachments, record_kind};
use super::state::{Reader, State};
use super::types::{checked_function_type, code_address_space, result_type, value_type};
use crate::ir::{
    AttachmentsId, Attribute, AttributeSetId, Attributes, Function, LocalName, Param, Signature,
    Symbol, TypeId, Value,
};
use crate::syntax::Guess;
use crate::syntax::assumptions::Assumption;
use crate::syntax::lexer::Kind;

pub fn declaration(reader: &mut Reader) -> Done {
    let start = reader.token;
    let metadata = reader.read(|input| attachments(input.advance()))?;
    let input = reader.input();
    if keywords::is_linkage(input.text()) && !input.text().starts_with("extern") {
        return Err(invalid(input.span(), format!("a declaration cannot be `{}`", input.text())));
    }
    let (function, span) = (header(reader)?, reader.since(start));
    let State { module, locals, .. } = &mut reader.state;
    let is_repeat = module.globals.contains_key(&function.name);
    if !is_repeat && record_kind(&module.symbols[function.name]).is_none() {
        let body = std::mem::take(&mut locals.body);
        module.add_function(Function { metadata, span, body, ..function });
    }
    Ok(())
}

/// If the body cannot be read, the function is kept as a declaration.
pub fn definition(reader: &mut Reader) -> Done {
    let start = reader.token;
    reader.seek(start.end);
    skip_omitted_words(reader);
    if reader.input().is("extern_weak") {
        return Err(invalid(reader.input().span(), "a definition cannot be `extern_weak`"));
    }
    let mut function = header(reader)?;
    (function.metadata, function.span) = (reader.read(attachments)?, reader.since(start));
    skip_omitted_words(reader);
    function.body.params = reader.state.locals.body.params.clone();
    let result =
        reader.read(|input| token("{").parse(input)).and_then(|()| match reader.state.bodies {
            Some(_) => super::apart::skip_body(reader, function.name),
            None => body(reader, &mut function),
        });
    match result {
        Ok(()) => function.span = reader.since(start),
        Err(_) => function.unreadable = true,
    }
    add_definition(&mut reader.state, function);
    result
}

/// `...` in a header, which may have held a `gc` or a mark of a leaf.
fn skip_omitted_words(reader: &mut Reader) {
    let span = reader.input().span();
    if reader.input().is("...") && reader.input().is_lenient() && !span.is_empty() {
        reader.state.assumptions.record(Assumption::Elision, span);
        reader.state.assumptions.guess(Guess::MissingAttributes, span);
        reader.seek(reader.token.end);
    }
}

fn attachments(input: Input) -> Parsed<AttachmentsId> {
    many0(attachment).map(|all| intern_attachments(input, all)).parse(input)
}

/// Where a report shows a function twice, the later one gets another name.
pub fn add_definition(state: &mut State, mut function: Function) {
    let module = &mut state.module;
    module.settle();
    if let Some(id) = module.function_named(function.name)
        && !module.functions[id].is_defined()
        && !module.functions[id].unreadable
    {
        module.functions[id] = function;
        return;
    }
    let written = function.name;
    while module.globals.contains_key(&function.name) {
        let copies = state.copies.entry(written).or_insert(1);
        *copies += 1;
        function.name = module.symbols.suffixed(written, &format!(".{copies}"));
    }
    if function.name != written && !function.name_span.is_empty() {
        state.assumptions.record(Assumption::Renamed, function.name_span);
    }
    module.add_function(function);
}

/// Leaves the parameters in the body that is being read.
fn header(reader: &mut Reader) -> Done<Function> {
    let (linkage, convention, set, result, name) = reader.read(|input| {
        let name = of_kind(Kind::Global, "a name, such as `@f`").map(|name| name.last_end);
        let attributes = |input| value_attributes(input, None);
        (written_if_any(linkage), convention, attributes, result_type, name).parse(input)
    })?;
    let symbol = claim_name(reader, name)?;
    reader.state.locals.reset();
    reader.state.locals.result = result.ty.into();
    let mut attributes = Attributes { result: set, ..Attributes::default() };
    let (params, ty) = reader.read(|input| parameters(input, result.ty))?;
    for (index, (param @ Param { ty, name, span }, set)) in params.into_iter().enumerate() {
        attributes.set_param(index, set);
        let id = reader.state.locals.body.params.alloc(param);
        define(reader, name, Value::Param(id), ty, span)?;
    }
    let plain = Function::new(&reader.state.module, symbol, ty);
    let function = Function { attributes, linkage, convention, ..plain };
    reader.read(|input| properties(input, input.at(name), function))
}

/// All of a header that follows the parameters.
fn properties<'a>(input: Input<'a>, name: Input<'a>, mut it: Function) -> Parsed<'a, Function> {
    let placement = |input| placement(input, name);
    let (input, (unnamed_addr, address_space, mut all, placement)) =
        (opt(written(unnamed_addr)), code_address_space, function_attributes, placement)
            .parse(input)?;
    it.placement = move_alignment(input, &mut all, placement);
    it.attributes.function = intern_set(input, all);
    it.gc_offset = if input.is("gc") { input.span().start } else { input.read_so_far() };
    it.name_span = name.span();
    let constant_after = |word| after(word, typed_constant);
    let (input, gc) = after("gc", spanned(string)).parse(input)?;
    let (input, (prefix, prologue, personality)) =
        (constant_after("prefix"), constant_after("prologue"), constant_after("personality"))
            .parse(input)?;
    Ok((input, Function { address_space, unnamed_addr, gc, prefix, prologue, personality, ..it }))
}

/// The parameters, and the type of the function that has them.
fn parameters(input: Input, result: TypeId) -> Parsed<(Vec<(Param, AttributeSetId)>, TypeId)> {
    let (rest, all) = list("(", parameter, ")").parse(input)?;
    let variadic = all.last().is_some_and(Option::is_none);
    let params = all.iter().flatten().map(|(param, _)| param.ty).collect();
    let ty = checked_function_type(input, rest, Signature { result, params, variadic })?;
    Ok((rest, (all.into_iter().flatten().collect(), ty)))
}

/// `None` for the `...` that ends them.
fn parameter(input: Input) -> Parsed<Option<(Param, AttributeSetId)>> {
    if input.is("...") && input.advance().is(")") {
        return Ok((input.advance(), None));
    }
    let (rest, (written, span)) = spanned(value_type).parse(input)?;
    let (rest, set) = value_attributes(rest, written.pointee)?;
    let (rest, name, span) = match rest.kind() {
        Kind::Local => (rest.advance(), local_name(rest, &rest.text()[1..])?, rest.span()),
        _ => (rest, LocalName::Anonymous, span),
    };
    Ok((rest, Some((Param { ty: written.ty, name, span }, set))))
}

fn placement<'a>(input: Input<'a>, owner: Input<'a>) -> Parsed<'a, Option<Symbol>> {
    let (section, partition) = (after("section", string), after("partition", string));
    let (comdat, align) = (opt(|input| comdat(input, owner)), after("align", alignment));
    let preferred = after("prefalign", parenthesized(alignment));
    written_if_any((section, partition, comdat, align, preferred)).parse(input)
}

/// A function's `align` reads like an attribute but is none.
fn move_alignment(
    input: Input,
    all: &mut Vec<Attribute>,
    placement: Option<Symbol>,
) -> Option<Symbol> {
    let symbols = &input.module().symbols;
    let is_align = |found: &mut Attribute| matches!(found, Attribute::Argument(key, ..) if &symbols[*key] == "align");
    let Some(Attribute::Argument(_, bytes, _)) = all.extract_if(.., is_align).last() else {
        return placement;
    };
    let others = placement.map_or("", |placement| &symbols[placement]);
    let text = format!("{others} align {}", &symbols[bytes]);
    Some(symbols.intern(text.trim_start()))
}
