//! Turns the remedy for a finding into edits of the user's text, and leaves all else as it is.
//!
//! Where the text has no place for an edit, as in an old statepoint layout, no fix is offered.

mod copies;
mod patch;
mod promote;
mod relocate;

use patch::Patch;

use crate::diagnostic::Fix;
use crate::ir::{InstId, Symbol, Value};
use crate::source::Span;
use crate::strategy::{Strategies, Strategy};
use crate::syntax::value_text;
use crate::verify::{LiveGraph, Point, Remedy, States};

const LEAF: &str = "\"gc-leaf-function\"";

/// A function as it was written.
#[derive(Clone, Copy)]
pub struct Scene<'s, 'a> {
    pub text: &'s str,
    pub states: &'s States<'a>,
    /// New uses must be dominated here, dead edges included.
    pub whole: &'s LiveGraph<'a>,
    pub strategy: &'s Strategy,
    pub strategies: &'s Strategies,
}

pub fn fix(scene: Scene, remedy: Remedy) -> Option<Fix> {
    match remedy {
        Remedy::Relocate(user) => relocate::operands_of(scene, user),
        Remedy::Rebase(relocate) => relocate::rebase(scene, relocate),
        Remedy::ListSlot(slot) => list_slot(scene, slot),
        Remedy::PromoteSlot(slot) => promote::slot(scene, slot),
        Remedy::MarkLeaf(call) => add_attribute(scene, call, LEAF, "Mark the call as a leaf"),
        Remedy::NoBuiltin(call) => {
            add_attribute(scene, call, "nobuiltin", "Add `nobuiltin` to the call")
        }
        Remedy::UnmarkLeaf(call) => unmark_leaf(scene, call),
        Remedy::Manage(space) => manage(scene, space),
    }
}

fn list_slot(scene: Scene, slot: InstId) -> Option<Fix> {
    let (graph, mut patch) = (&scene.states.graph, Patch::new(scene));
    let slot = Value::Inst(slot);
    let name = value_text(graph.view, slot);
    for (id, _) in graph.insts().filter(|&(id, _)| scene.states.epochs.is_safepoint(id)) {
        if scene.whole.dominates(slot, Point::Before(id)) {
            patch.list(id, graph.view.type_of(slot), &name)?;
        }
    }
    patch.finish(format!("List `{name}` in `\"gc-live\"`, which makes it a root"))
}

fn add_attribute(scene: Scene, call: InstId, attribute: &str, title: &str) -> Option<Fix> {
    let mut patch = Patch::new(scene);
    patch.insert(scene.states.graph.view.body[call].call()?.args_end, format!(" {attribute}"));
    patch.finish(title.into())
}

/// Only where the mark is spelled out on the call or the callee; a group may have other users.
fn unmark_leaf(scene: Scene, call: InstId) -> Option<Fix> {
    let view = scene.states.graph.view;
    let (inst, mut patch) = (&view.body[call], Patch::new(scene));
    let callee = &view.module.functions[view.module.as_function(inst.callee()?.value)?];
    let places = [
        (inst.call()?.attributes.function, inst.call()?.args_end, inst.span.end),
        (callee.attributes.function, callee.name_span.end, callee.gc_offset),
    ];
    for (set, start, end) in places {
        if view.module.attribute_sets[set].string(Symbol::GC_LEAF_FUNCTION).is_some() {
            let (before, after) = scene.text.get(Span { start, end }.range())?.split_once(LEAF)?;
            let value = after
                .strip_prefix("=\"")
                .and_then(|value| value.find('"'))
                .map_or(0, |len| len + 3);
            let start = start as usize;
            let mark = Span::new(
                start + before.trim_end_matches(' ').len(),
                start + before.len() + LEAF.len() + value,
            );
            patch.replace(mark, String::new())?;
        }
    }
    patch.finish(format!("Remove `{LEAF}`"))
}

fn manage(scene: Scene, space: u32) -> Option<Fix> {
    let mut wider = scene.strategy.clone();
    wider.address_spaces.as_mut()?.push(space);
    let known = scene.strategies.iter().filter(|(known, _)| known.name == wider.name);
    let mut patch = Patch::new(scene);
    match known.collect::<Vec<_>>()[..] {
        [.., (_, Some(comment))] => patch.replace(*comment, wider.comment())?,
        [(builtin, None)] if Strategies::default().get(&builtin.name).is_some() => {
            patch.insert(scene.states.graph.view.function.span.start, wider.comment() + "\n");
        }
        // A definition from outside the text outranks any comment.
        _ => return None,
    }
    patch.finish(format!("Have `{}` manage address space {space} too", wider.name))
}
