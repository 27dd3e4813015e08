//! Works out which instruction and which pointer the cursor is on.

use super::Study;
use crate::api::page::inspect::Target;
use crate::ir::{BlockId, DenseId, InstId, Reason, Value};
use crate::source::Span;
use crate::verify::Use;

/// All of it is in the pane that was asked about.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub inst: Option<InstId>,
    pub block: Option<BlockId>,
    pub pointer: Option<Value>,
    /// Where `inst` reads the pointer. `None` at its definition.
    pub read_at: Option<Use>,
    /// The cursor is on the pointer's name, as an operand.
    pub is_on_operand: bool,
    /// The cursor is on the pointer's name, and not merely on its line.
    pub is_named: bool,
}

impl Focus {
    pub fn of(study: &Study, target: Target) -> Focus {
        let (pane, offset) = (study.pane(), study.lines.to_bytes(target.source.from));
        let line = study.lines.line_span(study.lines.line(offset));
        let on_line =
            |span: Span| !span.is_empty() && span.start < line.end && line.start < span.end;
        let body = pane.view.body;
        let by_line = || {
            let candidates = pane.insts().filter(|(_, inst)| on_line(inst.span));
            candidates.min_by_key(|(_, inst)| !inst.span.touches(offset)).map(|(id, _)| id)
        };
        // The instruction that was chosen may belong to another stage than the one now shown.
        let inst = match target.inst.map(|index| InstId::from_index(index as usize)) {
            Some(id) if pane.holds(Value::Inst(id)) => Some(id),
            None if study.in_output => None,
            _ => by_line(),
        };
        let named = match study.in_output {
            true => target.local.map(|row| body.local_at(row as usize)),
            false => written_at(study, inst, offset),
        };
        let named = named.filter(|&value| pane.holds(value) && is_pointer(study, value));
        let Some(id) = inst.filter(|_| named.is_none_or(|value| is_part_of(study, inst, value)))
        else {
            // The blocks that split an edge share the label's line, and are told by their jump.
            let mut written = study.source.view.body.layout.iter().copied();
            let block = written.find(|&block| on_line(body[block].span));
            let (inst, is_named) = (split_edge(study, on_line), named.is_some());
            return Focus { inst, block, pointer: named, is_named, ..Focus::default() };
        };

        let pointer = named.or_else(|| likeliest_pointer(study, id));
        let reads =
            || body[id].uses().iter().enumerate().filter(|(_, read)| Some(read.value) == pointer);
        let under_cursor = reads().find(|(_, read)| !study.in_output && read.span.touches(offset));
        let first = reads().next().filter(|_| pointer != Some(Value::Inst(id)));
        let read_at = under_cursor.or(first).map(|(index, _)| Use { user: id, index });
        Focus {
            inst,
            block: pane.block_of(id),
            pointer,
            read_at,
            is_on_operand: named.is_some() && read_at.is_some(),
            is_named: named.is_some(),
        }
    }
}

/// Unmanaged pointers count, since it is worth saying that they are. Callees do not.
fn is_pointer(study: &Study, value: Value) -> bool {
    let (module, ty) = (study.module(), study.pane().view.type_of(value));
    let is_tracked = study.strategy.holds_gc_pointer(&module.types, ty);
    (is_tracked || module.types.is_pointer(ty)) && module.as_function(value).is_none()
}

/// A function on one line has its parameters on the line of its instructions.
fn is_part_of(study: &Study, inst: Option<InstId>, value: Value) -> bool {
    let is_read =
        |id: InstId| study.pane().view.body[id].uses().iter().any(|read| read.value == value);
    inst.is_some_and(|id| value == Value::Inst(id) || is_read(id))
}

/// The value whose name or constant stands at `offset` of the source.
fn written_at(study: &Study, inst: Option<InstId>, offset: u32) -> Option<Value> {
    let body = study.source.view.body;
    let params = body.params.iter().map(|(id, param)| (Value::Param(id), param.span));
    let operands = inst.iter().flat_map(|&id| body[id].uses()).map(|read| (read.value, read.span));
    let result = inst.map(|id| {
        let (value, start) = (Value::Inst(id), body[id].span.start);
        (value, Span { start, end: start + study.text(value).len() as u32 })
    });
    let mut all = params.chain(operands).chain(result);
    all.find(|(_, span)| !span.is_empty() && span.touches(offset)).map(|(value, _)| value)
}

/// One that `id` uses illegally, else the one it defines, else the first it reads unless it calls.
fn likeliest_pointer(study: &Study, id: InstId) -> Option<Value> {
    let inst = &study.pane().view.body[id];
    let read = || inst.uses().iter().map(|read| read.value);
    let illegal = study.states().into_iter().flat_map(|states| &states.illegal_uses);
    let stale = illegal.filter(|found| found.at.user == id).map(|found| found.definition);
    let stale = stale.filter(|&value| read().any(|other| other == value));
    let others = read().filter(|value| value.is_local() && inst.call().is_none());
    let mut candidates = stale.chain([Value::Inst(id)]).chain(others);
    candidates.find(|&value| study.is_gc_pointer(value))
}

/// The jump of a block that was put in front of the label on this line.
fn split_edge(study: &Study, on_line: impl Fn(Span) -> bool) -> Option<InstId> {
    let mut jumps = study.after.insts().filter(|(_, inst)| inst.is_terminator());
    let found =
        jumps.find(|(_, jump)| jump.reason() == Some(Reason::SplitEdge) && on_line(jump.span));
    found.map(|(id, _)| id)
}
