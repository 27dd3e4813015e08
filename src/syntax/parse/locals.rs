//! Values, and the names that are local to a function.

use std::cell::{Cell, OnceCell};
use std::collections::hash_map::Entry;
use std::sync::Arc;

use nom::Parser;
use nom::sequence::preceded;
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::Head;
use super::constants::constant;
use super::input::*;
use super::problem::suggest;
use super::recall::Recall;
use super::state::{Reader, State, append};
use super::types::ty;
use super::typing::Typed;
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::{
    Body, Call, ConstId, DenseId, IndexMap, InstId, LocalName, Operand, ParamId, Symbols, TypeId,
    Types, Value,
};
use crate::source::Span;
use crate::syntax::assumptions::Assumption;
use crate::syntax::lexer::Kind;
use crate::syntax::spelling::{self, closest};
use crate::syntax::{Guess, Mode};

#[derive(Default)]
pub struct Locals {
    pub body: Body,
    pub(super) defined: FxHashMap<LocalName, (Value, TypeId)>,
    /// Each use that comes before its definition. Until the function ends, entry `n` is stood in
    /// for by a parameter `n` places past the last real one.
    forward: Cell<Vec<(LocalName, TypeId, Span)>>,
    next_number: u32,
    /// The numbers that nobody wrote. People forget them, so a written one may take their place.
    implied: FxHashSet<u32>,
    pub is_oddly_numbered: bool,
    /// Lines were left out, so definitions may be missing.
    pub is_partial: bool,
    /// The offset of each `...`.
    pub gaps: Vec<u32>,
    /// The place of each `%name = ...`, to be filled in once a use tells its type.
    pub elided: IndexMap<LocalName, InstId>,
    /// The type that `ret` must have, once it is known.
    pub result: OnceCell<TypeId>,
    /// The personality, which old IR names on each landing pad.
    pub personality: Cell<Option<ConstId>>,
    /// The values mentioned in the metadata that is being read.
    pub in_metadata: Cell<Vec<Operand>>,
    pub(super) call_heads: Recall<Head>,
    /// The last call that had no bundles.
    pub(super) last_call: Cell<Option<Arc<Call>>>,
}

impl Locals {
    pub fn reserve(&mut self, lines: usize) {
        self.defined.reserve(lines);
        self.body.insts = la_arena::Arena::with_capacity(lines);
    }

    /// Makes ready for another function, which is likely to be as long as the last.
    pub fn reset(&mut self) {
        let defined = FxHashMap::with_capacity_and_hasher(self.defined.len(), Default::default());
        *self = Locals { defined, ..Locals::default() };
    }
}

/// `written` has no sigil.
pub fn local_name(input: Input, written: &str) -> Done<LocalName> {
    match written.as_bytes() {
        [b'0'..=b'9', ..]
            if input.kind() == Kind::Local || written.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            let number = written.parse().ok().filter(|&number| number < u32::MAX);
            number.map(LocalName::Numbered).ok_or_else(|| input.expected("a name or a number"))
        }
        [b'0'..=b'9', ..] => Ok(LocalName::Named(input.intern(&format!("\"{written}\"")))),
        b"\"\"" => Ok(LocalName::Anonymous),
        _ => Ok(LocalName::Named(input.intern(&spelling::name(written)))),
    }
}

fn spelled(symbols: &Symbols, name: LocalName) -> String {
    match name {
        LocalName::Named(name) => format!("%{}", &symbols[name]),
        LocalName::Numbered(number) => format!("%{number}"),
        LocalName::Anonymous => "%\"\"".to_owned(),
    }
}

fn shown(input: Input, name: LocalName) -> String {
    spelling::excerpt(&spelled(&input.module().symbols, name)).into()
}

#[inline]
pub fn value(input: Input, ty: TypeId) -> Parsed<Typed> {
    if input.kind() != Kind::Local {
        let (rest, id) = constant(input, ty)?;
        return Ok((rest, Typed::constant(ty, id, input.span_to(rest))));
    }
    let (name, span) = (local_name(input, &input.text()[1..])?, input.span());
    let locals = &input.reader.state.locals;
    let value = match locals.defined.get(&name).copied() {
        Some((value, defined)) if defined == ty => value,
        Some(defined) => return Err(wrong_type(input, name, defined, ty, span)),
        None => forward(input, name, ty, span),
    };
    Ok((input.advance(), Typed { ty, operand: Operand { value, span } }))
}

#[inline]
pub fn typed_value(input: Input) -> Parsed<Typed> {
    let (input, ty) = ty(input)?;
    value(input, ty)
}

/// `, i32 %x`
pub fn next_value(input: Input) -> Parsed<Typed> {
    preceded(token(","), typed_value).parse(input)
}

/// `%block`
pub fn block(input: Input) -> Parsed<Typed> {
    match input.kind() {
        Kind::Local => value(input, Types::LABEL),
        _ => Err(input.expected("the name of a block, such as `%entry`")),
    }
}

/// `label %block`
pub fn label(input: Input) -> Parsed<Typed> {
    preceded(token("label"), block).parse(input)
}

/// A label for the instruction at `input` that nobody wrote, and that no block has.
pub fn missing_label(input: Input, stem: &str, span: Span) -> Typed {
    let name = LocalName::Named(input.intern(&format!("{stem}.at.{}", span.start)));
    Typed {
        ty: Types::LABEL,
        operand: Operand { value: forward(input, name, Types::LABEL, span), span },
    }
}

