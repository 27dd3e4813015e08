//! Why the rewrite inserted, moved or removed an instruction.

use super::prose::{fact, say};
use super::{Study, liveness};
use crate::api::page::inspect::{Card, Hue, Prose};
use crate::ir::{Inst, InstId, Intrinsic, Op, Origin, Reason, Value};
use crate::passes::rewrite::Fate;

pub fn card(study: &Study, id: InstId) -> Option<Card> {
    if let Some(origin) = study.inst(id).origin {
        return Some(inserted(study, id, origin)?.badged("inserted", Hue::Inserted));
    }
    if study.inst_after(id).is_none() {
        let card = Card::titled(say!("This {}", study.opcode(id))).badged("removed", Hue::Plain);
        return Some(card.saying([removed(study, id)]));
    }
    study.after.has_sunk(id, &study.source).then(|| {
        Card::titled("This compare").badged("moved", Hue::Inserted).saying([say!(
            "Only a branch uses it, so the rewrite moves it down to that branch. It then compares \
             the pointers as they are there, after any call on the way."
        )])
    })
}

/// `None` for statepoints, results and relocates, which have cards of their own.
fn inserted(study: &Study, id: InstId, origin: Origin) -> Option<Card> {
    let (name, inst) = (study.name(Value::Inst(id)), study.inst(id));
    let subject = study.subject(id);
    let (title, text) = match origin.reason {
        Reason::Statepoint | Reason::CallResult | Reason::Relocate | Reason::Poll => return None,
        Reason::Base => return Some(twin(study, id, subject)),
        Reason::Rematerialized => return rematerialised(study, id, origin),
        Reason::Join => {
            let card = Card::titled(say!("Joining phi {}", name)).saying([say!(
                "Different copies of {} meet here, because a safepoint gave it a new name on some \
                 path. This phi takes the newest copy on each edge.",
                subject
            )]);
            return Some(with_inputs(study, card, inst));
        }
        Reason::SplitEdge => (say!("Split edge"), split_edge(study, inst, origin)?),
        Reason::Splat => (
            say!("Broadcast {}", name),
            say!(
                "A `getelementptr` makes a vector of pointers from the single pointer {}. A vector \
                 needs a vector as its base, so the pointer is first copied into every lane.",
                subject
            ),
        ),
        Reason::Offset => (
            say!("Offset {}", name),
            say!(
                "Part of computing how far a pointer lies from its base, which {} needs. That \
                 distance stays the same when the object moves.",
                study.the_call(origin.cause?)
            ),
        ),
        Reason::Simplified => (
            say!("Simplified {}", study.opcode(id)),
            say!(
                "It replaces the {} on {}. {}",
                study.opcode(origin.cause?),
                study.line(origin.cause?),
                simplified(inst)
            ),
        ),
        Reason::PromotedSlot => (
            say!("Promoted slot"),
            say!(
                "The settings turn stack slots into SSA values before the rewrite, which follows \
                 only those. This stands for what the slot on {} held.",
                study.line_at(origin.cause.map_or(inst.span, |slot| study.inst(slot).span))
            ),
        ),
    };
    Some(Card::titled(title).saying([text]))
}

fn simplified(replacement: &Inst) -> Prose {
    match replacement.op {
        Op::Unreachable => say!("Control never gets past this point."),
        _ => say!("Not all of its edges can be taken, and the rewrite drops dead code first."),
    }
}

fn twin(study: &Study, id: InstId, subject: Prose) -> Card {
    let inst = study.inst(id);
    let card = Card::titled(say!("Base {} {}", study.opcode(id), study.name(Value::Inst(id))));
    if matches!(inst.op, Op::Cast(_)) {
        return card.saying([say!("The base of {}, cast into its address space.", subject)]);
    }
    let card = card.saying([
        say!(
            "The collector needs the object that {} points into, its base. Which one that is \
             depends on the input chosen at run time, and no existing value holds it.",
            &subject
        ),
        say!("So this twin makes the same choice as {}, among the bases of its inputs.", subject),
    ]);
    with_inputs(study, card, inst)
}

fn with_inputs(study: &Study, card: Card, phi: &Inst) -> Card {
    card.listing(phi.incoming().filter(|_| phi.is_phi()), |(input, from)| {
        fact(say!("From {}", study.name(Value::Block(from))), study.name(input.value))
    })
}

