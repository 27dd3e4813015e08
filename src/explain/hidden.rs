//! Caveats for addresses that travel where the rewrite and the verifier do not look. To both, what
//! comes out of such a place is as good as new, so only the findings can tell.

use super::Study;
use super::prose::{marked, say};
use crate::api::page::inspect::Prose;
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::{IndexSet, Inst, InstId, Op, Value};
use crate::source::Span;

fn findings<'a>(study: &Study<'a>) -> impl Iterator<Item = &'a Diagnostic> + use<'a> {
    use Code::*;
    study.findings.iter().filter(|found| {
        matches!(
            found.code,
            PointerInStackSlot | PointerInAggregate | PointerAsInteger | PointerInOtherSpace
        ) || matches!(found.code, UnwrappedCall | NotRewritten | LeafReachesSafepoint)
    })
}

fn places(found: &Diagnostic, role: Role) -> impl Iterator<Item = Span> {
    found.labels.iter().filter(move |label| label.role == role).map(|label| label.span)
}

fn holds(inst: &Inst, place: Span) -> bool {
    inst.span.start <= place.start && place.start < inst.span.end
}

fn quoted(study: &Study, found: &Diagnostic) -> Prose {
    say!("Problems says of {}: {}.", study.line_at(found.span), marked(&found.message))
}

/// For a call that an address crosses unseen.
pub fn across(study: &Study, call: InstId) -> Option<Prose> {
    let is_crossed = |place| holds(study.inst(call), place);
    let found = findings(study).find(|found| places(found, Role::Safepoint).any(is_crossed))?;
    Some(say!("An address also crosses it unseen, as a hidden root. {}", quoted(study, found)))
}

/// For a pointer whose address is copied to where the collector does not update it.
pub fn copy_of(study: &Study, pointer: Value) -> Option<Prose> {
    let copies = |inst: &&Inst| {
        let source = inst.operands.get(usize::from(matches!(inst.op, Op::InsertValue(_))));
        matches!(inst.op, Op::Store(_) | Op::Cast(_) | Op::InsertValue(_))
            && source.is_some_and(|source| source.value == pointer)
    };
    let copies: Vec<_> = study.source.insts().map(|(_, inst)| inst).filter(copies).collect();
    let is_copy = |place| copies.iter().any(|inst| holds(inst, place));
    let found = findings(study).find(|found| places(found, Role::Definition).any(is_copy))?;
    Some(say!("A copy of its address does cross one, as a hidden root. {}", quoted(study, found)))
}

/// For a pointer that may hold an address which crossed a safepoint unseen.
pub fn source_of(study: &Study, pointer: Value) -> Option<Prose> {
    let sources = sources(study, pointer);
    let is_at = |place: Span| {
        let is_source = |value: Value| sources.contains(&value);
        let defines = |id, inst: &Inst| inst.span == place && is_source(Value::Inst(id));
        let reads =
            |inst: &Inst| inst.uses().iter().any(|it| it.span == place && is_source(it.value));
        study.source.insts().any(|(id, inst)| defines(id, inst) || reads(inst))
    };
    let found = findings(study).find(|it| places(it, Role::Use).chain([it.span]).any(is_at))?;
    Some(say!(
        "Its address may be out of date all the same: it crosses a safepoint as a hidden root, which \
         the collector does not update. {}",
        quoted(study, found)
    ))
}

/// `pointer`, and the pointers that it is a copy of, an offset from or a choice among.
fn sources(study: &Study, pointer: Value) -> IndexSet<Value> {
    let (mut sources, mut next) = (IndexSet::from_iter([pointer]), 0);
    while let Some(&value) = sources.get_index(next) {
        next += 1;
        let Some(inst) = value.inst().map(|id| study.inst(id)) else { continue };
        let types = &study.module().types;
        let is_pointer = |&input: &Value| {
            input.is_local()
                && types.address_space(study.latest(input).view.type_of(input)).is_some()
        };
        let passes_on = matches!(
            inst.op,
            Op::GetElementPtr(_) | Op::Cast(_) | Op::Freeze | Op::Phi | Op::Select
        );
        let inputs = inst.uses().iter().map(|input| input.value).filter(|_| passes_on);
        let relocated = study.after.tokens.relocation(study.after.view, inst);
        sources.extend(inputs.chain(relocated.map(|it| it.derived.value)).filter(is_pointer));
        sources.extend(inst.origin.and_then(|origin| origin.subject).filter(is_pointer));
    }
    sources
}
