//! The blocks of a function.

use nom::Parser;
use nom::combinator::{cut, not};
use nom::multi::many0;
use nom::sequence::preceded;

use super::input::*;
use super::instructions::instruction;
use super::locals::{define, local_name, resolve, typed_value};
use super::metadata::{attachment, intern_attachments};
use super::operators::FAST_MATH;
use super::state::Reader;
use super::typing::holds_floats;
use super::{fragments, omissions};
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::{Block, BlockId, Function, Inst, LocalName, Op, Types, Value};
use crate::syntax::Guess;
use crate::syntax::assumptions::Assumption;
use crate::syntax::lexer::Kind;
use crate::syntax::spelling::excerpt;

/// All that follows the opening brace.
pub fn body(reader: &mut Reader, function: &mut Function) -> Done {
    skip_elisions(reader);
    loop {
        block(reader)?;
        skip_elisions(reader);
        while reader.input().is("uselistorder") {
            reader.read(use_list_order)?;
        }
        let input = reader.input();
        if input.kind() == Kind::End || input.is("}") || input.is("define") || input.is("declare") {
            break;
        }
    }
    reader.read(|input| token("}").parse(input))?;
    let signature = reader.input().module().types.signature(function.ty);
    let may_lack_parameters =
        reader.input().is_lenient() && signature.is_some_and(|it| it.variadic);
    function.body = resolve(reader, may_lack_parameters)?;
    let state = &mut reader.state;
    function.personality = function.personality.or(state.locals.personality.get());
    if state.locals.is_partial {
        fragments::complete(state, function);
    }
    if state.locals.is_oddly_numbered {
        state.oddly_numbered.insert(function.name);
    }
    Ok(())
}

fn skip_elisions(reader: &mut Reader) {
    while reader.input().is("...") && reader.input().is_lenient() {
        let (span, state) = (reader.input().span(), &mut reader.state);
        state.locals.is_partial = true;
        state.locals.gaps.push(span.start);
        if !span.is_empty() {
            state.assumptions.record(Assumption::Elision, span);
            state.assumptions.guess(Guess::OmittedLines, span);
        }
        reader.seek(reader.token.end);
    }
}

/// The order of a value's uses means nothing to the engine, and `opt` does not print it either.
fn use_list_order(input: Input) -> Parsed<()> {
    (typed_value, token(","), list("{", number::<u32>, "}")).map(drop).parse(input.advance())
}

fn block(reader: &mut Reader) -> Done {
    let span = reader.input().span();
    let name = reader.read(|at| match at.text().strip_suffix(':') {
        Some(name) if at.kind() == Kind::Label => Ok((at.advance(), local_name(at, name)?)),
        _ => Ok((at, LocalName::Anonymous)),
    })?;
    let block = reader.state.locals.body.blocks.alloc(Block { name, span, insts: Vec::new() });
    reader.state.locals.body.layout.push(block);
    define(reader, name, Value::Block(block), Types::LABEL, span)?;
    loop {
        skip_elisions(reader);
        let (input, is_partial) = (reader.input(), reader.state.locals.is_partial);
        if input.kind() == Kind::Label || input.is("}") {
            return if is_partial { Ok(()) } else { Err(unterminated(input, block)) };
        }
        if statement(reader, block)? {
            return Ok(());
        }
    }
}

fn unterminated(input: Input, block: BlockId) -> Failure {
    let found = excerpt(input.text());
    let message = format!("expected an instruction that ends the block, found `{found}`");
    let start = input.reader.state.locals.body[block].span;
    let error = Diagnostic::error(Code::Syntax, input.span(), message)
        .help("each block ends with `ret`, `br`, `unreachable` or the like");
    fail(if start == input.span() {
        error
    } else {
        error.label(Role::Other, start, "the block begins here")
    })
}

/// An instruction, or `None` for one that cannot be read because a part of it is not there.
#[inline]
fn unless_abridged(input: Input) -> Parsed<Option<Inst>> {
    instruction(input).map(|(rest, inst)| (rest, Some(inst))).or_else(|failure| {
        let rest = input.is_lenient().then(|| omissions::after_abridged(input, &failure));
        let rest = rest.flatten().ok_or(failure)?;
        input.reader.state.notes.take();
        Ok((rest, None))
    })
}

/// Adds an instruction to `block`, and tells whether it ends the block.
fn statement(reader: &mut Reader, block: BlockId) -> Done<bool> {
    let (start, first) = (reader.token, reader.input().span());
    let name = reader.read(|at| match at.kind() {
        Kind::Local => Ok((token("=").parse(at.advance())?.0, local_name(at, &at.text()[1..])?)),
        _ => Ok((at, LocalName::Anonymous)),
    })?;
    let Some(mut inst) = reader.read(unless_abridged)? else {
        let (span, state) = (reader.since(start), &mut reader.state);
        state.assumptions.record(Assumption::Elision, span);
        state.assumptions.guess(Guess::OmittedOperands, span);
        state.locals.is_partial = true;
        state.locals.gaps.push(span.end.saturating_sub(1));
        if name != LocalName::Anonymous {
            let id = fragments::unknown_value(state, name, span);
            state.locals.body[block].insts.push(id);
        }
        return Ok(false);
    };
    if reader.input().is(",") {
        let all = reader.read(|input| {
            many0(preceded((token(","), not(token("..."))), cut(attachment))).parse(input)
        })?;
        inst.metadata = intern_attachments(reader.input(), all);
    }
    inst.span = reader.since(start);
    if reader.input().is(",") && reader.input().is_lenient() {
        let dots = reader.input().advance();
        // All that `, ...` can stand for here is an alignment and metadata.
        let (span, end) = (dots.span(), dots.token.end);
        reader.state.assumptions.record(Assumption::Remarks, span);
        reader.seek(end);
    }
    if inst.flags.intersects(FAST_MATH)
        && !matches!(inst.op, Op::FCmp(_))
        && !holds_floats(&reader.input().module().types, inst.ty)
    {
        return Err(invalid(inst.span, "fast-math flags need a result that is made of floats"));
    }
    let (ty, is_last, body) = (inst.ty, inst.is_terminator(), &mut reader.state.locals.body);
    if body[block].span == first {
        body[block].span = inst.span;
    }
    let id = body.insts.alloc(inst);
    body[block].insts.push(id);
    if ty != Types::VOID {
        define(reader, name, Value::Inst(id), ty, first)?;
    } else if name != LocalName::Anonymous {
        return Err(invalid(first, "this instruction has no result, so it cannot have a name"));
    }
    Ok(is_last)
}
