//! The bugs that lie between a function and its runtime. Only a description makes them visible.

mod barriers;
mod escapes;
mod fields;
mod globals;
mod references;
mod survey;

pub(super) use survey::Survey;

use super::finding::{Finding, MAX_FINDINGS, add_gc_name};
use super::invocation::Invocation;
use super::safepoints::is_marked_as_leaf;
use super::{Callees, Safepoints, States, unpolled_cycles};
use crate::analysis::POLL_FUNCTION;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{IndexSet, Inst};
use crate::program::Runtime;
use crate::strategy::Strategy;
use references::References;

/// `states` are of the function as the rewrite gets it.
pub fn findings(
    states: &States,
    strategy: &Strategy,
    safepoints: &Safepoints,
    callees: &Callees,
) -> Vec<Finding> {
    let Some(runtime) = callees.runtime else { return Vec::new() };
    let references = References { graph: &states.graph, strategy, runtime };
    let survey = callees.survey(runtime);
    let found = [
        barriers::missing(references, safepoints, survey),
        fields::unscanned(references, survey),
        globals::unregistered(references, safepoints, survey),
        escapes::interior_pointers(references, states, safepoints),
        Vec::from_iter(never_polled(states, safepoints, callees, runtime)),
    ];
    found
        .into_iter()
        .flat_map(|all| all.into_iter().take(MAX_FINDINGS))
        .map(Finding::from)
        .collect()
}

/// A function without a strategy gets no polls, so the runtime may wait for its loop in vain.
fn never_polled(
    states: &States,
    safepoints: &Safepoints,
    callees: &Callees,
    runtime: &Runtime,
) -> Option<Diagnostic> {
    let view = states.graph.view;
    let is_exempt =
        view.function.gc.is_some() || is_marked_as_leaf(view) || view.name() == POLL_FUNCTION;
    if is_exempt || !runtime.relies_on_polls || !callees.has_gc() {
        return None;
    }
    let calls: IndexSet<_> = safepoints.calls.keys().map(|&id| view.body[id].span).collect();
    let cycles = unpolled_cycles(view, &|inst: &Inst| calls.contains(&inst.span));
    let cycle = cycles.into_iter().find(|found| found.code == Code::UnpolledCycle)?;
    let message = format!("`@{}` names no GC, so this loop gets no poll", view.name());
    let mut routines = states
        .graph
        .insts()
        .filter_map(|(_, inst)| Invocation::of(view.module, inst)?.routine(Some(runtime)));
    let note = Diagnostic::suspicion(routines.any(|routine| routine.requests), Code::NotRewritten, cycle.span, message)
        .help("The runtime asks for collections, and waits for a poll. This is safe if the loop soon ends by itself.");
    Some(add_gc_name(note, view.function))
}
