//! Bugs that no pointer state shows, because a reference hides from the collector or is described
//! to it wrongly. A warning needs evidence in the function; mere suspicion is a note.

mod bases;
mod calls;
mod copies;
mod foreign;
mod interior;
mod leaves;
mod llvm_limits;
mod no_gc;
mod offsets;
mod slot_accesses;
mod slots;

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

pub use bases::{
    in_inserted_relocates, in_inserted_shuffles, in_pointer_queries, in_written_relocates,
};
pub use calls::{dropped_bundles, nonnull_across_casts};
pub use interior::base_of;
pub use leaves::CollectingFunctions;
pub use llvm_limits::{asserted_aggregate, lost_ways_of_passing};
pub use no_gc::forgotten_gc;

use super::States;
use super::epochs::Epochs;
use super::finding::{Finding, Words};
use super::graph::{ReachableCode, Use, is_metadata_argument};
use super::origins::Origins;
use crate::analysis::Table;
use crate::ir::{FunctionView, InstId, Statepoint, Value};
use crate::strategy::Strategy;

/// What the checks of one function's source share.
struct Context<'s, 'a> {
    view: FunctionView<'a>,
    words: Words<'a>,
    strategy: &'s Strategy,
    states: &'s States<'a>,
    graph: &'s ReachableCode<'a>,
    origins: &'s Origins<'a>,
    /// Of all that may collect, be it a statepoint or not.
    epochs: Epochs,
    has_plain_safepoints: bool,
    users: OnceCell<Table<Use>>,
}

/// How the function will be compiled.
pub struct Compilation<'s> {
    pub strategy: &'s Strategy,
    /// The plain calls that may collect.
    pub safepoints: &'s FxHashSet<InstId>,
    /// Whether an `alloca` is still there after any promotion.
    pub keeps_slot: &'s dyn Fn(InstId) -> bool,
    pub collecting: &'s CollectingFunctions,
}

/// `states` are the precise states of the function as it was written.
pub fn hidden_roots(states: &States, compilation: &Compilation) -> Vec<Finding> {
    let (graph, view) = (&states.graph, states.graph.view);
    let false_leaves = compilation.collecting.false_leaves(graph);
    let epochs = Epochs::new(graph, |id, inst| {
        Statepoint::of(view.module, inst).is_some()
            || compilation.safepoints.contains(&id)
            || false_leaves.contains_key(&id)
    });
    let mut findings = calls::library_allocators(states);
    if !epochs.has_safepoints() {
        return findings;
    }
    let context = Context {
        view,
        words: Words(view),
        strategy: compilation.strategy,
        states,
        graph,
        origins: &states.origins,
        epochs,
        has_plain_safepoints: !(compilation.safepoints.is_empty() && false_leaves.is_empty()),
        users: OnceCell::new(),
    };
    let slots = slot_accesses::all(&context);
    let kept = slots.iter().filter(|slot| (compilation.keeps_slot)(slot.alloca));
    findings.extend(kept.filter_map(|slot| slots::stale_content(&context, slot)));
    let copies = copies::Copies::new(&context, &slots);
    findings.extend(copies.findings());
    findings.extend(foreign::findings(&context, &copies));
    findings.extend(calls::unreported_safepoints(&context, compilation, &false_leaves));
    findings
}

impl Context<'_, '_> {
    /// The uses of a local in live code, in order.
    fn users(&self, value: Value) -> &[Use] {
        let body = self.view.body;
        let table = self.users.get_or_init(|| {
            let uses = self.graph.insts().flat_map(|(id, _)| self.graph.uses(id));
            let rows = uses.filter_map(|(at, value)| Some((body.local_index(value)? as u32, at)));
            let rows =
                rows.filter(|(_, at)| !is_metadata_argument(self.view, &body[at.user], at.index));
            Table::new(body.local_count(), &rows.collect::<Vec<_>>())
        });
        body.local_index(value).map_or(&[], |local| &table[local])
    }

    /// The first use that relies on the address in `value`, or in a pointer derived from it.
    fn reliant_use(&self, value: Value) -> Option<Use> {
        let (mut pending, mut seen) = (vec![value], FxHashSet::default());
        while let Some(value) = pending.pop() {
            for &at in self.users(value) {
                if self.states.derives(at.user) {
                    pending.extend(seen.insert(at.user).then_some(Value::Inst(at.user)));
                } else if !self.states.is_null_test(at) {
                    return Some(at);
                }
            }
        }
        None
    }
}
