//! The answers of the inspector, the stages and the graph.
//!
//! Nothing here decides anything. Liveness, bases and costs are read from the rewriter's record,
//! states from the verifier, and the purpose of an instruction from its origin.

mod attributes;
mod bases;
mod calls;
mod casts;
mod changes;
mod edits;
mod families;
mod focus;
mod function;
mod graph;
mod hidden;
mod liveness;
mod polls;
mod prose;
mod snapshot;
mod statepoints;
mod states;
mod study;

pub use changes::{Change, changes};
pub use families::Families;
pub use graph::{graph, no_function};
pub use polls::verdict as poll_verdict;
pub use study::{Lazy, Study};

use crate::api::page::inspect::{Card, Target};
use focus::Focus;
use snapshot::Snapshot;

/// The most particular card first, and last the function's.
pub fn inspect(study: &Study, target: Target) -> Vec<Card> {
    let focus = Focus::of(study, target);
    let mut about_inst = Vec::new();
    if let Some(id) = focus.inst {
        about_inst.extend(edits::card(study, id));
        about_inst.extend(calls::card(study, id));
        about_inst.extend(liveness::card(study, id));
        about_inst.extend(statepoints::card(study, id));
        about_inst.extend(polls::cards(study, id));
    }
    let mut about_pointer = Vec::new();
    if let Some(pointer) = focus.pointer {
        about_pointer.extend(states::card(study, pointer, focus.read_at));
        about_pointer.extend(bases::card(study, pointer));
        match (casts::card(study, pointer), about_pointer.last_mut()) {
            (None, Some(card)) => card.facts.push(casts::none()),
            (stripped, _) => about_pointer.extend(stripped),
        }
        about_pointer.extend(liveness::crossings(study, pointer));
    }
    let (first, second) =
        if focus.is_on_operand { (about_pointer, about_inst) } else { (about_inst, about_pointer) };
    let attributes = attributes::card(study, focus.inst);
    first
        .into_iter()
        .chain(second)
        .chain(attributes)
        .chain(polls::overview(study))
        .chain([function::card(study)])
        .collect()
}
