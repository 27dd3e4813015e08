//! What a step did, and how a run ends.

use super::{Datum, ObjectId, Word};
use crate::ir::{BlockId, FunctionId, InstId, Operand};

/// An instruction of the body that runs, which may be a rewritten one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub function: FunctionId,
    pub inst: InstId,
}

#[derive(Clone, Debug)]
pub struct Executed {
    pub site: Site,
    pub event: Event,
    /// The value that it gave the instruction, if any.
    pub result: Datum,
    pub collection: Option<Collection>,
}

#[derive(Clone, Debug)]
pub enum Event {
    Computed,
    Jumped(BlockId),
    Loaded {
        address: Word,
    },
    Stored {
        address: Word,
        value: Datum,
    },
    /// `callee` is `None` for a pointer that came from outside.
    Called {
        callee: Option<FunctionId>,
        args: Vec<Datum>,
        end: CallEnd,
    },
    Returned(Datum),
    Unwound,
    /// The run ends here, for the reason that its [`Ending`] gives.
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallEnd {
    /// The callee has a body, which runs next.
    Entered,
    Returned,
    Unwound,
}

#[derive(Clone, Copy, Debug)]
pub struct Collection {
    pub moved: usize,
    pub freed: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Returned(Datum),
    /// An exception left the outermost function.
    Unwound,
    /// A call that never comes back: `noreturn`, a trap or a deoptimisation.
    Left,
    Fault(Box<Fault>),
    /// A collection was asked for there, and the steps ran out long after, still without one.
    Starved(Site),
    /// What was met, as a noun phrase.
    NotModelled(String),
    /// The program's own mistake, which has nothing to do with the collector. A noun phrase too.
    Undefined(&'static str),
    OutOfSteps,
}

/// Within a step, an error is whatever ends the run.
pub(super) type Flow<T> = Result<T, Ending>;

pub(super) fn not_modelled<T>(what: impl Into<String>) -> Flow<T> {
    Err(Ending::NotModelled(what.into()))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    pub operand: Operand,
    /// The lane or member of the operand that is at fault. It has a provenance.
    pub word: Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    /// Loaded from, copied from or called.
    StaleRead,
    /// Stored to, copied to or filled.
    StaleWrite,
    /// Stored, passed or returned.
    StaleEscape,
    /// Handed to the collector for relocation.
    StaleRoot,
    /// It gives `actual`, and would have given the opposite had nothing moved.
    ChangedCompare { other: Operand, actual: bool },
    /// Subtracts two addresses of one object, taken on either side of a move.
    ChangedDistance { other: Operand },
    /// Relocated against a base that is not its object.
    WrongBase { base: Operand },
    /// Given as a base, though it was computed to point inside an object.
    InteriorBase,
    /// Stored, though it points inside an object and the runtime forbids that.
    InteriorStore,
    /// The collector finds it at this place, stale from an earlier collection. The operand is the callee.
    StaleField { object: ObjectId, offset: i64 },
}

impl FaultKind {
    pub(super) fn at<T>(self, operand: Operand, word: Word) -> Flow<T> {
        Err(Ending::Fault(Box::new(Fault { kind: self, operand, word })))
    }
}