fn rematerialised(study: &Study, id: InstId, origin: Origin) -> Option<Card> {
    let (copied, cause) = (origin.subject?, origin.cause?);
    // A chain is copied in one piece, so the pointer that was wanted is the last of its links.
    let (body, at) = (study.after.view.body, study.after.positions().get(id)?);
    let mut wanted = (id, copied);
    for &next in &body[at.block].insts[at.index as usize + 1..] {
        let is_copy = body[next].reason() == Some(Reason::Rematerialized);
        if !is_copy || body[next].operand(0) != Value::Inst(wanted.0) {
            break;
        }
        wanted = (next, body[next].origin?.subject?);
    }
    let safepoints = study.safepoint(cause).into_iter().chain(study.safepoints);
    let mut lives = safepoints.flat_map(|at| at.live.iter().map(move |live| (at, live)));
    let (safepoint, live) = lives.find(|(_, live)| live.value == wanted.1)?;

    let moment = match live.fate {
        Fate::RematerializedAtUses { .. } => say!("just before its use on {}", study.line(cause)),
        _ => say!("after {}", study.the_call(cause)),
    };
    let step = match wanted.1 == copied {
        true => say!("Computes {} again", study.name(copied)),
        false => say!("A step in computing {} again", study.name(wanted.1)),
    };
    let card = Card::titled(say!("Rematerialised {}", study.name(Value::Inst(id))));
    Some(
        card.saying([say!("{} {}, from its relocated base. That saves a relocate.", step, moment)])
            .saying(liveness::fate(study, safepoint, live))
            .saying([say!(
                "A `getelementptr` with a variable index costs 2 more than one without."
            )]),
    )
}

fn split_edge(study: &Study, inst: &Inst, origin: Origin) -> Option<Prose> {
    Some(match origin.subject {
        Some(original) if inst.is_phi() => say!(
            "A shared landing pad was split, so that each `invoke` has its own. This phi brings \
             the values of {} together again.",
            study.name(original)
        ),
        Some(_) => say!(
            "A relocate on the unwind path names its statepoint by the landing pad, so a pad can \
             serve one statepoint only. This copy serves {}.",
            study.the_call(origin.cause?)
        ),
        None => say!(
            "The relocates of {} must open the blocks that it leads to, and run on no other path. \
             {} has other predecessors, so a new block is put in front of it.",
            study.the_call(origin.cause?),
            study.name(Value::Block(inst.successors().next()?))
        ),
    })
}

fn removed(study: &Study, id: InstId) -> Prose {
    let (inst, after) = (study.inst(id), study.after.view.body);
    let block = study.source.block_of(id).filter(|&block| study.after.holds(Value::Block(block)));
    let Some(end) = block.and_then(|block| after.terminator(block)).map(|end| &after[end]) else {
        return say!(
            "No path from the entry reaches its block, and the rewrite drops dead code first."
        );
    };
    let is_replaced = end.reason() == Some(Reason::Simplified);
    let is_cut = is_replaced && end.op == Op::Unreachable && end.span.start <= inst.span.start;
    match (&inst.op, study.module().intrinsic_of(inst)) {
        _ if is_cut || (is_replaced && inst.is_terminator()) => simplified(end),
        (Op::Phi, _) => say!("It has only one value to choose, so its users take that value."),
        _ if inst.is_pad() => say!("Several `invoke`s share it, so each gets a copy of its own."),
        (_, Some(Intrinsic::PointerBase)) => say!("Its users get the base that the rewrite finds."),
        (_, Some(Intrinsic::PointerOffset)) => {
            say!("Its users get the pointer's address less the address of its base.")
        }
        (_, Some(Intrinsic::InvariantStart)) => {
            say!("It says that memory never changes, but a collection may change any.")
        }
        (Op::Alloca { .. } | Op::Load(_) | Op::Store(_), _) | (_, Some(Intrinsic::Lifetime))
            if study.promotes_slots =>
        {
            say!("The settings turn stack slots into SSA values before the rewrite.")
        }
        _ => say!("Nothing uses it once dead code is gone."),
    }
}
