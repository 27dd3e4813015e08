//! The operands of `gc.statepoint`, `gc.relocate` and `gc.result`, named and explained.

use super::prose::{badge, code, fact, list, say, sentences};
use super::{Study, liveness};
use crate::api::page::inspect::{Card, Fact, Hue, Prose};
use crate::ir::{IndexSet, Inst, InstId, Intrinsic, Operand, Relocate, Statepoint, Symbol, Value};

pub fn card(study: &Study, id: InstId) -> Option<Card> {
    let (module, pane) = (study.module(), study.pane());
    let inst = &Some(pane).filter(|pane| pane.holds(Value::Inst(id)))?.view.body[id];
    match module.intrinsic_of(inst)? {
        Intrinsic::Statepoint => Some(statepoint(study, id, Statepoint::of(module, inst)?)),
        Intrinsic::Relocate => Some(relocate(study, id, Relocate::of(module, inst)?)),
        Intrinsic::Result => Some(result(study, id, inst)),
        _ => None,
    }
}

fn statepoint(study: &Study, id: InstId, statepoint: Statepoint) -> Card {
    let card = Card::titled(say!("Statepoint {}", study.name(Value::Inst(id))))
        .badged("safepoint", Hue::Statepoint)
        .saying([say!(
            "It calls {}, during which the collector may move objects. Its token ties it to the \
             `gc.result` and the `gc.relocate`s that follow.",
            code(study.callee_text(id))
        )])
        .saying(forgotten(study, id));
    let card = card.listing(operands(study, statepoint), |fact| fact);
    let relocates: Vec<_> = study.pane().relocates().filter(|found| found.2 == id).collect();
    let live = statepoint.inst.bundle(Symbol::GC_LIVE).unwrap_or_default();
    card.listing(live.iter().enumerate(), |(index, entry)| {
        let picks = |relocate: Relocate| relocate.index(Relocate::DERIVED) == Some(index);
        let copies: Vec<_> = relocates.iter().filter(|found| picks(found.1)).collect();
        let fate = match copies.is_empty() {
            true => say!("No relocate asks for its new address"),
            false => {
                say!("It comes back as {}", list(&copies, |found| study.name(Value::Inst(found.0))))
            }
        };
        let text = say!("The collector may update {}. {}.", study.name(entry.value), fate);
        fact(say!("`\"gc-live\"` {}", index), text)
    })
}

/// The pointers that this statepoint leaves stale, and that are then used.
fn forgotten(study: &Study, id: InstId) -> Option<Prose> {
    let states = study.states().filter(|_| study.is_finished)?;
    let caused = states.illegal_uses.iter().filter(|found| found.safepoint == id);
    let users: IndexSet<_> = caused.map(|found| (found.definition, found.at.user)).collect();
    let users: Vec<_> = users.into_iter().collect();
    let describe = |&(value, user): &_| say!("{} on {}", study.name(value), study.line(user));
    (!users.is_empty())
        .then(|| say!("An address from before it is used after it: {}.", list(&users, describe)))
}

fn operands(study: &Study, statepoint: Statepoint) -> Vec<Fact> {
    let args = statepoint.inst.args();
    let names = |operands: &[Operand]| list(operands, |operand| study.name(operand.value));
    let fixed = [
        (Statepoint::ID, "ID", say!("Copied to the stack map, where the runtime can look it up.")),
        (Statepoint::PATCH_BYTES, "Patch bytes", patch_bytes(statepoint)),
        (
            Statepoint::TARGET,
            "Callee",
            say!("What is really called. `elementtype` gives its type."),
        ),
        (Statepoint::ARG_COUNT, "Argument count", say!("How many operands go to the callee.")),
        (Statepoint::FLAGS, "Flags", flags(statepoint)),
    ];
    let explained = |term: &str, operands: &[Operand], text| {
        fact(say!(term), say!("{}. {}", names(operands), text))
    };
    let mut facts: Vec<_> = (fixed.into_iter())
        .filter_map(|(at, term, text)| Some(explained(term, args.get(at..=at)?, text)))
        .collect();
    if let Some(passed) = statepoint.call_args() {
        if !passed.is_empty() {
            facts.push(explained("Arguments", passed, say!("Passed to the callee as they are.")));
        }
        let counts = &args[Statepoint::FIRST_ARG + passed.len()..];
        if !counts.is_empty() {
            let text = say!("They once counted transition and deopt operands, and must now be 0.");
            facts.push(explained("Last two", counts, text));
        }
    }
    let bundles = [
        (Symbol::DEOPT, "`\"deopt\"`", "What the runtime needs to resume this frame elsewhere."),
        (Symbol::GC_TRANSITION, "`\"gc-transition\"`", "For the code that leaves managed code."),
    ];
    for (tag, term, text) in bundles {
        if let Some(inputs) = statepoint.inst.bundle(tag).filter(|inputs| !inputs.is_empty()) {
            facts.push(explained(term, inputs, say!(text)));
        }
    }
    if statepoint.inst.bundle(Symbol::GC_LIVE).is_none_or(<[_]>::is_empty) {
        facts.push(fact(code("\"gc-live\""), say!("None: the collector is told of no pointer.")));
    }
    facts
}

