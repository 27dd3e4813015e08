//! Marks on instructions: statepoints, relocates, and what else the rewrite made.

use rustc_hash::FxHashMap;

use super::function::PaneFunction;
use crate::api::page::{Mark, MarkKind};
use crate::driver::{Outcome, Session, Status};
use crate::explain::Families;
use crate::ir::{Inst, InstId, Intrinsic, Origin, Reason, Symbol, Value};
use crate::passes::rewrite::{Fate, Safepoint};

/// A label names no more live values than this.
const MAX_NAMED: usize = 3;

/// The calls of the source at which the collector may run, with what is live there.
pub fn safepoints(function: &PaneFunction, safepoints: &[Safepoint]) -> Vec<Mark> {
    let by_call: FxHashMap<_, _> = safepoints.iter().map(|found| (found.call, found)).collect();
    let is_written = |value: &Value| {
        function.view.body.local_index(*value) < Some(function.view.body.local_count())
    };
    let mark = |&(id, span): &(_, _)| {
        let inst = &function.view.body[id];
        let (kind, live): (_, Vec<_>) = match function.view.module.intrinsic_of(inst) {
            Some(Intrinsic::Statepoint) => {
                let listed = inst.bundle(Symbol::GC_LIVE).unwrap_or_default();
                let pointers = listed.iter().map(|operand| operand.value);
                let is_number = |&value: &Value| function.view.module.as_int(value).is_some();
                (MarkKind::Statepoint, pointers.filter(|value| !is_number(value)).collect())
            }
            Some(Intrinsic::Relocate) => {
                return Some(function.mark(span, MarkKind::Relocate, None));
            }
            _ => {
                let moving =
                    by_call.get(&id)?.live.iter().filter(|live| live.fate != Fate::ConstantBase);
                (MarkKind::Safepoint, moving.map(|live| live.value).filter(is_written).collect())
            }
        };
        let names: Vec<_> =
            live.iter().take(MAX_NAMED).map(|&value| (function.name)(value)).collect();
        let label = match live.len() {
            0 if kind == MarkKind::Statepoint => "◆ no gc-live".into(),
            0 => "◆ nothing live".into(),
            1..=MAX_NAMED => format!("◆ live: {}", names.join(" ")),
            all => format!("◆ live: {} +{}", names.join(" "), all - MAX_NAMED),
        };
        Some(function.mark(span, kind, Some(label)))
    };
    function.insts.iter().filter_map(mark).collect()
}

/// The statepoints and relocates of the output, and all else that was inserted.
pub fn rewritten(
    function: &PaneFunction,
    families: &Families,
    is_wanted: impl Fn(InstId) -> bool,
) -> Vec<Mark> {
    let mark = |&(id, span): &(_, _)| {
        let inst = &function.view.body[id];
        let (kind, label) = match function.view.module.intrinsic_of(inst) {
            Some(Intrinsic::Statepoint) => (MarkKind::Statepoint, None),
            Some(Intrinsic::Relocate) => (MarkKind::Relocate, relocation(function, families, inst)),
            _ if inst.reason() == Some(Reason::Poll) => return None,
            _ => (MarkKind::Inserted, Some(purpose(function, inst.origin?))),
        };
        Some(function.mark(span, kind, label))
    };
    function.insts.iter().filter(|&&(id, _)| is_wanted(id)).filter_map(mark).collect()
}

pub fn left_alone(session: &Session, outcome: &Outcome, function: &PaneFunction) -> Option<Mark> {
    // One that has its statepoints already needs no excuse.
    let has_none =
        outcome.counts(&session.module).statepoints == 0 || outcome.status != Status::Rewritten;
    let why = outcome.left_alone(&session.module, &session.strategies).filter(|_| has_none)?;
    Some(function.mark(function.header?, MarkKind::LeftAlone, Some("left alone".into())).hint(why))
}

fn relocation(function: &PaneFunction, families: &Families, inst: &Inst) -> Option<String> {
    let (base, derived) = families.relocated_by(inst)?;
    let label = format!("← {}", (function.name)(derived));
    Some(if base == derived { label } else { format!("{label}, base {}", (function.name)(base)) })
}

fn purpose(function: &PaneFunction, origin: Origin) -> String {
    let about = |words: &str| match origin.subject {
        Some(subject) => format!("{words} {}", (function.name)(subject)),
        None => "inserted".into(),
    };
    match origin.reason {
        Reason::Rematerialized => about("recomputes"),
        Reason::Base => about("base of"),
        Reason::Join => about("newest copy of"),
        Reason::CallResult => "the call's result".into(),
        Reason::SplitEdge => "split edge".into(),
        Reason::Splat => "broadcast".into(),
        Reason::Offset => "offset from the base".into(),
        Reason::Simplified => "simplified".into(),
        Reason::PromotedSlot => "promoted slot".into(),
        Reason::Statepoint | Reason::Relocate | Reason::Poll => "inserted".into(),
    }
}
