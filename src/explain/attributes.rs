//! Why attributes and metadata were removed.

use super::Study;
use super::prose::{code, fact, say};
use crate::api::page::inspect::{Card, Hue};
use crate::ir::{IndexSet, InstId, Symbol, Value};

/// For an instruction or, without one, for the function's prototype.
pub fn card(study: &Study, inst: Option<InstId>) -> Option<Card> {
    let call = inst.map(|id| study.call_behind(id));
    let here = study.stripped.iter().filter(|it| it.inst.map(|id| study.call_behind(id)) == call);
    let mut removed: IndexSet<_> = here.map(|it| (it.name, it.is_metadata)).collect();
    let dropped = call.and_then(|call| not_carried_over(study, call)).unwrap_or_default();
    removed.extend(dropped.into_iter().map(|name| (name, false)));
    if removed.is_empty() {
        return None;
    }
    let card = Card::titled(if inst.is_some() {
        "Promises made here"
    } else {
        "Promises of the prototype"
    });
    let card = card.badged("removed", Hue::Plain).saying([say!(
        "Before the rewrite, objects seem never to move. After it, a safepoint may move or free \
         any of them, so these no longer hold. They go from every function of the module."
    )]);
    Some(card.listing(removed, |(name, is_metadata)| {
        let name = &study.module().symbols[name];
        fact(
            code(if is_metadata { format!("!{name}") } else { name.into() }),
            say!(why(name, is_metadata)),
        )
    }))
}

/// The function attributes of a wrapped call that its statepoint lacks.
fn not_carried_over(study: &Study, call: InstId) -> Option<Vec<Symbol>> {
    let statepoint = study.inst_after(call).filter(|&statepoint| statepoint != call)?;
    let set_of = |id| {
        let attributes = &study.latest(Value::Inst(id)).view.body[id].call()?.attributes;
        Some(&study.module().attribute_sets[attributes.function])
    };
    let (before, after) = (set_of(call)?, set_of(statepoint)?);
    let lost = before.iter().filter(|it| !it.is_string() && !after.has_keyword(it.key()));
    Some(lost.map(|attribute| attribute.key()).collect())
}

fn why(name: &str, is_metadata: bool) -> &'static str {
    match name {
        "dereferenceable" | "dereferenceable_or_null" => {
            "It lets a load move past a safepoint, where the old address may no longer be readable."
        }
        "noalias" => "The collector reaches the object too, and so do the relocated copies.",
        "nofree" => "A collection frees memory.",
        "nosync" => "A collection synchronises with other threads.",
        "tbaa" => "Only its claim that the memory is constant goes: the collector may write there.",
        "invariant.load" | "invariant.group" => "The collector may change what is stored there.",
        "allocsize" | "speculatable" => "It cannot hold for a statepoint.",
        _ if is_metadata => {
            "Loads and stores keep only the few kinds known to survive a collection."
        }
        _ => "A collection may read and write any memory.",
    }
}
