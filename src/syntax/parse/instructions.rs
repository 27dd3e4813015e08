//! Instructions, from the opcode on. Calls and those that touch memory have files of their own.

use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cond, cut, value as giving};
use nom::multi::{many0, separated_list1};
use nom::sequence::{delimited, preceded};
use smallvec::{SmallVec, smallvec};

use super::constants::{type_of, typed_constant};
use super::input::*;
use super::locals::{block, label, next_value, typed_value, value};
use super::operators::{FAST_MATH, flags, operator};
use super::types::{result_type, ty};
use super::typing::{self, Typed, shape};
use super::{calls, memory, metadata};
use crate::ir::{Flags, IndexSet, Inst, Op, Operand, Type, TypeId, Types};
use crate::syntax::lexer::Kind;
use crate::syntax::old_forms::OldForm;

pub type TypedOperands = SmallVec<[Typed; 4]>;

pub fn instruction(input: Input) -> Parsed<Inst> {
    let rule = match input.text() {
        "call" | "invoke" | "callbr" | "tail" | "musttail" | "notail" => return calls::call(input),
        "getelementptr" => return memory::address(input),
        "extractvalue" | "insertvalue" => return aggregate_access(input),
        "load" => memory::load,
        "store" => memory::store,
        "alloca" => memory::alloca,
        "fence" => memory::fence,
        "cmpxchg" => memory::compare_exchange,
        "atomicrmw" => memory::read_modify_write,
        "br" => branch,
        "ret" => ret,
        "phi" => phi,
        "switch" => switch,
        "indirectbr" => indirect_branch,
        "resume" => resume,
        "unreachable" => return Ok((input.advance(), effect(Op::Unreachable, [] as [Operand; 0]))),
        "va_arg" => va_arg,
        "landingpad" => landing_pad,
        "catchswitch" => catch_switch,
        "catchret" => catch_return,
        "cleanupret" => cleanup_return,
        "catchpad" => return funclet_pad(input.advance(), Op::CatchPad),
        "cleanuppad" => return funclet_pad(input.advance(), Op::CleanupPad),
        _ if input.kind() == Kind::Record => return metadata::debug_record(input),
        _ => return operation(input),
    };
    rule(input.advance())
}

/// An instruction without a result.
pub fn effect(op: Op, operands: impl IntoIterator<Item: Into<Operand>>) -> Inst {
    Inst::new(op, Types::VOID, operands)
}

/// A comma that leads on to another operand, rather than to attached metadata.
pub fn comma(input: Input) -> Parsed<()> {
    let rest = input.is(",").then(|| input.advance()).filter(|it| it.kind() != Kind::MetadataName);
    rest.map(|rest| (rest, ())).ok_or_else(|| input.expected("another operand"))
}

/// The instruction between `input` and `rest`, whose type follows from its operands.
pub fn typed_inst<'a>(
    (input, rest): (Input<'a>, Input<'a>),
    (op, flags): (Op, Flags),
    operands: TypedOperands,
    target: Option<TypeId>,
) -> Parsed<'a, Inst> {
    let ty = typing::result_type(input, rest, &op, &operands, target)?;
    Ok((rest, Inst { flags, ..Inst::new(op, ty, operands) }))
}

fn operation(start: Input) -> Parsed<Inst> {
    let (input, ((op, flags), first)) = (operator, typed_value).parse(start)?;
    let mut operands = smallvec![first];
    let add = |operand| TypedOperands::push(&mut operands, operand);
    let alike = |input| value(input, first.ty);
    let (rest, ()) = match op {
        Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) => {
            preceded(token(","), alike).map(add).parse(input)?
        }
        Op::Cast(_) | Op::FNeg | Op::Freeze => (input, ()),
        Op::ExtractElement => next_value.map(add).parse(input)?,
        _ => (next_value, next_value).map(|(a, b)| operands.extend([a, b])).parse(input)?,
    };
    let (rest, target) = cond(matches!(op, Op::Cast(_)), preceded(token("to"), ty)).parse(rest)?;
    typed_inst((start, rest), (op, flags), operands, target)
}

fn aggregate_access(start: Input) -> Parsed<Inst> {
    let is_insertion = start.is("insertvalue");
    let path = preceded(token(","), separated_list1(comma, cut(number)));
    let (input, (aggregate, member, path)) =
        (typed_value, cond(is_insertion, next_value), path).parse(start.advance())?;
    let operands = [aggregate].into_iter().chain(member).collect();
    let op = if is_insertion { Op::InsertValue } else { Op::ExtractValue }(Arc::new(path));
    typed_inst((start, input), (op, Flags::empty()), operands, None)
}

fn phi(input: Input) -> Parsed<Inst> {
    let (input, (flags, ty)) = (flags(FAST_MATH), ty).parse(input)?;
    let pair = (|input| value(input, ty), preceded(token(","), block));
    let edge = delimited(token("["), pair, token("]")).map(<[Typed; 2]>::from);
    let (input, edges) = cond(input.is("["), separated_list1(comma, cut(edge))).parse(input)?;
    let operands = edges.iter().flatten().flatten().copied();
    Ok((input, Inst { flags, ..Inst::new(Op::Phi, ty, operands) }))
}

