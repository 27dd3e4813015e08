//! A pointer's state at one place, and how it got there.

use super::prose::{badge, code, fact, list, say};
use super::{Study, hidden};
use crate::api::page::inspect::{Badge, Card, Fact, Hue, Prose};
use crate::ir::{IndexSet, InstId, Op, Statepoint, Value};
use crate::syntax::type_text;
use crate::verify::{Input, Point, State, States, Use};

pub fn state_badge(state: State) -> Badge {
    match state {
        State::Relocated => badge("relocated", Hue::Relocated),
        State::Unrelocated => badge("unrelocated", Hue::Unrelocated),
        State::Poisoned => badge("poisoned", Hue::Poisoned),
    }
}

/// `read_at` is in the pane that was asked about. States are those of the After pane.
pub fn card(study: &Study, pointer: Value, read_at: Option<Use>) -> Option<Card> {
    let card = to_the_verifier(study, pointer, read_at)?;
    let is_stale = |badge: &Badge| matches!(badge.hue, Hue::Unrelocated | Hue::Poisoned);
    if card.badge.as_ref().is_none_or(is_stale) {
        return Some(card);
    }
    Some(match hidden::source_of(study, pointer) {
        Some(caveat) => Card::titled(card.title)
            .badged("hidden root", Hue::Unrelocated)
            .saying([say!("LLVM's safepoint verifier finds nothing wrong with it."), caveat]),
        None => card,
    })
}

fn to_the_verifier(study: &Study, pointer: Value, read_at: Option<Use>) -> Option<Card> {
    let (states, value) = (study.states()?, study.value_after(pointer));
    if !value.is_local() || !study.after.holds(value) {
        return None;
    }
    let card = Card::titled(say!("{} here", study.name(pointer)));
    if !states.origins.can_move(value) {
        return Some(cannot_move(study, states, card, value));
    }
    let Some(read_at) = read_at else { return at_definition(study, states, card, value) };
    let at = use_after(study, read_at)?;
    let (read, point) = (states.graph.operand(at).value, states.graph.point(at));
    let Some(state) = states.of_use(at) else {
        return Some(card.saying([say!("This use can never run, so it has no state.")]));
    };
    if read != value && state == State::Relocated {
        return Some(replaced(study, states, card, (value, read), point));
    }
    let card = Card { badge: Some(state_badge(state)), ..card };
    if state == State::Relocated {
        return Some(card.saying([fresh(study, read)]));
    }
    let verdict = legality(study, states, at, read);
    Some(history(study, states, card, read, point)?.saying([verdict]))
}

/// The operand of `after` that stands where `at` does. Replacing a value keeps the operand's span.
fn use_after(study: &Study, at: Use) -> Option<Use> {
    if study.in_output {
        return Some(at);
    }
    let (span, user) =
        (study.source.view.body[at.user].operands[at.index].span, study.inst_after(at.user)?);
    let index = study.after.view.body[user].uses().iter().position(|read| read.span == span)?;
    Some(Use { user, index })
}

fn cannot_move(study: &Study, states: &States, card: Card, value: Value) -> Card {
    if states.origins.is_tracked(value) {
        return card.badged("cannot move", Hue::Plain).saying([say!(
            "The verifier traces it back to nothing on the heap, so no safepoint makes it stale."
        )]);
    }
    let ty = code(type_text(study.module(), study.after.view.type_of(value)));
    card.badged("not tracked", Hue::Plain).saying([say!(
        "The verifier does not take {} for a pointer into the collected heap. It never \
         calls it stale, even if it does point there.",
        ty
    )])
}

fn fresh(study: &Study, value: Value) -> Prose {
    say!(
        "No statepoint lies between the definition of {} and here, so any use of it is legal. \
         LLVM calls any such pointer relocated.",
        study.name(value)
    )
}

fn replaced(
    study: &Study,
    states: &States,
    card: Card,
    (written, read): (Value, Value),
    point: Point,
) -> Card {
    let trace =
        states.graph.dominates(written, point).then(|| states.trace(written, point)).flatten();
    let danger = trace.map(|trace| {
        say!(
            "As written, {} would be stale here: {} may have moved its object.",
            study.name(written),
            study.the_call(trace.safepoint)
        )
    });
    let remedy = say!("The rewrite makes this use read {}, which is up to date.", study.name(read));
    card.badged("replaced", Hue::Relocated).saying(danger).saying([remedy])
}

fn at_definition(study: &Study, states: &States, card: Card, value: Value) -> Option<Card> {
    let Some(state) = states.of_definition(value) else {
        return Some(card.saying([say!("This can never run, so it has no state.")]));
    };
    let misused = states.illegal_uses.iter().filter(|found| found.definition == value);
    let users: IndexSet<_> = misused.map(|found| found.at.user).collect();
    let users: Vec<_> = users.into_iter().collect();
    let misuse = (!users.is_empty())
        .then(|| say!("It is used while stale on {}.", list(&users, |&user| study.line(user))));
    let card = Card { badge: Some(state_badge(state)), ..card };
    let card = match (state, value.inst()) {
        (State::Relocated, _) | (_, None) => card.saying([say!(
            "It is up to date where it is defined, and stays so until the next statepoint. LLVM \
             calls any such pointer relocated."
        )]),
        (_, Some(id)) => history(study, states, card, value, just_after(study, id)?)?,
    };
    Some(card.saying(misuse))
}

fn just_after(study: &Study, id: InstId) -> Option<Point> {
    let at = study.after.positions().get(id)?;
    let next = study.after.view.body[at.block].insts.get(at.index as usize + 1);
    Some(next.map_or(Point::EndOf(at.block), |&next| Point::Before(next)))
}

