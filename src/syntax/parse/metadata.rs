//! Metadata and debug records.

use std::sync::Arc;

use nom::Parser;
use nom::combinator::{cut, opt};
use nom::multi::many0;
use nom::sequence::preceded;

use super::attributes::function_attributes;
use super::constants::typed_constant;
use super::input::*;
use super::keywords;
use super::locals::typed_value;
use super::state::{Note, Reader, append};
use super::types::starts_type;
use crate::ir::{
    Attachments, AttachmentsId, DebugRecord, Inst, Metadata, MetadataId, MetadataNode, Op, Operand,
    Symbol, Types, Value,
};
use crate::syntax::Mode;
use crate::syntax::lexer::Kind;
use crate::syntax::old_forms::OldForm;

pub type Attachment = (Symbol, MetadataId);

pub fn intern(input: Input, metadata: Metadata) -> MetadataId {
    input.module().metadata.intern(metadata)
}

pub fn metadata(input: Input) -> Parsed<MetadataId> {
    let input = skip_old_keyword(input)?;
    match input.kind() {
        Kind::Mark if input.is("!") && input.advance().kind() == Kind::String => {
            string.map(|text| intern(input, Metadata::String(text))).parse(input.advance())
        }
        _ if starts_type(input) => wrapped_value(input),
        _ => node(input),
    }
}

fn skip_old_keyword(input: Input) -> Done<Input> {
    if !input.is("metadata") {
        return Ok(input);
    }
    input.upgrade(OldForm::Metadata, input.span()).map(|()| input.advance())
}

fn node(input: Input) -> Parsed<MetadataId> {
    match input.kind() {
        Kind::MetadataNumber => {
            let (rest, number) = node_number(input)?;
            input.note(Note::Metadata(number), input.span());
            Ok((rest, intern(input, Metadata::Ref(number))))
        }
        Kind::MetadataName => nested(input, specialized),
        _ if input.is("!") => nested(input, tuple),
        _ => Err(input.expected("metadata, such as `!0` or `!{}`")),
    }
}

fn node_number(input: Input) -> Parsed<u32> {
    let number = input.text()[1..].parse().map_err(|_| input.expected("a smaller number"))?;
    Ok((input.advance(), number))
}

fn wrapped_value(input: Input) -> Parsed<MetadataId> {
    // A local is refused before it is looked up, since there may be no function to look in.
    if !input.sees_locals {
        let (rest, id) = typed_constant(input)?;
        return Ok((rest, intern(input, Metadata::Constant(id))));
    }
    let (rest, found) = typed_value(input)?;
    let wrapped = match found.operand.value {
        Value::Const(id) => Metadata::Constant(id),
        _ => {
            Metadata::Operand(append(&input.reader.state.locals.in_metadata, found.operand) as u32)
        }
    };
    Ok((rest, intern(input, wrapped)))
}

fn tuple(input: Input) -> Parsed<MetadataId> {
    let member = |input| if Input::is(input, "null") { verbatim(input) } else { metadata(input) };
    let (rest, members) = list("{", member, "}")(input.advance())?;
    Ok((rest, intern(input, Metadata::Tuple(members.into()))))
}

/// `!DILocation(line: 3)`
fn specialized(input: Input) -> Parsed<MetadataId> {
    if !keywords::is_node_kind(&input.text()[1..]) {
        return Err(input.expected("metadata, such as `!0` or `!{}`"));
    }
    let (rest, fields) = list("(", field, ")")(input.advance())?;
    let kind = input.intern(&input.text()[1..]);
    Ok((rest, intern(input, Metadata::Specialized { kind, fields: fields.into() })))
}

fn field(input: Input) -> Parsed<(Option<Symbol>, MetadataId)> {
    let label =
        of_kind(Kind::Label, "a field").map(|at| at.intern(at.text().trim_end_matches(':')));
    let (input, name) = opt(label).parse(input)?;
    let (rest, value) = match input.kind() {
        Kind::Mark if input.is("{") => {
            let (rest, text) = written(balanced("{", "}")).parse(input)?;
            (rest, intern(input, Metadata::Verbatim(text)))
        }
        Kind::Word | Kind::Integer | Kind::String if !starts_type(input) => verbatim(input)?,
        _ => metadata(input)?,
    };
    Ok((rest, (name, value)))
}

/// One token, or several with `|` between them.
fn verbatim(input: Input) -> Parsed<MetadataId> {
    let part = one("a word", |at| matches!(at.kind(), Kind::Word | Kind::Integer).then_some(()));
    let (rest, text) = written((one("a token", Some), many0((token("|"), part)))).parse(input)?;
    Ok((rest, intern(input, Metadata::Verbatim(text))))
}

