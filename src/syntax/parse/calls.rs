//! `call`, `invoke` and `callbr`.

use std::sync::Arc;

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::attributes::{convention, function_attributes, intern_set, value_attributes};
use super::constants;
use super::input::*;
use super::instructions::TypedOperands;
use super::locals::{label, missing_label, typed_value, value};
use super::metadata::{debug_call, metadata, record_kind, with_locals};
use super::operators::{FAST_MATH, flags};
use super::state::Note;
use super::types::{
    WrittenType, checked_function_type, code_address_space, result_type, value_type,
};
use super::typing::Typed;
use crate::ir::{
    AttributeSetId, Attributes, Bundle, Call, CallKind, Constant, ConstantKind, Flags, Inst,
    Intrinsic, Metadata, Op, Operands, Signature, Symbol, Tail, Type, TypeId, Types,
};
use crate::source::Span;
use crate::syntax::lexer::Kind;
use crate::syntax::old_forms::OldForm;
use crate::wording::count;

/// All of a call that stands before its arguments.
#[derive(Clone, Copy)]
pub struct Head {
    kind: CallKind,
    tail: Option<Tail>,
    flags: Flags,
    convention: Option<Symbol>,
    result: AttributeSetId,
    written: (WrittenType, Span),
    callee: Typed,
    dots: Dots,
}

pub fn call(opcode: Input) -> Parsed<Inst> {
    let heads = &opcode.reader.state.locals.call_heads;
    if let Some((rest, mut head)) = heads.find(opcode) {
        let len = head.callee.operand.span.end - head.callee.operand.span.start;
        head.callee.operand.span = opcode.reader.text.span(rest.last_end - len, rest.last_end);
        return after_head(opcode, rest, head);
    }
    let (input, tail) = opt(parsed(Kind::Word, "`tail`")).parse(opcode)?;
    let (input, kind) = match tail {
        Some(_) => token("call").map(|()| CallKind::Call).parse(input)?,
        None => parsed(Kind::Word, "`call`").parse(input)?,
    };
    let result = |input| value_attributes(input, None);
    let (input, (flags, convention, result, space, written)) =
        (flags(FAST_MATH), convention, result, code_address_space, spanned(result_type))
            .parse(input)?;
    if input.kind() == Kind::Global && record_kind(&input.text()[1..]).is_some() {
        return debug_call(input);
    }
    let pointer = if space == 0 { Types::PTR } else { input.intern_type(Type::Ptr(space)) };
    let dots = match tail {
        Some(Tail::MustTail) => Dots::Forward,
        _ if input.is_lenient() && !input.text().starts_with("@llvm.") => Dots::Omit,
        _ => Dots::Refused,
    };
    let (rest, callee) = value(input, pointer)?;
    let head = Head { kind, tail, flags, convention, result, written, callee, dots };
    // Only a typed pointer can be an old form, whose message needs the type's own place.
    if input.kind() == Kind::Global && written.0.pointee.is_none() {
        heads.keep(opcode, rest, head);
    }
    after_head(opcode, rest, head)
}

fn after_head<'a>(opcode: Input<'a>, start: Input<'a>, head: Head) -> Parsed<'a, Inst> {
    let Head { kind, tail, flags, convention, result, written, callee, dots } = head;
    let mut attributes = Attributes { result, ..Attributes::default() };
    let (input, arguments) = arguments(start, &mut attributes, dots)?;
    let function_type = function_type((start, input), written, callee, &arguments)?;
    let args_end = input.read_so_far();

    let (input, function) = function_attributes(input)?;
    attributes.function = intern_set(input, function);
    let mut operands: Operands = arguments.iter().map(|argument| argument.operand).collect();
    let (input, bundles) = bundles(input, &mut operands)?;
    let (input, targets) = targets(input, kind, opcode)?;
    operands.extend(targets.into_iter().chain([callee]).map(Into::into));

    let arg_count = arguments.len() as u32;
    let call = Call { kind, function_type, arg_count, bundles, tail, convention, attributes };
    let ty = input.module().types.signature(function_type).map_or(Types::VOID, |it| it.result);
    let inst = Inst::new(Op::Call(shared(input, call)), ty, [] as [Typed; 0]);
    Ok((input, Inst { flags, operands, args_end, ..inst }))
}

/// The relocates of a statepoint differ in their operands alone.
fn shared(input: Input, call: Call) -> Arc<Call> {
    if !call.bundles.is_empty() {
        return Arc::new(call);
    }
    let last = &input.reader.state.locals.last_call;
    let call = last.take().filter(|last| **last == call).unwrap_or_else(|| Arc::new(call));
    last.set(Some(call.clone()));
    call
}

/// What `...` among the arguments does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dots {
    /// A `musttail` call passes on the variable arguments of its caller.
    Forward,
    Omit,
    Refused,
}

type Arguments = smallvec::SmallVec<[Typed; 8]>;

fn arguments<'a>(
    input: Input<'a>,
    attributes: &mut Attributes,
    dots: Dots,
) -> Parsed<'a, Arguments> {
    let mut arguments = Arguments::new();
    let argument = |input: Input<'a>| {
        if input.is("...")
            && (dots == Dots::Omit || dots == Dots::Forward && input.advance().is(")"))
        {
            if dots == Dots::Omit {
                input.note(Note::Elision, input.span());
            }
            return Ok((input.advance(), ()));
        }
        if let Some((rest, index)) = small_index(input) {
            arguments.push(index);
            return Ok((rest, ()));
        }
        let (input, WrittenType { ty, pointee }) = value_type(input)?;
        let (input, set) = value_attributes(input, pointee)?;
        let (input, typed) =
            if ty == Types::METADATA { metadata_argument(input) } else { value(input, ty) }?;
        if let Some(function) = pointee.filter(|&ty| input.module().types.signature(ty).is_some()) {
            input.note(Note::FunctionPointee(function), typed.operand.span);
        }
        attributes.set_param(arguments.len(), set);
        arguments.push(typed);
        Ok((input, ()))
    };
    let (rest, _) = list("(", argument, ")").parse(input)?;
    Ok((rest, arguments))
}

