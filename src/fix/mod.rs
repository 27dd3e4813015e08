//! Turns the remedy for a finding into edits of the user's text, and leaves all else as it is.
//!
//! Where the text has no place for an edit, as in an old statepoint layout, no fix is offered.

mod copies;
mod patch;
mod promote;
mod relocate;

use patch::Patch;

use crate::diagnostic::{Fix, MARK_AS_LEAF};
use crate::ir::{InstId, Symbol, Value};
use crate::source::Span;
use crate::strategy::{Strategies, Strategy};
use crate::syntax::value_text;
use crate::verify::{Point, ReachableCode, Remedy, States};

const LEAF: &str = "\"gc-leaf-function\"";

/// A function as it was written.
#[derive(Clone, Copy)]
pub struct WrittenFunction<'s, 'a> {
    pub text: &'s str,
    pub states: &'s States<'a>,
    /// New uses must be dominated here, dead edges included.
    pub whole: &'s ReachableCode<'a>,
    pub strategy: &'s Strategy,
    pub strategies: &'s Strategies,
}

/// May fail with a sentence that says why there is none.
pub fn fix(written: WrittenFunction, remedy: Remedy) -> Result<Fix, Option<&'static str>> {
    let fix = match remedy {
        Remedy::Relocate(user) => return relocate::operands_of(written, user).map_err(Some),
        Remedy::Rebase(relocate) => relocate::rebase(written, relocate),
        Remedy::ListSlot(slot) => list_slot(written, slot),
        Remedy::PromoteSlot(slot) => promote::slot(written, slot),
        Remedy::MarkLeaf(call) => add_attribute(written, call, LEAF, MARK_AS_LEAF),
        Remedy::NoBuiltin(call) => {
            add_attribute(written, call, "nobuiltin", "Add `nobuiltin` to the call")
        }
        Remedy::UnmarkLeaf(call) => unmark_leaf(written, call),
        Remedy::Manage(space) => manage(written, space),
    };
    fix.ok_or(None)
}

fn list_slot(written: WrittenFunction, slot: InstId) -> Option<Fix> {
    let (graph, mut patch) = (&written.states.graph, Patch::new(written));
    let slot = Value::Inst(slot);
    let name = value_text(graph.view, slot);
    for (id, _) in graph.insts().filter(|&(id, _)| written.states.epochs.is_safepoint(id)) {
        if written.whole.dominates(slot, Point::Before(id)) {
            patch.list(id, graph.view.type_of(slot), &name)?;
        }
    }
    patch.finish(format!("List `{name}` in `\"gc-live\"`, which makes it a root"))
}

fn add_attribute(
    written: WrittenFunction,
    call: InstId,
    attribute: &str,
    title: &str,
) -> Option<Fix> {
    let mut patch = Patch::new(written);
    patch.insert(written.states.graph.view.body[call].args_end, format!(" {attribute}"));
    patch.finish(title.into())
}

/// Only where the mark is spelled out on the call or the callee; a group may have other users.
fn unmark_leaf(written: WrittenFunction, call: InstId) -> Option<Fix> {
    let view = written.states.graph.view;
    let (inst, mut patch) = (&view.body[call], Patch::new(written));
    let callee = &view.module.functions[view.module.as_function(inst.callee()?.value)?];
    let places = [
        (inst.call()?.attributes.function, view.function, inst.args_end, inst.span.end),
        (callee.attributes.function, callee, callee.name_span.end, callee.gc_offset),
    ];
    for (set, function, start, end) in places {
        let Span { start, end } = function.place(Span { start, end });
        if view.module.attribute_sets[set].string(Symbol::GC_LEAF_FUNCTION).is_some() {
            let (before, after) =
                written.text.get(Span { start, end }.range())?.split_once(LEAF)?;
            let value = after.strip_prefix("=\"").and_then(|value| value.find('"'));
            let end = before.len() + LEAF.len() + value.map_or(0, |len| len + 3);
            let start = start as usize;
            let mark = Span::new(start + before.trim_end_matches(' ').len(), start + end);
            patch.replace_in_text(mark, String::new())?;
        }
    }
    patch.finish(format!("Remove `{LEAF}`"))
}

fn manage(written: WrittenFunction, space: u32) -> Option<Fix> {
    let mut wider = written.strategy.clone();
    wider.address_spaces.as_mut()?.push(space);
    let known = written.strategies.iter().filter(|(known, _)| known.name == wider.name);
    let mut patch = Patch::new(written);
    match known.collect::<Vec<_>>()[..] {
        [.., (_, Some(comment))] => patch.replace_in_text(*comment, wider.comment())?,
        [(builtin, None)] if Strategies::default().get(&builtin.name).is_some() => {
            patch.insert(0, wider.comment() + "\n");
        }
        // A definition from outside the text outranks any comment.
        _ => return None,
    }
    patch.finish(format!("Have `{}` manage address space {space} too", wider.name))
}
