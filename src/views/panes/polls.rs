//! Marks on the polls, and on the back edges that get none.

use rustc_hash::{FxHashMap, FxHashSet};

use super::function::PaneFunction;
use crate::api::page::{Mark, MarkKind};
use crate::explain::poll_verdict;
use crate::ir::{InstId, Origin, Reason};
use crate::passes::polls::Placement;

/// The lines that get a poll in front of them, and the other branches that close a cycle.
pub fn in_source(function: &PaneFunction, placement: &Placement) -> Vec<Mark> {
    let spans: FxHashMap<_, _> = function.insts.iter().copied().collect();
    let entry = placement.entry.filter(|_| placement.is_done);
    let entry = entry.map(|site| (site, MarkKind::Poll, "◇ entry poll".to_owned()));
    let edges = placement.back_edges.iter().map(|edge| {
        let is_polled = edge.decision.polls() && placement.is_done;
        let kind = if is_polled { MarkKind::Poll } else { MarkKind::NoPoll };
        (edge.branch, kind, poll_verdict(placement, edge).text)
    });
    let mark = |(id, kind, label)| Some(function.mark(*spans.get(&id)?, kind, Some(label)));
    entry.into_iter().chain(edges).filter_map(mark).collect()
}

/// The instructions of each poll. Only the first says what they are.
pub fn in_output(
    function: &PaneFunction,
    placement: &Placement,
    is_wanted: impl Fn(InstId) -> bool,
) -> Vec<Mark> {
    let mut labelled = FxHashSet::default();
    let mark = |&(id, span): &(InstId, _)| {
        let body = function.view.body;
        let origin = match body[id].origin? {
            Origin { reason: Reason::Statepoint, cause, .. } => body[cause?].origin?,
            own => own,
        };
        (origin.reason == Reason::Poll).then_some(())?;
        let label =
            if origin.cause == placement.entry { "◇ entry poll" } else { "◇ back-edge poll" };
        Some(function.mark(
            span,
            MarkKind::Poll,
            labelled.insert(origin.cause).then(|| label.into()),
        ))
    };
    function.insts.iter().filter(|&&(id, _)| is_wanted(id)).filter_map(mark).collect()
}
