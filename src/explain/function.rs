//! What the rewrite of a whole function costs.

use std::cmp::Reverse;

use super::Study;
use super::prose::{badge, code, fact, marked, say};
use crate::api::page::inspect::{Card, Fact, Hue, Prose};
use crate::diagnostic::Code;
use crate::ir::{IndexMap, InstId, Statepoint, Symbol};
use crate::wording;

/// Only the costliest statepoints are worth a look.
const MAX_LISTED: usize = 8;

pub fn card(study: &Study) -> Card {
    let view = study.source.view;
    let card = Card::titled(say!("Function {}", code(format!("@{}", view.name()))));
    if !view.function.is_defined() && !view.function.unreadable {
        return card.saying([declaration(study)]);
    }
    if let Some(error) = study.diagnostics.iter().find(|found| found.code == Code::LimitExceeded) {
        let card = card.badged("too large", Hue::Error);
        return card
            .saying([say!("{}.", marked(&error.message))])
            .listing(&error.labels, |label| {
                fact(study.line_at(label.span), marked(&label.message))
            });
    }
    let mut costs: Vec<_> = relocates_by_statepoint(study).into_iter().collect();
    let card = card.saying(study.left_alone.as_deref().map(marked));
    if costs.is_empty() {
        return card;
    }
    let (statepoints, relocates) =
        (costs.len(), costs.iter().map(|&(_, count)| count).sum::<usize>());
    costs.sort_by_key(|&(_, count)| Reverse(count));
    costs.retain(|&(_, count)| count > 0);
    let totals = say!(
        "{} and {}.",
        wording::count(statepoints, "statepoint"),
        wording::count(relocates, "relocate")
    );
    let lesson = match costs.is_empty() {
        true => say!("No pointer is relocated."),
        false => say!(
            "Each live pointer costs a relocate at each statepoint, and relocates are what make \
             such builds slow. These cost most:"
        ),
    };
    let unlisted = costs.len().saturating_sub(MAX_LISTED);
    let card = Card { unlisted, ..card.saying([say!("{} {}", totals, lesson)]) };
    card.listing(costs.into_iter().take(MAX_LISTED), |(id, count)| Fact {
        badge: Some(badge(wording::count(count, "relocate"), Hue::Relocated)),
        ..fact(study.line(id), code(study.callee_text(id)))
    })
}

/// For the statepoints that were written, and then for the calls that become one.
fn relocates_by_statepoint(study: &Study) -> IndexMap<InstId, usize> {
    let planned = &study.planned;
    let written =
        planned.insts().filter(|(_, inst)| Statepoint::of(study.module(), inst).is_some());
    let mut counts: IndexMap<_, _> = written.map(|(id, _)| (id, 0)).collect();
    for (_, _, statepoint) in planned.relocates() {
        *counts.entry(statepoint).or_default() += 1;
    }
    counts.extend(study.safepoints.iter().map(|safepoint| {
        let edges = if planned.view.body[safepoint.call].is_invoke() { 2 } else { 1 };
        (safepoint.call, edges * safepoint.relocated().count())
    }));
    counts
}

fn declaration(study: &Study) -> Prose {
    let function = study.source.view.function;
    let attributes = &study.module().attribute_sets[function.attributes.function];
    match attributes.string(Symbol::GC_LEAF_FUNCTION) {
        Some(_) => say!("It is marked `\"gc-leaf-function\"`, so no call to it is a safepoint."),
        None => {
            say!("It is only declared. Put the cursor on a call to see whether that may collect.")
        }
    }
}
