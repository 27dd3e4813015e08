//! What a program's description of its runtime says. docs/runtimes.md has the attributes.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::amount::Amount;
use crate::ir::{FunctionId, Symbol};

#[derive(Debug, Default)]
pub struct Runtime {
    /// By the function that their names are linked to.
    pub(super) routines: FxHashMap<FunctionId, Routine>,
    /// The linked names of all that the description declares or defines.
    pub(super) names: FxHashSet<Symbol>,
    /// The globals that are roots without being registered.
    pub roots: Vec<Symbol>,
    /// The globals that are a card table, or point at one.
    pub card_tables: Vec<Symbol>,
    pub may_store_interior: bool,
    pub may_pass_interior: bool,
    /// A word with any of these bits set is an integer, whatever its type.
    pub tag_mask: i64,
    /// Whether a store of a reference needs one.
    pub has_barrier: bool,
    /// Whether it asks for collections, and so relies on polls.
    pub relies_on_polls: bool,
}

/// One function of the runtime.
#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    pub collects: Collects,
    /// It asks for a collection at the next poll.
    pub requests: bool,
    pub allocator: Option<Allocator>,
    /// The argument that it makes a root, and how many bytes behind it.
    pub registers: Option<(usize, Amount)>,
    pub unregisters: Option<usize>,
    pub barrier: Option<Barrier>,
    /// Its body only tells the machine what to do, and is neither compiled nor judged.
    pub is_model: bool,
    /// The function that carries the attributes.
    pub described_at: FunctionId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collects {
    Always,
    Never,
    /// Its body tells, if it has one.
    Unsaid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barrier {
    pub argument: usize,
    /// It is given the field that was written, and not just its object.
    pub takes_field: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Allocator {
    pub(super) size: Option<Amount>,
    /// Each from where to where. `None` if the collector goes by the type of what was stored.
    pub(super) references: Option<Vec<(Amount, Option<Amount>)>>,
    pub is_zeroed: bool,
    pub is_pinned: bool,
}

/// One object, as far as it is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    pub size: Option<i64>,
    /// Outside these bytes, it is sure that the collector does not look.
    pub scanned: Option<Vec<Range<i64>>>,
}

impl Routine {
    /// Whether it registers the argument at `index`, or undoes that.
    pub fn takes_root(&self, index: usize) -> bool {
        self.unregisters == Some(index)
            || self.registers.as_ref().is_some_and(|(at, _)| *at == index)
    }
}

impl Allocator {
    pub fn layout(&self, argument: &dyn Fn(usize) -> Option<i64>) -> Layout {
        let range = |(from, to): &(Amount, Option<Amount>)| {
            let end = to.as_ref().and_then(|to| to.value(argument));
            from.value(argument).unwrap_or(i64::MIN)..end.unwrap_or(i64::MAX)
        };
        Layout {
            size: self.size.as_ref().and_then(|size| size.value(argument)),
            scanned: self.references.as_ref().map(|all| all.iter().map(range).collect()),
        }
    }
}

impl Layout {
    /// Whether the collector may look at `offset` or, if that is not known, at any field.
    pub fn may_scan(&self, offset: Option<i64>) -> bool {
        let holds = |range: &Range<i64>| offset.map_or(!range.is_empty(), |at| range.contains(&at));
        self.scanned.as_ref().is_none_or(|ranges| ranges.iter().any(holds))
    }
}

impl Runtime {
    /// `function` must be linked.
    pub fn routine(&self, function: FunctionId) -> Option<&Routine> {
        self.routines.get(&function)
    }

    pub fn is_model(&self, function: FunctionId) -> bool {
        self.routine(function).is_some_and(|routine| routine.is_model)
    }

    /// Whether it says of some function all that `other` says of each, whatever they are called.
    pub fn says_all_of(&self, other: &Runtime) -> bool {
        let is_said = |wanted: &Routine| {
            self.routines
                .values()
                .any(|own| *wanted == Routine { described_at: wanted.described_at, ..own.clone() })
        };
        let rules = |it: &Runtime| {
            (
                it.roots.len(),
                it.card_tables.len(),
                it.may_store_interior,
                it.may_pass_interior,
                it.tag_mask,
            )
        };
        rules(self) == rules(other) && other.routines.values().all(is_said)
    }

    pub fn describes(&self, name: Symbol) -> bool {
        self.names.contains(&name)
    }
}
