//! Marks on what one stage of the rewrite changed.

use rustc_hash::FxHashMap;

use super::function::PaneFunction;
use crate::api::page::{Mark, MarkKind};
use crate::explain::Change;
use crate::ir::{InstId, Value};

/// The changes of one function, by the line that shows them. `None` is the header.
pub struct Changes(FxHashMap<Option<InstId>, Change>);

impl Changes {
    pub fn new(changes: Vec<Change>) -> Changes {
        Changes(changes.into_iter().map(|change| (change.inst(), change)).collect())
    }

    pub fn adds(&self, id: InstId) -> bool {
        self.0.get(&Some(id)) == Some(&Change::Added(id))
    }

    pub fn in_source(&self, function: &PaneFunction) -> impl Iterator<Item = Mark> {
        let is_removed = |id| self.0.get(&Some(id)) == Some(&Change::Removed(id));
        let removed = function.insts.iter().filter(move |&&(id, _)| is_removed(id));
        removed.map(|&(_, span)| function.mark(span, MarkKind::Removed, Some("removed".into())))
    }

    pub fn in_output(&self, function: &PaneFunction) -> impl Iterator<Item = Mark> {
        let insts = function.insts.iter().map(|&(id, span)| (Some(id), span));
        let lines = function.header.map(|span| (None, span)).into_iter().chain(insts);
        lines.filter_map(|(line, span)| {
            let label = match *self.0.get(&line)? {
                Change::Removed(_) => return None,
                Change::Added(_) => "new".into(),
                Change::Moved(_) => "moved to its branch".into(),
                Change::Rewired(_, None) => "lost an edge".into(),
                Change::Rewired(_, Some(block @ Value::Block(_))) => {
                    format!("new edge via {}", (function.name)(block))
                }
                Change::Rewired(_, Some(value)) => {
                    format!("now reads {}", (function.name)(value))
                }
                Change::Stripped(_) => "promises removed".into(),
            };
            Some(function.mark(span, MarkKind::Changed, Some(label)))
        })
    }
}
