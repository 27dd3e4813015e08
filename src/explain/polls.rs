//! Why each back edge has a poll or none, and what a poll is for.

use super::prose::{badge, fact, say};
use super::{Study, liveness};
use crate::analysis::COUNTED_BITS;
use crate::api::page::inspect::{Badge, Card, Fact, Hue, Prose};
use crate::ir::{BlockId, InstId, Reason, Value};
use crate::passes::polls::{BackEdge, Decision, Placement, Uncounted};
use crate::wording::grouped;

/// What the panes, the graph and the inspector call the decision about an edge.
pub fn verdict(placement: &Placement, edge: &BackEdge) -> Badge {
    match edge.decision {
        Decision::Polled(_) | Decision::Shared if placement.is_done => {
            badge("◇ poll", Hue::Statepoint)
        }
        Decision::Polled(_) | Decision::Shared => badge("needs a poll", Hue::Unrelocated),
        Decision::Counted(_) => badge("no poll: counted", Hue::Plain),
        Decision::Calls(_) => badge("no poll: has a call", Hue::Plain),
        Decision::Irreducible => badge("no poll: irreducible", Hue::Unrelocated),
        Decision::NotAsked => badge("no poll", Hue::Plain),
    }
}

/// For the edge from the terminator `end` of the After pane to the block `to`.
pub fn on_edge(study: &Study, end: InstId, to: BlockId) -> Option<Badge> {
    // The rewrite may have replaced an `invoke`, or put a block behind it.
    let branch = study.inst(end).origin.and_then(|origin| origin.cause).unwrap_or(end);
    let placement = study.polls?;
    let edge = placement.back_edges.iter().find(|it| (it.branch, it.header) == (branch, to))?;
    Some(verdict(placement, edge))
}

/// For an instruction of a poll, one that has a poll before it, or one that closes a cycle.
pub fn cards(study: &Study, id: InstId) -> Vec<Card> {
    let Some(placement) = study.polls else { return Vec::new() };
    let id = study.call_behind(id);
    let site_of = |id| study.inst(id).origin.filter(|origin| origin.reason == Reason::Poll)?.cause;
    let site = site_of(id).unwrap_or(id);
    let mut cards = Vec::new();
    if site != id {
        cards.push(Card::titled("Part of a poll").badged("inserted", Hue::Inserted).saying([
            say!(
                "A poll lets the collector run if it is waiting. This one comes from \
             `@gc.safepoint_poll`, and stands before {}.",
                study.line(site)
            ),
        ]));
    }
    if placement.entry == Some(site) && placement.is_done {
        cards.push(Card::titled("Entry poll").badged("◇ poll", Hue::Statepoint).saying([entry()]));
    }
    for edge in placement.back_edges.iter().filter(|edge| edge.branch == site) {
        let title = say!("Back edge to {}", study.name(Value::Block(edge.header)));
        let card = Card { badge: Some(verdict(placement, edge)), ..Card::titled(title) };
        cards.push(card.saying([why(study, edge)]).saying(consequence(placement, edge)));
    }
    // A call has such a card of its own.
    if study.inst(id).call().is_none() && site == id {
        let call = study.safepoints.iter().find(|found| site_of(found.call) == Some(site));
        let live = call.and_then(|found| liveness::card(study, found.call));
        cards.extend(live.map(|card| Card { title: "Live across the poll".into(), ..card }));
    }
    cards
}

/// All the function's polls and back edges.
pub fn overview(study: &Study) -> Option<Card> {
    let placement = study.polls?;
    let mut card = Card::titled("Polls");
    if !placement.is_done {
        card = card.saying([say!("None is placed, for want of a poll function. See Problems.")]);
    }
    card.facts.extend(placement.entry.filter(|_| placement.is_done).map(|site| Fact {
        badge: Some(badge("◇ entry poll", Hue::Statepoint)),
        ..fact(study.line(site), say!("Every run passes here before it calls anything."))
    }));
    Some(card.listing(&placement.back_edges, |edge| Fact {
        badge: Some(verdict(placement, edge)),
        ..fact(study.line(edge.branch), why(study, edge))
    }))
}

fn entry() -> Prose {
    say!(
        "Each function polls once on entry, so that a recursion cannot keep the collector waiting. \
         The poll stands as late as it can: before the first call, or else the first branch or merge."
    )
}

fn why(study: &Study, edge: &BackEdge) -> Prose {
    match edge.decision {
        Decision::Counted(bound) => say!(
            "The loop is counted: the test on {} ends it after at most {}.",
            study.line(bound.exit),
            if bound.repeats == 0 {
                "1 trip".into()
            } else {
                grouped(bound.repeats + 1) + " trips"
            }
        ),
        Decision::Calls(call) => {
            say!("Every trip already passes {}, which is a safepoint.", study.the_call(call))
        }
        Decision::Irreducible => say!(
            "This cycle can be entered at more than one block, so LLVM does not take it for a loop."
        ),
        Decision::Shared => {
            say!("It needs none itself, but the same branch closes another loop, which does.")
        }
        Decision::NotAsked | Decision::Polled(Uncounted::Ignored) => say!("The options decide it."),
        Decision::Polled(Uncounted::NoBound) => {
            say!("No call lies on every way to this edge, and no bound on the trips can be proved.")
        }
        Decision::Polled(Uncounted::SeveralLatches) => say!(
            "No call lies on every way to this edge, and LLVM counts the trips only of a loop with \
             one back edge."
        ),
        Decision::Polled(Uncounted::TooLong(bound)) => say!(
            "No call lies on every way to this edge, and the test on {} lets the loop repeat {} \
             times, too many for a counted one.",
            study.line(bound.exit),
            grouped(bound.repeats)
        ),
    }
}

fn consequence(placement: &Placement, edge: &BackEdge) -> Option<Prose> {
    match edge.decision {
        Decision::Counted(_) => Some(say!(
            "LLVM trusts a loop of up to {} trips to end soon enough. A collection waits until it has.",
            grouped(1 << COUNTED_BITS)
        )),
        Decision::Irreducible => {
            Some(say!("Unless it holds a call, a collection may wait for it for ever."))
        }
        decision => (decision.polls() && placement.is_done).then(|| {
            say!("The poll stands before the branch, so the trip that leaves runs it too.")
        }),
    }
}
