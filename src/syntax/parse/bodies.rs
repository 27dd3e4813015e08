//! The blocks of a function.

use nom::Parser;
use nom::combinator::cut;
use nom::sequence::preceded;

use super::fragments;
use super::input::*;
use super::instructions::instruction;
use super::locals::{define, local_name, resolve, typed_value};
use super::metadata::{attachment, intern_attachments};
use super::operators::FAST_MATH;
use super::typing::holds_floats;
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::{Block, BlockId, Function, LocalName, Op, Types, Value};
use crate::syntax::assumptions::Assumption;
use crate::syntax::lexer::Kind;
use crate::syntax::spelling::excerpt;

/// All that follows the opening brace.
pub fn body<'a>(mut input: Input<'a>, function: &mut Function) -> Parsed<'a, ()> {
    input = skip_elisions(input);
    loop {
        (input, ()) = block(input)?;
        input = skip_elisions(input);
        while input.is("uselistorder") {
            (input, ()) = use_list_order(input)?;
        }
        if input.is("}") {
            break;
        }
        if input.kind() == Kind::End || input.is("define") || input.is("declare") {
            return token("}").parse(input);
        }
    }
    function.body = resolve(input)?;
    let state = &mut *input.state();
    if state.locals.is_partial {
        fragments::complete(state, function);
    }
    function.personality = function.personality.or(state.locals.personality);
    if state.locals.is_oddly_numbered {
        state.oddly_numbered.insert(function.name);
    }
    Ok((input.advance(), ()))
}

fn skip_elisions(mut input: Input) -> Input {
    while input.is("...") && input.is_lenient() {
        let mut state = input.state();
        state.locals.is_partial = true;
        state.locals.gaps.push(input.span().start);
        if !input.span().is_empty() {
            state.assumptions.record(Assumption::Elision, input.span());
        }
        input = input.advance();
    }
    input
}

/// The order of a value's uses means nothing to the engine, and `opt` does not print it either.
fn use_list_order(input: Input) -> Parsed<()> {
    (typed_value, token(","), list("{", number::<u32>, "}")).map(drop).parse(input.advance())
}

fn block(start: Input) -> Parsed<()> {
    let (mut input, name) = match start.text().strip_suffix(':') {
        Some(name) if start.kind() == Kind::Label => (start.advance(), local_name(start, name)?),
        _ => (start, LocalName::Anonymous),
    };
    let span = start.span();
    let block = input.state().locals.body.blocks.alloc(Block { name, span, insts: Vec::new() });
    input.state().locals.body.layout.push(block);
    define(input, name, Value::Block(block), Types::LABEL, span)?;
    loop {
        input = skip_elisions(input);
        if input.kind() == Kind::Label || input.is("}") {
            let is_partial = input.state().locals.is_partial;
            return if is_partial { Ok((input, ())) } else { Err(unterminated(input, block)) };
        }
        let (rest, is_last) = statement(input, block)?;
        input = rest;
        if is_last {
            return Ok((input, ()));
        }
    }
}

fn unterminated(input: Input, block: BlockId) -> Failure {
    let found = excerpt(input.text());
    let message = format!("expected an instruction that ends the block, found `{found}`");
    let start = input.state().locals.body[block].span;
    let error = Diagnostic::error(Code::Syntax, input.span(), message)
        .help("each block ends with `ret`, `br`, `unreachable` or the like");
    fail(if start == input.span() {
        error
    } else {
        error.label(Role::Other, start, "the block begins here")
    })
}

/// Adds an instruction to `block`, and tells whether it ends the block.
fn statement(start: Input, block: BlockId) -> Parsed<bool> {
    let (input, name) = match start.kind() {
        Kind::Local => {
            (token("=").parse(start.advance())?.0, local_name(start, &start.text()[1..])?)
        }
        _ => (start, LocalName::Anonymous),
    };
    if input.is("...") && input.is_lenient() {
        fragments::elided_definition(input, block, name, start.span_to(input.advance()));
        return Ok((input, false));
    }
    let (mut rest, mut inst) = instruction(input)?;
    if rest.is(",") {
        let (after, all) = repeated(preceded(token(","), cut(attachment))).parse(rest)?;
        inst.metadata = intern_attachments(input, all);
        rest = after;
    }
    inst.span = start.span_to(rest);
    if inst.flags.intersects(FAST_MATH)
        && !matches!(inst.op, Op::FCmp(_))
        && !holds_floats(&input.state().module.types, inst.ty)
    {
        return Err(invalid(inst.span, "fast-math flags need a result that is made of floats"));
    }
    let (ty, is_last) = (inst.ty, inst.is_terminator());
    let id = {
        let body = &mut input.state().locals.body;
        if body[block].span == start.span() {
            body[block].span = inst.span;
        }
        let id = body.insts.alloc(inst);
        body[block].insts.push(id);
        id
    };
    if ty != Types::VOID {
        define(input, name, Value::Inst(id), ty, start.span())?;
    } else if name != LocalName::Anonymous {
        return Err(invalid(
            start.span(),
            "this instruction has no result, so it cannot have a name",
        ));
    }
    Ok((rest, is_last))
}
