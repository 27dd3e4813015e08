//! `define` and `declare`.

use nom::Parser;
use nom::combinator::{cut, opt};

use super::attributes::{alignment, convention, function_attributes, intern_set, value_attributes};
use super::bodies::body;
use super::constants::typed_constant;
use super::globals::{claim_name, comdat, linkage, unnamed_addr};
use super::input::*;
use super::keywords;
use super::locals::{define, local_name};
use super::metadata::{attachment, intern_attachments, record_kind};
use super::state::State;
use super::types::{checked_function_type, code_address_space, result_type, value_type};
use crate::ir::{Attribute, Attributes, Function, LocalName, Param, Signature, Symbol, Value};
use crate::syntax::assumptions::Assumption;
use crate::syntax::lexer::Kind;

pub fn declaration(start: Input) -> Parsed<()> {
    let (input, attachments) = repeated(attachment).parse(start.advance())?;
    if keywords::is_linkage(input.text()) && !input.text().starts_with("extern") {
        return Err(invalid(input.span(), format!("a declaration cannot be `{}`", input.text())));
    }
    let (input, mut function) = header(input)?;
    function.metadata = intern_attachments(input, attachments);
    function.span = start.span_to(input);
    let mut state = input.state();
    function.body = std::mem::take(&mut state.locals.body);
    let is_repeat = state.module.globals.contains_key(&function.name);
    if !is_repeat && record_kind(&state.module.symbols[function.name]).is_none() {
        state.module.add_function(function);
    }
    Ok((input, ()))
}

/// If the body cannot be read, the function is kept as a declaration.
pub fn definition(start: Input) -> Parsed<()> {
    if start.advance().is("extern_weak") {
        return Err(invalid(start.advance().span(), "a definition cannot be `extern_weak`"));
    }
    let (input, (mut function, attachments)) =
        (header, repeated(attachment)).parse(start.advance())?;
    function.metadata = intern_attachments(input, attachments);
    function.body.params = input.state().locals.body.params.clone();
    let result = token("{").parse(input).and_then(|(input, ())| body(input, &mut function));
    function.unreadable = result.is_err();
    function.span = start.span_to(result.as_ref().map_or(input, |(rest, ())| *rest));
    add_definition(&mut input.state(), function);
    result
}

/// Where a report shows a function twice, the later one gets another name.
pub fn add_definition(state: &mut State, mut function: Function) {
    let module = &mut state.module;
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

fn header(input: Input) -> Parsed<Function> {
    let (result_attributes, name) =
        (|input| value_attributes(input, None), of_kind(Kind::Global, "a name, such as `@f`"));
    let (start, (linkage, convention, result_attributes, result, name)) =
        (written_if_any(linkage), convention, result_attributes, result_type, name).parse(input)?;
    let symbol = claim_name(name)?;
    input.state().locals.reset();
    input.state().locals.result = Some(result.ty);
    let mut attributes = Attributes { result: result_attributes, ..Attributes::default() };
    let (input, variadic) = parameters(start, &mut attributes)?;
    let params = input.state().locals.body.params.values().map(|param| param.ty).collect();
    let ty =
        checked_function_type(start, input, Signature { result: result.ty, params, variadic })?;

    let (input, (unnamed_addr, address_space, mut all, placement)) =
        (opt(written(unnamed_addr)), code_address_space, function_attributes, |input| {
            placement(input, name)
        })
            .parse(input)?;
    let placement = move_alignment(input, &mut all, placement);
    attributes.function = intern_set(input, all);
    let gc_offset = if input.is("gc") { input.span().start } else { input.offset() };
    let constant_after = |word| after(word, typed_constant);
    let (input, (gc, prefix, prologue, personality)) = (
        after("gc", spanned(string)),
        constant_after("prefix"),
        constant_after("prologue"),
        constant_after("personality"),
    )
        .parse(input)?;
    let function = Function {
        address_space,
        attributes,
        linkage,
        convention,
        unnamed_addr,
        placement,
        gc,
        prefix,
        prologue,
        personality,
        name_span: name.span(),
        gc_offset,
        ..Function::new(&input.state().module, symbol, ty)
    };
    Ok((input, function))
}

/// Puts the parameters into the body that is being read, and tells whether `...` ends them.
fn parameters<'a>(input: Input<'a>, attributes: &mut Attributes) -> Parsed<'a, bool> {
    let mut variadic = false;
    let parameter = |input: Input<'a>| {
        if input.is("...") && input.advance().is(")") {
            variadic = true;
            return Ok((input.advance(), ()));
        }
        let (rest, (written, span)) = spanned(value_type).parse(input)?;
        let (rest, set) = value_attributes(rest, written.pointee)?;
        let (rest, name, span) = match rest.kind() {
            Kind::Local => (rest.advance(), local_name(rest, &rest.text()[1..])?, rest.span()),
            _ => (rest, LocalName::Anonymous, span),
        };
        let count = input.state().locals.body.params.len();
        attributes.set_param(count, set);
        let id = input.state().locals.body.params.alloc(Param { ty: written.ty, name, span });
        define(input, name, Value::Param(id), written.ty, span).map(|()| (rest, ()))
    };
    let (rest, _) = list("(", parameter, ")").parse(input)?;
    Ok((rest, variadic))
}

fn placement<'a>(input: Input<'a>, owner: Input<'a>) -> Parsed<'a, Option<Symbol>> {
    let (section, partition) = (after("section", string), after("partition", string));
    let preferred = after("prefalign", cut(parenthesized(alignment)));
    written_if_any((
        section,
        partition,
        opt(|input| comdat(input, owner)),
        after("align", alignment),
        preferred,
    ))
    .parse(input)
}

/// A function's `align` reads like an attribute but is none.
fn move_alignment(
    input: Input,
    all: &mut Vec<Attribute>,
    placement: Option<Symbol>,
) -> Option<Symbol> {
    let symbols = &mut input.state().module.symbols;
    let is_align = |found: &mut Attribute| matches!(found, Attribute::Argument(key, ..) if &symbols[*key] == "align");
    let Some(Attribute::Argument(_, bytes, _)) = all.extract_if(.., is_align).last() else {
        return placement;
    };
    let others = placement.map_or("", |placement| &symbols[placement]);
    let text = format!("{others} align {}", &symbols[bytes]);
    Some(symbols.intern(text.trim_start()))
}