/// `!dbg !7`
pub fn attachment(input: Input) -> Parsed<Attachment> {
    let kind = of_kind(Kind::MetadataName, "metadata, such as `!dbg !0`");
    (kind.map(|kind| input.intern(&kind.text()[1..])), cut(node)).parse(input)
}

pub fn intern_attachments(input: Input, all: Vec<Attachment>) -> AttachmentsId {
    if all.is_empty() {
        return Attachments::EMPTY;
    }
    input.module().attachments.intern(Attachments(all.into()))
}

/// `!7 = distinct !{…}`
pub fn numbered_definition(reader: &mut Reader) -> Done {
    let (start, span) = (reader.last_end, reader.input().span());
    let (number, node) = reader.read(|input| {
        let (rest, (number, (), distinct)) =
            (node_number, token("="), present("distinct")).parse(input)?;
        let rest = skip_old_keyword(rest)?;
        if rest.kind() == Kind::MetadataNumber {
            return Err(rest.expected("a node, such as `!{}`"));
        }
        node.map(|content| (number, MetadataNode { distinct, content })).parse(rest)
    })?;
    reader.state.module.metadata_nodes.entry(number).or_insert(node);
    let earlier = reader.state.node_spans.insert(number, span);
    reader.input().at(start).allow_repeat(earlier)
}

/// `!name = !{!0, !1}`
pub fn named_definition(reader: &mut Reader) -> Done {
    let (name, nodes) = reader.read(|input| {
        let nodes = preceded((token("="), token("!")), list("{", node, "}"));
        nodes.map(|nodes| (input.intern(&input.text()[1..]), nodes)).parse(input.advance())
    })?;
    let all = reader.state.module.named_metadata.entry(name).or_default();
    // Where a report shows a module twice, its flags still count once.
    if reader.mode == Mode::Strict || *all != nodes {
        all.extend(nodes);
    }
    Ok(())
}

/// Runs `rule`, in which metadata may mention locals, and gives those too.
pub fn with_locals<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, (T, Vec<Operand>)> {
    move |input: Input<'a>| {
        let (rest, found) = rule.parse(Input { sees_locals: true, ..input })?;
        let operands = input.reader.state.locals.in_metadata.take();
        Ok((Input { sees_locals: false, ..rest }, (found, operands)))
    }
}

fn record(input: Input, kind: &str, arguments: Vec<MetadataId>, operands: Vec<Operand>) -> Inst {
    let record = DebugRecord { kind: input.intern(kind), arguments: arguments.into() };
    Inst::new(Op::DebugRecord(Arc::new(record)), Types::VOID, operands)
}

pub fn operand_count(kind: &str) -> Option<usize> {
    match kind {
        "dbg_label" => Some(2),
        "dbg_value" | "dbg_declare" | "dbg_declare_value" => Some(4),
        "dbg_assign" => Some(7),
        _ => None,
    }
}

/// `#dbg_value(…)`
pub fn debug_record(input: Input) -> Parsed<Inst> {
    let kind = &input.text()[1..];
    let count = operand_count(kind)
        .ok_or_else(|| input.expected("a debug record, such as `#dbg_value`"))?;
    let (rest, (arguments, operands)) =
        with_locals(list("(", metadata, ")")).parse(input.advance())?;
    if arguments.len() != count {
        let message = format!("expected {count} operands for `#{kind}`, found {}", arguments.len());
        return Err(invalid(input.span_to(rest), message));
    }
    Ok((rest, record(input, kind, arguments, operands)))
}

/// The kind of record that has replaced calls of `@name`.
pub fn record_kind(name: &str) -> Option<&'static str> {
    match name {
        "llvm.dbg.value" | "llvm.dbg.addr" => Some("dbg_value"),
        "llvm.dbg.declare" => Some("dbg_declare"),
        "llvm.dbg.assign" => Some("dbg_assign"),
        "llvm.dbg.label" => Some("dbg_label"),
        _ => None,
    }
}

/// A call of `@llvm.dbg.*`, from its callee to its end, as a record for `link` to finish.
pub fn debug_call(input: Input) -> Parsed<Inst> {
    let argument = |input| preceded(opt(token("metadata")), metadata).parse(input);
    let (rest, (mut arguments, operands)) =
        with_locals(list("(", argument, ")")).parse(input.advance())?;
    let (bundles, attachments) = (opt(balanced("[", "]")), many0(preceded(token(","), attachment)));
    let (rest, (_, _, attachments)) = (function_attributes, bundles, attachments).parse(rest)?;
    let location = attachments.iter().find(|(kind, _)| *kind == Symbol::DBG);
    arguments.push(location.map_or_else(|| intern(input, Metadata::Tuple([].into())), |it| it.1));
    input.note(Note::DebugCall, input.span());
    Ok((rest, record(input, &input.text()[1..], arguments, operands)))
}