/// What stands in for `name` until the function ends.
fn forward(input: Input, name: LocalName, ty: TypeId, span: Span) -> Value {
    let locals = &input.reader.state.locals;
    let index = append(&locals.forward, (name, ty, span));
    Value::Param(ParamId::from_index(locals.body.params.len() + index))
}

fn wrong_type(
    input: Input,
    name: LocalName,
    defined: (Value, TypeId),
    used: TypeId,
    span: Span,
) -> Failure {
    let (name, has, used) = (shown(input, name), input.show(defined.1), input.show(used));
    let message = format!("`{name}` has type `{has}`, but is used here as `{used}`");
    let definition = input.reader.state.locals.body.span_of(defined.0);
    let error = Diagnostic::error(Code::Syntax, span, message);
    fail(error.label(Role::Definition, definition, "defined here"))
}

/// Gives `value`, which is in the body already, its name or else the next number.
pub fn define(reader: &mut Reader, name: LocalName, value: Value, ty: TypeId, span: Span) -> Done {
    // In a part of a function, nobody knows which number it would have had.
    if name == LocalName::Anonymous && reader.state.locals.is_partial {
        return Ok(());
    }
    let name = take_number(reader, name, span)?;
    let Locals { body, defined, .. } = &mut reader.state.locals;
    let earlier = match defined.entry(name) {
        Entry::Occupied(earlier) => body.span_of(earlier.get().0),
        Entry::Vacant(entry) => {
            entry.insert((value, ty));
            match value {
                Value::Param(id) => body.params[id].name = name,
                Value::Inst(id) => body[id].name = name,
                Value::Block(id) => body[id].name = name,
                Value::Const(_) => {}
            }
            return Ok(());
        }
    };
    Err(defined_twice(&shown(reader.input(), name), span, earlier))
}

fn take_number(reader: &mut Reader, written: LocalName, span: Span) -> Done<LocalName> {
    let State { locals, assumptions, .. } = &mut reader.state;
    let next = locals.next_number;
    let number = match written {
        LocalName::Named(_) => return Ok(written),
        LocalName::Numbered(number) => number,
        LocalName::Anonymous => next,
    };
    if number < next && reader.mode == Mode::Strict {
        let message = format!("expected the number `%{next}` or a higher one, found `%{number}`");
        let help = "parameters, blocks and results without a name all take a number, in order";
        return Err(fail(Diagnostic::error(Code::Syntax, span, message).help(help)));
    }
    let name = LocalName::Numbered(number);
    if number < next {
        assumptions.record(Assumption::Renumbered, span);
        if locals.implied.remove(&number) {
            locals.defined.remove(&name);
        }
    } else if written == LocalName::Anonymous && reader.mode == Mode::Lenient {
        locals.implied.insert(number);
    }
    locals.is_oddly_numbered |= number != next;
    locals.next_number = next.max(number.saturating_add(1));
    Ok(name)
}

/// Ends the function: each use that came before its definition now points at it.
/// With `may_lack_parameters`, the `...` that ends them may stand for some that were left out.
pub fn resolve(reader: &mut Reader, may_lack_parameters: bool) -> Done<Body> {
    let forward = reader.state.locals.forward.take();
    let real_params = reader.state.locals.body.params.len();
    if reader.state.locals.is_partial {
        super::fragments::define_in_gaps(&mut reader.state, &forward);
    }
    let mut values = Vec::with_capacity(forward.len());
    for (name, ty, span) in forward {
        values.push(match reader.state.locals.defined.get(&name).copied() {
            Some((value, defined)) if defined == ty => value,
            Some(defined) => return Err(wrong_type(reader.input(), name, defined, ty, span)),
            None if reader.state.locals.is_partial || may_lack_parameters && ty != Types::LABEL => {
                if !std::mem::replace(&mut reader.state.locals.is_partial, true) {
                    reader.state.assumptions.guess(Guess::OmittedOperands, span);
                }
                let value = super::fragments::supply(&mut reader.state, name, ty, span);
                reader.state.locals.defined.insert(name, (value, ty));
                value
            }
            None => return Err(undefined(reader.input(), name, ty, span)),
        });
    }
    let mut body = std::mem::take(&mut reader.state.locals.body);
    for operand in body.insts.values_mut().flat_map(|inst| &mut inst.operands) {
        if let Value::Param(id) = operand.value
            && let Some(index) = id.index().checked_sub(real_params)
        {
            operand.value = values[index];
        }
    }
    Ok(body)
}

fn undefined(input: Input, name: LocalName, ty: TypeId, span: Span) -> Failure {
    let what = if ty == Types::LABEL { "block" } else { "value" };
    let message = format!("this function has no {what} `{}`", shown(input, name));
    let error = Diagnostic::error(Code::UndefinedName, span, message);
    let state = &input.reader.state;
    let symbols = &input.module().symbols;
    let alike = state.locals.defined.iter().filter(|(_, (_, found))| *found == ty);
    let names = alike.filter_map(|(name, _)| Some(&symbols[name.symbol()?]));
    fail(match name.symbol().and_then(|name| closest(&symbols[name], names)) {
        Some(meant) => suggest(error, span, &format!("%{meant}")),
        None => error,
    })
}
