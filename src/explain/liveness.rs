//! What is live across a call, why, and what becomes of it.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::prose::{badge, fact, list, say, sentences};
use super::{Study, hidden};
use crate::api::page::inspect::{Badge, Card, Fact, Hue, Prose};
use crate::ir::{DenseId, InstId, Reason, Symbol, Value};
use crate::passes::rewrite::{Fate, Live, Safepoint};
use crate::wording;

/// For a call that gets wrapped, or its statepoint.
pub fn card(study: &Study, id: InstId) -> Option<Card> {
    let is_result = study.inst(id).reason() == Some(Reason::CallResult);
    let safepoint = study.safepoint(id).filter(|_| !is_result)?;
    let card = Card::titled("Live across it");
    let unseen = hidden::across(study, safepoint.call);
    if safepoint.live.is_empty() {
        let nothing = match unseen {
            Some(_) => say!("Nothing that the rewrite sees, so it relocates nothing."),
            None => say!(
                "Nothing: no GC pointer from before the call is needed during or after it. So there \
                 is nothing to relocate."
            ),
        };
        return Some(card.saying([nothing]).saying(unseen));
    }
    let describe = |live: &Live| Fact {
        term: study.name(live.value),
        badge: Some(fate_badge(live.fate)),
        text: sentences(reasons(study, safepoint, live.value).chain(fate(study, safepoint, live))),
    };
    let card = card.badged(wording::count(safepoint.live.len(), "pointer"), Hue::Plain).saying([say!(
        "These were defined before the call and are still needed, so each must follow its object."
    )]);
    Some(card.saying(unseen).listing(&safepoint.live, describe))
}

/// The safepoints that a pointer is live across.
pub fn crossings(study: &Study, pointer: Value) -> Option<Card> {
    let value = study.value_before(pointer);
    let is_planned = value.is_local() && study.planned.holds(value) && study.is_gc_pointer(value);
    if !is_planned || study.safepoints.is_empty() {
        return None;
    }
    let crossed = study.safepoints.iter().filter_map(|safepoint| {
        Some((safepoint, safepoint.live.iter().find(|live| live.value == value)?))
    });
    let crossed: Vec<_> = crossed.collect();
    let card = Card::titled(say!("Where {} is live", study.name(value)));
    let copied = hidden::copy_of(study, value);
    if crossed.is_empty() {
        let never = match copied {
            Some(_) => say!("Across no safepoint, so it is never relocated."),
            None => say!("Across no safepoint, so it never needs relocating."),
        };
        return Some(card.saying([never]).saying(copied));
    }
    let card =
        card.badged(wording::count(crossed.len(), "safepoint"), Hue::Statepoint).saying(copied);
    Some(card.listing(crossed, |(safepoint, live)| {
        let text = reasons(study, safepoint, value).chain(fate(study, safepoint, live));
        Fact {
            badge: Some(fate_badge(live.fate)),
            ..fact(study.line(safepoint.call), sentences(text))
        }
    }))
}

fn fate_badge(fate: Fate) -> Badge {
    match fate {
        Fate::Relocated { .. } => badge("relocated", Hue::Relocated),
        Fate::RematerializedAfter { .. } | Fate::RematerializedAtUses { .. } => {
            badge("recomputed", Hue::Inserted)
        }
        Fate::ConstantBase => badge("cannot move", Hue::Plain),
    }
}

/// What is done about a derived pointer, with the cost against the threshold.
pub fn fate(study: &Study, safepoint: &Safepoint, live: &Live) -> Option<Prose> {
    let (base, threshold) = (study.name(live.base), study.options.remat_threshold as usize);
    let on_edges = match study.planned.view.body[safepoint.call].is_invoke() {
        true => " on both edges together",
        false => "",
    };
    Some(match live.fate {
        _ if live.base == live.value => return None,
        Fate::ConstantBase => say!("Its base is a constant, so it is left out of the list."),
        Fate::Relocated { cost: None } => say!(
            "It points into {}, but no short chain of `getelementptr`s and casts leads there, so \
             it cannot be recomputed.",
            base
        ),
        Fate::Relocated { cost: Some(cost) } => say!(
            "Recomputing it from {} would cost {}{}, which is not below the threshold of {}.",
            base,
            usize::from(cost),
            on_edges,
            threshold
        ),
        Fate::RematerializedAfter { cost } => say!(
            "Recomputing it from {} after the call costs {}{}, below the threshold of {}.",
            base,
            usize::from(cost),
            on_edges,
            threshold
        ),
        Fate::RematerializedAtUses { cost } => say!(
            "Recomputing it from {} costs {}, below the threshold of {}. That is done at each use, \
             since it has no more uses than safepoints to cross.",
            base,
            usize::from(cost),
            threshold
        ),
    })
}