/// `i32 7`, which is what most arguments of statepoints and relocates are.
#[inline(always)]
fn small_index(input: Input) -> Option<(Input, Typed)> {
    let number =
        input.is("i32").then(|| input.advance()).filter(|it| it.kind() == Kind::Integer)?;
    let id = Constant::small_i32(number.text().parse().ok()?);
    Some((number.advance(), Typed::constant(Types::I32, id, number.span())))
}

/// A value with its type, which may be `metadata`.
pub fn any_value(input: Input) -> Parsed<Typed> {
    if input.is("metadata") { metadata_argument(input.advance()) } else { typed_value(input) }
}

/// What follows `metadata`. A wrapped local is held as the local itself.
fn metadata_argument(input: Input) -> Parsed<Typed> {
    let (rest, (node, locals)) = with_locals(metadata).parse(input)?;
    let is_local = matches!(input.module().metadata[node], Metadata::Operand(_));
    match locals[..] {
        [operand] if is_local => Ok((rest, Typed { ty: Types::METADATA, operand })),
        [] => {
            let id = constants::intern(input, Types::METADATA, ConstantKind::Metadata(node));
            Ok((rest, Typed::constant(Types::METADATA, id, input.span_to(rest))))
        }
        [local, ..] => Err(invalid(local.span, "a node of metadata cannot hold a local value")),
    }
}

/// The type of the call whose arguments stand between `input` and `rest`.
fn function_type(
    (input, rest): (Input, Input),
    (written, span): (WrittenType, Span),
    callee: Typed,
    arguments: &[Typed],
) -> Done<TypeId> {
    let ty = match written.pointee {
        Some(pointee) if is_old_call(input, pointee, callee, arguments) => {
            input.upgrade(OldForm::FunctionPointerCall, span)?;
            pointee
        }
        _ => written.ty,
    };
    let Some(signature) = input.module().types.signature(ty) else {
        let params = arguments.iter().map(|argument| argument.ty).collect();
        let signature = Signature { result: ty, params, variadic: false };
        return checked_function_type(input, rest, signature);
    };
    if accepts(signature, arguments) {
        return Ok(ty);
    }
    for (argument, &param) in arguments.iter().zip(&signature.params) {
        argument.require_type(input, param)?;
    }
    let (wanted, ty) = (count(signature.params.len(), "argument"), input.show(ty));
    let message = format!("expected {wanted} for `{ty}`, found {}", arguments.len());
    Err(invalid(input.span_to(rest), message))
}

fn accepts(signature: &Signature, arguments: &[Typed]) -> bool {
    let fixed = arguments.iter().take(signature.params.len()).map(|argument| argument.ty);
    fixed.eq(signature.params.iter().copied())
        && (signature.variadic || arguments.len() == signature.params.len())
}

/// Whether `call F* @f(…)` calls an `F`, as it did until 2015, or returns a pointer to one.
fn is_old_call(input: Input, pointee: TypeId, callee: Typed, arguments: &[Typed]) -> bool {
    let module = input.module();
    let Some(signature) = module.types.signature(pointee) else { return false };
    if module.intrinsic_named(callee.operand.value) == Some(Intrinsic::Statepoint) {
        return true;
    }
    let declared = module.as_function(callee.operand.value).map(|id| module.functions[id].ty);
    // The whole type was needed only for variable arguments, or for a result that is a function.
    let was_needed = signature.variadic && !signature.params.is_empty();
    input.is_lenient()
        && accepts(signature, arguments)
        && declared.map_or(was_needed, |declared| declared == pointee)
}

fn bundles<'a>(input: Input<'a>, operands: &mut Operands) -> Parsed<'a, Vec<Bundle>> {
    if !input.is("[") {
        return Ok((input, Vec::new()));
    }
    let mut operand = |input| any_value(input).map(|(rest, it)| (rest, operands.push(it.operand)));
    let bundle = |input| {
        spanned((string, list("(", &mut operand, ")")))
            .map(|((tag, inputs), span)| Bundle { tag, len: inputs.len() as u32, span })
            .parse(input)
    };
    let (rest, bundles) = list("[", bundle, "]").parse(input)?;
    if bundles.is_empty() {
        return Err(input.advance().expected("a bundle, such as `\"deopt\"()`"));
    }
    Ok((rest, bundles))
}

fn targets<'a>(input: Input<'a>, kind: CallKind, opcode: Input) -> Parsed<'a, TypedOperands> {
    let normal = preceded(token("to"), label);
    match kind {
        CallKind::Call => Ok((input, TypedOperands::new())),
        // An invoke has its labels on a second line, which an excerpt may lack.
        CallKind::Invoke if !input.is("to") && input.starts_line() && is_excerpt(input) => {
            let labels = ["normal", "unwind"].map(|stem| missing_label(input, stem, opcode.span()));
            Ok((input, labels.into_iter().collect()))
        }
        CallKind::Invoke => (normal, preceded(token("unwind"), label))
            .map(|(normal, unwind)| [normal, unwind].into_iter().collect())
            .parse(input),
        CallKind::CallBr => (normal, list("[", label, "]"))
            .map(|(normal, others)| [normal].into_iter().chain(others).collect())
            .parse(input),
    }
}

fn is_excerpt(input: Input) -> bool {
    input.reader.state.locals.is_partial || input.is("...") && input.is_lenient()
}