/// Adds how `value` came to be stale at `point`.
fn history(study: &Study, states: &States, card: Card, value: Value, point: Point) -> Option<Card> {
    if states.at(value, point)? == State::Poisoned {
        return poison(study, states, card, value);
    }
    let trace = states.trace(value, point)?;
    let root = study.name(trace.root);
    let summary = say!(
        "It holds an address from before {}. The object may have moved since.",
        study.the_call(trace.safepoint)
    );
    let origin = match states.missed_statepoint(trace.root) {
        Some(own) => {
            fact(study.line(own), say!("{} takes its address from this statepoint.", root))
        }
        None => {
            fact(study.line_at(study.span(trace.root)), say!("{} is defined, up to date.", root))
        }
    };
    let steps =
        [origin, fact(study.line(trace.safepoint), say!("A statepoint may move its object."))];
    Some(card.saying([summary]).listing(steps, |step| step).listing(&trace.derivations, |&at| {
        let (made, from) = (Value::Inst(at.user), states.graph.operand(at).value);
        let text = say!("{} is made from the stale {}.", study.name(made), study.name(from));
        fact(study.line(at.user), text)
    }))
}

fn poison(study: &Study, states: &States, card: Card, value: Value) -> Option<Card> {
    let merge = poisoned_at(states, value.inst()?);
    let inputs: Vec<_> = states.inputs(merge).collect();
    let first = |state| inputs.iter().find(|input| input.state == Some(state));
    let name = study.name(Value::Inst(merge));
    let inherited = (Value::Inst(merge) != value)
        .then(|| say!("It is made from {}, which is poisoned.", &name));
    let cause = match (first(State::Relocated), first(State::Unrelocated)) {
        (Some(good), Some(stale)) => say!(
            "{} is relocated {} and unrelocated {}, so it is poisoned. It may only be passed on, or \
             compared with null.",
            name,
            way_in(study, states, good),
            way_in(study, states, stale)
        ),
        _ => say!(
            "{} was poisoned by what came round a loop before the loop's states were settled, and \
             it feeds that poison back to itself.",
            name
        ),
    };
    Some(card.saying(inherited).saying([cause]).listing(&inputs, |input| {
        let (name, point) = (study.name(input.value), states.graph.point(input.at));
        let text = match (input.state, states.trace(input.value, point)) {
            (None, _) => say!("{} cannot move.", name),
            (_, Some(trace)) => {
                let copy = newest_copy(study, states, input.value, point);
                let advice = copy.map(|copy| say!(" {} is up to date there.", study.name(copy)));
                let call = study.the_call(trace.safepoint);
                say!("{} is from before {}.{}", name, call, advice.unwrap_or_default())
            }
            (_, None) => say!("{} has crossed no statepoint.", name),
        };
        let term = match point {
            Point::EndOf(from) => say!("From {}", study.name(Value::Block(from))),
            Point::Before(_) => say!("Operand {}", input.at.index),
        };
        Fact { term, badge: input.state.map(state_badge), text }
    }))
}

/// The merge at which the poison in `id` arises: the nearest with both fresh and stale inputs.
fn poisoned_at(states: &States, id: InstId) -> InstId {
    let mut reached = IndexSet::from_iter([id]);
    let mut next = 0;
    while let Some(&at) = reached.get_index(next) {
        let having = |state| states.inputs(at).filter(move |input| input.state == Some(state));
        if having(State::Relocated).next().and(having(State::Unrelocated).next()).is_some() {
            return at;
        }
        reached.extend(having(State::Poisoned).filter_map(|input| input.value.inst()));
        next += 1;
    }
    reached.into_iter().rfind(|&at| states.graph.view.body[at].is_phi()).unwrap_or(id)
}

fn way_in(study: &Study, states: &States, input: &Input) -> Prose {
    match states.graph.point(input.at) {
        Point::EndOf(from) => say!("on the edge from {}", study.name(Value::Block(from))),
        Point::Before(_) => say!("if it picks {}", study.name(input.value)),
    }
}

fn legality(study: &Study, states: &States, at: Use, value: Value) -> Prose {
    let is_illegal = states.illegal_uses.iter().any(|found| found.at == at);
    match newest_copy(study, states, value, states.graph.point(at)) {
        _ if is_illegal && study.awaits_relocations() => {
            say!("This use is illegal for now: the last stage gives uses their relocated copies.")
        }
        Some(copy) if is_illegal => say!("This use is illegal. Use {} instead.", study.name(copy)),
        None if is_illegal => say!("This use is illegal."),
        _ if states.derives(at.user) => say!(
            "This use alone is legal: the {} only passes the address on, and its staleness too.",
            study.opcode(at.user)
        ),
        _ if matches!(study.inst(at.user).op, Op::ICmp(_)) => {
            say!("This compare is legal: moving objects cannot change its answer.")
        }
        _ => say!("This use is legal, since it reads no address."),
    }
}

/// A copy of `value` that is defined, and up to date, at `point`.
pub fn newest_copy(study: &Study, states: &States, value: Value, point: Point) -> Option<Value> {
    let (graph, body) = (&states.graph, study.after.view.body);
    let last = graph.block_of(point);
    let end = match point {
        Point::Before(id) => graph.positions[id].index as usize,
        Point::EndOf(block) => body[block].insts.len(),
    };
    let above = std::iter::successors(Some(last), |&block| graph.dominators.parent(block)).skip(1);
    let earlier = above.flat_map(|block| body[block].insts.iter().rev());
    let earlier = body[last].insts[..end].iter().rev().chain(earlier).copied();
    let since_statepoint =
        earlier.take_while(|&id| Statepoint::of(study.module(), &body[id]).is_none());
    since_statepoint.map(Value::Inst).find(|&copy| {
        states.at(copy, point) == Some(State::Relocated) && study.are_copies(copy, value)
    })
}