/// Every reason why `value`, which is live at `safepoint`, is.
pub fn reasons(study: &Study, safepoint: &Safepoint, value: Value) -> impl Iterator<Item = Prose> {
    let call = &study.planned.view.body[safepoint.call];
    let deopt = call.call().and_then(|call| call.bundle_range(Symbol::DEOPT)).unwrap_or_default();
    let places = || (0..call.operands.len()).filter(|&at| call.operand(at) == value);
    let derived: Vec<_> =
        safepoint.live.iter().filter(|live| live.base == value && live.value != value).collect();

    let mut reasons = Vec::from_iter(later_use(study, safepoint.call, value));
    if places().any(|at| deopt.contains(&at)) {
        reasons.push(say!("A `\"deopt\"` operand: the runtime may read it during the call."));
    }
    if reasons.is_empty() && places().next().is_some() {
        reasons.push(say!("An operand of the call itself, which LLVM counts as live."));
    }
    if !derived.is_empty() {
        reasons.push(say!("The base of {}.", list(&derived, |live| study.name(live.value))));
    }
    if reasons.is_empty() {
        reasons.push(say!("The base of a pointer that is live at a later safepoint."));
    }
    reasons.into_iter()
}

fn later_use(study: &Study, call: InstId, value: Value) -> Option<Prose> {
    let planned = &study.planned;
    let user = nearest_use(study, call, value)?;
    let place = |id| {
        let at = planned.positions()[id];
        (planned.cfg().rank(at.block), at.index)
    };
    let line = study.line(user);
    Some(match planned.view.body[user].reason() {
        Some(Reason::Base) if value == Value::Inst(user) => {
            say!("It holds the base of {} for the loop's next trip.", study.subject(user))
        }
        Some(Reason::Base) => say!("Feeds the base {} on {}.", study.name(Value::Inst(user)), line),
        _ if planned.has_sunk(user, &study.source) => {
            say!("Used by the compare on {}, which is moved down to its branch.", line)
        }
        _ if place(user) < place(call) => say!("Used on {}, on the loop's next trip.", line),
        _ => say!("Used later, on {}.", line),
    })
}

/// The first user of `value` on a shortest path from `call` that does not define it anew.
fn nearest_use(study: &Study, call: InstId, value: Value) -> Option<InstId> {
    let (planned, body) = (&study.planned, study.planned.view.body);
    let (start, home) =
        (planned.positions()[call], value.inst().and_then(|id| planned.block_of(id)));
    let mut seen = FixedBitSet::with_capacity(body.blocks.len());
    seen.extend(home.map(DenseId::index));
    let mut pending = VecDeque::from([(start.block, start.index as usize + 1)]);
    while let Some((block, first)) = pending.pop_front() {
        let mut rest = body[block].insts[first..].iter().copied().filter(|&id| id != call);
        let reads = |id: InstId| body[id].uses().iter().any(|read| read.value == value);
        if let Some(user) = rest.find(|&id| reads(id)) {
            return Some(user);
        }
        for &next in planned.cfg().successors(block) {
            let takes = |phi: InstId| {
                body[phi].incoming().any(|(input, from)| (input.value, from) == (value, block))
            };
            // A twin stands before its phi, and the phi that was written is the better reason.
            if let Some(&phi) = body.phis(next).iter().rfind(|&&phi| takes(phi)) {
                return Some(phi);
            }
            if !seen.put(next.index()) {
                pending.push_back((next, body.phis(next).len()));
            }
        }
    }
    None
}
