//! What one stage of the rewrite did.

use rustc_hash::FxHashSet;

use super::Snapshot;
use crate::ir::{InstId, Reason, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added(InstId),
    /// It is in the earlier snapshot only.
    Removed(InstId),
    Moved(InstId),
    /// It has other operands, and this is the first that is new.
    Rewired(InstId, Option<Value>),
    /// It, or else the prototype, lost attributes or metadata.
    Stripped(Option<InstId>),
}

impl Change {
    /// `None` for the prototype.
    pub fn inst(self) -> Option<InstId> {
        match self {
            Change::Added(id) | Change::Removed(id) | Change::Moved(id) => Some(id),
            Change::Rewired(id, _) => Some(id),
            Change::Stripped(id) => id,
        }
    }
}

/// A call that became a statepoint counts as that statepoint's addition only.
pub fn changes(earlier: &Snapshot, now: &Snapshot) -> Vec<Change> {
    let mut changes = Vec::new();
    if earlier.view.function.attributes != now.view.function.attributes {
        changes.push(Change::Stripped(None));
    }
    let mut wrapped = FxHashSet::default();
    for (id, inst) in now.insts() {
        if !earlier.holds(Value::Inst(id)) {
            let statepoint = inst.origin.filter(|origin| origin.reason == Reason::Statepoint);
            wrapped.extend(statepoint.and_then(|origin| origin.cause));
            changes.push(Change::Added(id));
            continue;
        }
        let old = &earlier.view.body[id];
        let pairs = inst.operands.iter().zip(&old.operands);
        let new =
            pairs.filter(|(new, old)| new.value != old.value).map(|(new, _)| new.value).next();
        if inst.operands.len() != old.operands.len() {
            changes.push(Change::Rewired(id, None));
        } else if new.is_some() {
            changes.push(Change::Rewired(id, new));
        } else if now.has_sunk(id, earlier) {
            changes.push(Change::Moved(id));
        } else if (&inst.op, inst.metadata) != (&old.op, old.metadata) {
            changes.push(Change::Stripped(Some(id)));
        }
    }
    let gone = earlier.insts().map(|(id, _)| id).filter(|&id| !now.holds(Value::Inst(id)));
    changes.extend(gone.filter(|id| !wrapped.contains(id)).map(Change::Removed));
    changes
}
