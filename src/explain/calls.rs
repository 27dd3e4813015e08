//! Whether a call is a safepoint, and why.

use super::Study;
use super::prose::{code, marked, say};
use crate::analysis::{CallClass, Leaf, classify_call};
use crate::api::page::inspect::{Card, Hue, Prose};
use crate::ir::{Inst, InstId, Intrinsic, Reason, Symbol, Value};

pub fn card(study: &Study, id: InstId) -> Option<Card> {
    let id = Some(id).filter(|&id| study.inst(id).reason() != Some(Reason::CallResult))?;
    let id = study.call_behind(id);
    let snapshot =
        if study.planned.holds(Value::Inst(id)) { &study.planned } else { &study.source };
    let call = &Some(snapshot).filter(|it| it.knows(Value::Inst(id)))?.view.body[id];
    let intrinsic = study.module().intrinsic_of(call);
    if matches!(intrinsic, Some(Intrinsic::Relocate | Intrinsic::Result)) {
        return None;
    }
    let callee = code(study.callee_text(id));
    let card = Card::titled(say!("Call to {}", &callee));
    Some(match classify_call(snapshot.view, call)? {
        CallClass::Statepoint => return None,
        CallClass::Leaf(why) => card.badged("not a safepoint", Hue::Plain).saying([
            leaf(why, &callee),
            say!("So it stays a plain call, and no pointer is relocated after it."),
        ]),
        CallClass::MustTail => card.badged("not a safepoint", Hue::Plain).saying([say!(
            "It may collect, but it is a `musttail` call. This frame is gone by then, so it holds \
             nothing to relocate."
        )]),
        CallClass::Safepoint if study.safepoint(id).is_some() => card
            .badged("safepoint", Hue::Statepoint)
            .saying([may_collect(study, call, &callee), becomes(study, id, intrinsic)])
            .saying(edges(study, id, call)),
        CallClass::Safepoint => card
            .badged("not wrapped", Hue::Plain)
            .saying([may_collect(study, call, &callee)])
            .saying(left_plain(study, id, call)),
    })
}

fn leaf(why: Leaf, callee: &Prose) -> Prose {
    match why {
        Leaf::MarkedCall => say!(
            "The call is marked `\"gc-leaf-function\"`: a promise that the collector never runs \
             during it."
        ),
        Leaf::MarkedCallee => say!(
            "{} is marked `\"gc-leaf-function\"`: a promise that the collector never runs during it.",
            callee
        ),
        Leaf::Intrinsic => say!("{} is an intrinsic, and LLVM takes it never to collect.", callee),
        Leaf::Library => say!(
            "{} has the name and prototype of a C or C++ library function, and LLVM takes those \
             never to collect. `nobuiltin` on the call would make it a safepoint.",
            callee
        ),
        Leaf::InlineAsm => say!(
            "Inline assembly cannot be wrapped in a statepoint. `opt` tries to, and writes invalid \
             IR, unless the call is marked `\"gc-leaf-function\"`."
        ),
    }
}

fn may_collect(study: &Study, call: &Inst, callee: &Prose) -> Prose {
    let module = study.module();
    let is_direct = call.callee().and_then(|callee| module.as_function(callee.value)).is_some();
    let why = match module.intrinsic_of(call) {
        Some(Intrinsic::Deoptimize) => say!("It hands this frame over to the runtime"),
        Some(_) => say!("An element-atomic copy can take long, so the runtime may pause it"),
        None if is_direct => {
            say!("Neither {} nor the call is marked `\"gc-leaf-function\"`", callee)
        }
        None => say!("The callee is not known, and the call is not marked `\"gc-leaf-function\"`"),
    };
    say!("{}. So the collector may run during this call, and move any object.", why)
}

fn becomes(study: &Study, id: InstId, intrinsic: Option<Intrinsic>) -> Prose {
    let statepoint = study.inst_after(id).filter(|&statepoint| statepoint != id);
    let statepoint = match statepoint {
        Some(token) => Prose::from("a statepoint").linked(study.target(Value::Inst(token))),
        None => "a statepoint".into(),
    };
    match intrinsic {
        None => say!(
            "The rewrite makes it {}: the same call, with a list of the pointers that the \
             collector must find and update.",
            statepoint
        ),
        Some(Intrinsic::Deoptimize) => {
            say!(
                "The rewrite makes it {} on `@__llvm_deoptimize`, which never returns.",
                statepoint
            )
        }
        Some(_) => say!(
            "The rewrite makes it {} on a routine that takes each pointer as a base and an offset, \
             since both objects may move half-way.",
            statepoint
        ),
    }
}

fn edges(study: &Study, id: InstId, call: &Inst) -> Option<Prose> {
    if study.source.knows(Value::Inst(id))
        && study.source.view.body[id].is_invoke()
        && !call.is_invoke()
    {
        return Some(say!("It is `nounwind`, so the `invoke` first becomes a `call`."));
    }
    let [normal, unwind] = call.successors().map(Value::Block).collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(say!(
        "Objects may have moved whether it returns or throws, so both {} and {} open with relocates.",
        study.name(normal),
        study.name(unwind)
    ))
}

/// Why a call that may collect is not wrapped. That it is dead code has a card of its own.
fn left_plain(study: &Study, id: InstId, call: &Inst) -> Option<Prose> {
    if !study.options.allow_no_deopt && call.bundle(Symbol::DEOPT).is_none() {
        return Some(say!(
            "It has no `\"deopt\"` bundle, and the settings wrap only calls that do."
        ));
    }
    study.left_alone.as_deref().filter(|_| study.planned.holds(Value::Inst(id))).map(marked)
}