fn patch_bytes(statepoint: Statepoint) -> Prose {
    match statepoint.int(Statepoint::PATCH_BYTES) {
        Some(0) => say!("An ordinary call is emitted, with no room for patching."),
        _ => say!("That many bytes of no-ops replace the call, for the runtime to patch."),
    }
}

fn flags(statepoint: Statepoint) -> Prose {
    let transition = say!("The callee runs outside the collector's care: a GC transition.");
    let live_in = say!("Deopt operands need only be live on entry to the call.");
    match statepoint.int(Statepoint::FLAGS) {
        Some(0) => say!("None is set."),
        Some(1) => transition,
        Some(2) => live_in,
        Some(3) => sentences([transition, live_in]),
        _ => say!("Only 0 to 3 have a meaning."),
    }
}

fn relocate(study: &Study, id: InstId, relocate: Relocate) -> Card {
    let card = Card::titled(say!("Relocate {}", study.name(Value::Inst(id))));
    let Some((token, statepoint)) = study.pane().statepoint_of(relocate.inst) else {
        return card.saying([say!("Its token is no statepoint's, so it relocates nothing.")]);
    };
    let (base, derived) = (relocate.base(statepoint), relocate.derived(statepoint));
    let summary = derived.map(|derived| {
        say!(
            "Where {} points after {}. If the object did not move, that is the same address.",
            study.name(derived.value),
            study.the_call(token)
        )
    });
    let tie = match relocate.token() == Value::Inst(token) {
        true => say!("{}, the statepoint.", study.name(relocate.token())),
        false => say!(
            "{}. A statepoint that throws gives no token, so its landing pad stands for it.",
            study.name(relocate.token())
        ),
    };
    let entry = |term, position, entry: Option<Operand>, meaning| {
        let index = code(study.text(relocate.inst.operand(position)));
        match entry {
            Some(entry) => {
                fact(term, say!("{} picks {}, {}.", index, study.name(entry.value), meaning))
            }
            None => Fact {
                badge: Some(badge("out of range", Hue::Error)),
                ..fact(term, say!("{} picks nothing from `\"gc-live\"`.", index))
            },
        }
    };
    let is_base = base.map(|base| base.value) == derived.map(|derived| derived.value);
    let meaning = match is_base {
        true => "the pointer to relocate. It is its own base",
        false => "the pointer to relocate. It keeps its distance from the base",
    };
    let facts = [
        fact("Token", tie),
        entry("Base index", Relocate::BASE, base, "by which the collector finds the object"),
        entry("Derived index", Relocate::DERIVED, derived, meaning),
    ];
    card.badged("new address", Hue::Relocated)
        .saying(summary)
        .saying([say!("Its indices point into the statepoint's `\"gc-live\"` list.")])
        .listing(facts.into_iter().chain(why_relocated(study, relocate.inst)), |fact| fact)
}

fn why_relocated(study: &Study, relocate: &Inst) -> Option<Fact> {
    let origin = relocate.origin?;
    let safepoint = study.safepoint(origin.cause?)?;
    let live = safepoint.live.iter().find(|live| Some(live.value) == origin.subject)?;
    let reasons = liveness::reasons(study, safepoint, live.value);
    let text = sentences(reasons.chain(liveness::fate(study, safepoint, live)));
    Some(fact(say!("Why {}", study.name(live.value)), text))
}

fn result(study: &Study, id: InstId, inst: &Inst) -> Card {
    let text = match study.pane().statepoint_of(inst) {
        Some((token, _)) => say!(
            "The value of {}. A statepoint's own value is its token, so `gc.result` fetches what \
             the callee returned.",
            study.the_call(token)
        ),
        None => say!("Its token is no statepoint's, so it has no value to fetch."),
    };
    Card::titled(say!("Result {}", study.name(Value::Inst(id)))).saying([text])
}
