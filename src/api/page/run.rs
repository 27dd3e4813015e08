//! What the Run panel asks and draws.

use serde::{Deserialize, Serialize};

use crate::api::Diagnostic;
use crate::api::run::{Setup, StackFrame, Step, Story};

/// Asks how a run ends. The story comes without its steps.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Summarize(pub Setup);

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub story: Story,
    /// The first steps at which the collector ran.
    pub safepoints: Vec<u64>,
}

/// Asks for the state of a run after so many steps.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seek {
    pub setup: Setup,
    pub step: u64,
}

/// Asks for a run that ends in the fault that a finding warns of.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FindWitness(pub Diagnostic);

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// At 0, the function's header.
    pub step: Step,
    /// The instruction's index in the rewritten body, if it is there.
    pub inst: Option<u32>,
    pub previous_safepoint: Option<u64>,
    pub next_safepoint: Option<u64>,
    pub picture: Picture,
    /// The end of what has been printed so far.
    pub output: String,
    pub stack: Vec<StackFrame>,
    /// The first few places outside the heap at which the collector looks, each with what it holds.
    pub roots: Vec<(String, String)>,
}

/// Of bounded size, however large the state is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// How many collections have passed. The two spaces swap roles at each.
    pub epoch: u32,
    /// The frames, innermost first, then the memory that does not move.
    pub cards: Vec<Card>,
    /// An object keeps its row until the collector moves it.
    pub objects: Vec<HeapObject>,
    pub hidden_objects: usize,
    /// What earlier collections left behind.
    pub remains: Vec<Remains>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub title: String,
    pub note: String,
    pub entries: Vec<Entry>,
    pub hidden_entries: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub value: Shown,
    pub standing: Standing,
    /// The step read or wrote it.
    pub touched: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    InUse,
    /// Never used again, so it does no harm if it is stale.
    Spent,
    /// Not yet picked up by its `gc.relocate` or `gc.result`.
    Awaited,
    Faulty,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    /// `A+8`, `null`, `7`
    pub text: String,
    pub stale: bool,
    /// The row of the heap object that it points into, among the objects or, if it is stale, the remains.
    pub row: Option<usize>,
    pub offset: i64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct HeapObject {
    pub name: String,
    /// The row of its remains, if this very step moved it.
    pub moved_from: Option<usize>,
    pub touched: bool,
    /// By offset.
    pub fields: Vec<Field>,
    pub hidden_fields: usize,
}

/// A place in an object that has been written, or that something points at.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub offset: i64,
    pub value: Option<Shown>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Remains {
    pub name: String,
    /// The object is gone, not just moved.
    pub freed: bool,
    /// It was left before the last collection.
    pub older: bool,
}
