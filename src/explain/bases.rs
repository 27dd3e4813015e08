//! A pointer's base, and the chain that leads to it.

use super::Study;
use super::prose::{fact, list, say};
use crate::analysis::{Stripping, strip_one};
use crate::api::page::inspect::{Card, Fact, Hue, Prose};
use crate::ir::{CastOp, IndexSet, Inst, InstId, Intrinsic, Op, Reason, Returns, Value};
use crate::passes::rewrite::Base;

pub fn card(study: &Study, pointer: Value) -> Option<Card> {
    if !pointer.is_local() || !study.is_gc_pointer(pointer) {
        return None;
    }
    let (name, original) = (study.name(pointer), original(study, pointer));
    let surveyed = surveyed_base(study, original)?;
    let base = recorded_base(study, original).unwrap_or(surveyed);
    let chain = chain(study, original, base);
    let listed_base = chain.last().and_then(|&last| relocated_base(study, last));

    let own = study.name(original);
    let doubt = if let Base::Value(base) = base { doubt(study, base) } else { None };
    let (word, verdict) = match (base, listed_base) {
        (_, Some(listed)) => (
            "derived",
            say!(
                "{} comes from a relocate of a pointer into {}. A further rewrite would take that \
                 relocate for a base.",
                own,
                study.name(listed)
            ),
        ),
        (Base::Value(base), _) if base == original && surveyed != Base::Value(base) => (
            "taken for a base",
            say!(
                "{} may be derived, but LLVM takes any `\"deopt\"` operand for a base unchecked.",
                own
            ),
        ),
        (Base::Value(base), _) if base == original && doubt.is_some() => {
            ("taken for a base", say!("The rewrite finds nothing that {} derives from.", own))
        }
        (Base::Value(base), _) if base == original => (
            "base",
            say!("{} is its own base: the collector takes it for the start of an object.", own),
        ),
        (Base::Value(base), _) if !base.is_local() => (
            "constant",
            say!("{} derives from constants only, so it has no object that moves.", own),
        ),
        (Base::Value(base), _) => (
            "derived",
            say!(
                "{} points into the object at {}, its base. The collector finds the object by the \
                 base, so the base stays live as long as this pointer does.",
                own,
                study.name(base)
            ),
        ),
        (Base::TwinOf(merge), _) => (
            "derived",
            say!(
                "No value holds the base of {}: it depends on the input that {} chooses. If a \
                 safepoint needed it, the rewrite would add a twin that chooses among the bases.",
                own,
                study.name(Value::Inst(merge))
            ),
        ),
    };
    let copy = (study.value_after(original) != study.value_after(pointer))
        .then(|| say!("{} is a later copy of {}.", &name, study.name(original)));
    let card = Card::titled(say!("Base of {}", name)).badged(word, Hue::Plain);
    Some(
        card.saying(copy)
            .saying([verdict])
            .saying(doubt)
            .listing(chain, |value| link(study, value)),
    )
}

/// The value that the rewrite made `pointer` a copy of, or else `pointer`.
fn original(study: &Study, pointer: Value) -> Value {
    use Reason::{CallResult, Join, Relocate, Rematerialized};
    let origin = pointer.inst().and_then(|id| study.inst(id).origin);
    let copy =
        origin.filter(|it| matches!(it.reason, CallResult | Join | Relocate | Rematerialized));
    copy.and_then(|origin| origin.subject).unwrap_or(pointer)
}

/// The base that the rewrite used, if the value is live anywhere.
fn recorded_base(study: &Study, value: Value) -> Option<Base> {
    let mut lives = study.safepoints.iter().flat_map(|safepoint| &safepoint.live);
    lives.find(|live| live.value == value).map(|live| Base::Value(live.base))
}

/// `None` in dead code.
fn surveyed_base(study: &Study, value: Value) -> Option<Base> {
    match value {
        Value::Inst(_) => study.bases.get(&value).copied(),
        _ => Some(Base::Value(value)),
    }
}