fn ret(input: Input) -> Parsed<Inst> {
    let (rest, found) = result_type(input)?;
    let (rest, result) = cond(found.ty != Types::VOID, |at| value(at, found.ty)).parse(rest)?;
    let promised = *input.reader.state.locals.result.get_or_init(|| found.ty);
    if promised != found.ty {
        let (promised, found) = (input.show(promised), input.show(found.ty));
        let message = format!("the function returns `{promised}`, but this returns `{found}`");
        return Err(invalid(input.span_to(rest), message));
    }
    Ok((rest, effect(Op::Ret, result)))
}

fn branch(input: Input) -> Parsed<Inst> {
    if input.is("label") {
        return label.map(|target| effect(Op::Br, [target])).parse(input);
    }
    let target = || preceded(token(","), label);
    let (rest, operands) = (typed_value, target(), target()).parse(input)?;
    operands.0.require_type(input, Types::I1)?;
    Ok((rest, effect(Op::Br, <[Typed; 3]>::from(operands))))
}

fn switch(input: Input) -> Parsed<Inst> {
    let target = || preceded(token(","), label);
    let (mut input, (subject, default, ())) = (typed_value, target(), token("[")).parse(input)?;
    subject.require(input, shape(input, subject.ty).is_scalar_int(), "an integer")?;
    let (mut operands, mut seen) = (vec![subject, default], IndexSet::default());
    while !input.is("]") {
        let (rest, (case, target)) = (typed_value, target()).parse(input)?;
        case.require_type(input, subject.ty)?;
        if !case.operand.value.constant().is_some_and(|constant| seen.insert(constant)) {
            return Err(invalid(case.operand.span, "each case needs a constant of its own"));
        }
        operands.extend([case, target]);
        input = rest;
    }
    Ok((input.advance(), effect(Op::Switch, operands)))
}

fn indirect_branch(input: Input) -> Parsed<Inst> {
    (memory::pointer, token(","), list("[", label, "]"))
        .map(|(address, (), targets)| effect(Op::IndirectBr, [address].into_iter().chain(targets)))
        .parse(input)
}

fn resume(input: Input) -> Parsed<Inst> {
    typed_value.map(|exception| effect(Op::Resume, [exception])).parse(input)
}

fn va_arg(input: Input) -> Parsed<Inst> {
    (typed_value, token(","), ty)
        .map(|(list, (), ty)| Inst::new(Op::VaArg, ty, [list]))
        .parse(input)
}

fn landing_pad(input: Input) -> Parsed<Inst> {
    let (input, (ty, personality)) =
        (ty, after("personality", spanned(typed_constant))).parse(input)?;
    if let Some((personality, span)) = personality {
        input.upgrade(OldForm::PadPersonality, span)?;
        input.reader.state.locals.personality.set(Some(personality));
    }

    (present("cleanup"), many0(clause))
        .map(|(cleanup, clauses)| Inst::new(Op::LandingPad { cleanup }, ty, clauses))
        .parse(input)
}

/// The type of its operand is all that tells a filter from a catch.
fn clause(input: Input) -> Parsed<Typed> {
    let (rest, (id, span)) =
        preceded(alt((token("catch"), token("filter"))), cut(spanned(typed_constant)))
            .parse(input)?;
    let found = Typed::constant(type_of(input, id), id, span);
    let is_array = matches!(input.module().types[found.ty], Type::Array { .. });
    let wanted = if is_array { "a pointer" } else { "an array" };
    found.require(input, is_array == input.is("filter"), wanted).map(|()| (rest, found))
}

fn pad_after<'a>(word: &'static str) -> impl Rule<'a, Typed> {
    preceded(token(word), |input| value(input, Types::TOKEN))
}

/// `unwind to caller`, or `unwind label %block`.
fn unwind_target(input: Input) -> Parsed<Option<Typed>> {
    let to_caller = giving(None, (token("to"), cut(token("caller"))));
    preceded(token("unwind"), alt((to_caller, label.map(Some)))).parse(input)
}

fn catch_switch(input: Input) -> Parsed<Inst> {
    let (rest, (parent, handlers, unwind)) =
        (pad_after("within"), list("[", label, "]"), unwind_target).parse(input)?;
    let op = Op::CatchSwitch { unwinds_to_block: unwind.is_some() };
    Ok((rest, Inst::new(op, Types::TOKEN, [parent].into_iter().chain(handlers).chain(unwind))))
}

fn catch_return(input: Input) -> Parsed<Inst> {
    (pad_after("from"), preceded(token("to"), label))
        .map(|(pad, target)| effect(Op::CatchRet, [pad, target]))
        .parse(input)
}

fn cleanup_return(input: Input) -> Parsed<Inst> {
    (pad_after("from"), unwind_target)
        .map(|(pad, unwind)| effect(Op::CleanupRet, [pad].into_iter().chain(unwind)))
        .parse(input)
}

fn funclet_pad(input: Input, op: Op) -> Parsed<Inst> {
    let (rest, (parent, arguments)) =
        (pad_after("within"), list("[", calls::any_value, "]")).parse(input)?;
    Ok((rest, Inst::new(op, Types::TOKEN, [parent].into_iter().chain(arguments))))
}