/// Why `base` need not be the start of an object, although the rewrite takes it for one.
fn doubt(study: &Study, base: Value) -> Option<Prose> {
    let view = study.planned.view;
    let inst = view.body.definition(base).filter(|inst| inst.origin.is_none())?;
    let returns = study.module().intrinsic_of(inst).map(|intrinsic| intrinsic.effects().2);
    let source = match (&inst.op, returns) {
        (Op::Cast(CastOp::IntToPtr), _) => "an integer",
        (Op::Cast(CastOp::AddrSpaceCast), _) => "a pointer that the collector does not manage",
        (Op::ExtractValue(_), _) => "a member of an aggregate",
        (_, Some(Returns::First | Returns::Computed)) => "another pointer by an intrinsic",
        _ => return None,
    };
    Some(say!(
        "{} is made from {}, and the rewrite takes it for the start of an object unchecked. If it \
         points inside one, or to where one used to be, the collector is misled.",
        study.name(base),
        source
    ))
}

/// From `value` back to its base, or to the merge that decides it.
fn chain(study: &Study, value: Value, base: Base) -> Vec<Value> {
    let view = study.planned.view;
    let mut chain = IndexSet::from_iter([value]);
    let mut at = value;
    while let Some(inst) = view.body.definition(at).filter(|_| Base::Value(at) != base) {
        let source = match inst.op {
            Op::GetElementPtr(_)
            | Op::Freeze
            | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => Some(inst.operand(0)),
            _ => strip_one(view, at, Stripping::Everything),
        };
        match source {
            Some(source) if chain.insert(source) => at = source,
            _ => break,
        }
    }
    chain.into_iter().collect()
}

/// The base that a written relocate names, unless it relocates that base itself.
fn relocated_base(study: &Study, value: Value) -> Option<Value> {
    let inst = study.planned.view.body.definition(value)?;
    let pair = study.planned.tokens.relocation(study.planned.view, inst)?;
    (pair.base.value != pair.derived.value).then_some(pair.base.value)
}

fn link(study: &Study, value: Value) -> Fact {
    let text = match value {
        Value::Inst(id) => definition(study, id, &study.planned.view.body[id]),
        Value::Param(_) => say!("An argument. Callers must pass bases."),
        _ => say!("A constant."),
    };
    fact(study.name(value), text)
}

fn definition(study: &Study, id: InstId, inst: &Inst) -> Prose {
    let (opcode, source) = (study.opcode(id), || study.name(inst.operand(0)));
    match inst.op {
        _ if inst.reason() == Some(Reason::Base) => {
            say!("Inserted to hold the base of {}.", study.subject(id))
        }
        Op::GetElementPtr(_) => say!("An offset from {}.", source()),
        Op::Freeze | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => {
            say!("The {} of {}, so into the same object.", opcode, source())
        }
        Op::Phi | Op::Select | Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => {
            let inputs = inst.operands.iter().map(|input| input.value);
            let inputs: IndexSet<_> = inputs.filter(|&input| input.block().is_none()).collect();
            let inputs: Vec<_> = inputs.into_iter().filter(|&it| study.is_gc_pointer(it)).collect();
            say!("The {} of {}.", opcode, list(&inputs, |&input| merged(study, id, input)))
        }
        Op::Load(_) => say!("Loaded from memory, which must hold only bases."),
        Op::Call(_) if study.module().intrinsic_of(inst) == Some(Intrinsic::Relocate) => {
            say!("A new address, from a statepoint.")
        }
        Op::Call(_) => say!("The result of {}.", study.the_call(id)),
        _ => say!("Made by {}, which the rewrite does not look through.", opcode),
    }
}

fn merged(study: &Study, merge: InstId, input: Value) -> Prose {
    let merge = Value::Inst(merge);
    let is_own = |base: Value| {
        let origin = study.planned.view.body.definition(base).and_then(|inst| inst.origin);
        base == merge
            || origin.is_some_and(|it| (it.reason, it.subject) == (Reason::Base, Some(merge)))
    };
    match surveyed_base(study, input) {
        _ if input == merge => say!("its own last value"),
        _ if !input.is_local() => study.name(input),
        Some(Base::Value(base)) if base == input => say!("{} (a base)", study.name(input)),
        // The merge's base is what is being explained, so it is no reason.
        Some(Base::Value(base)) if is_own(base) => {
            say!("{} (from an earlier trip round the loop)", study.name(input))
        }
        Some(Base::Value(base)) => say!("{} (base {})", study.name(input), study.name(base)),
        _ => study.name(input),
    }
}
