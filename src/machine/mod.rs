//! Runs a function under a collector that moves every reachable object at every safepoint.
//!
//! The collector knows only what a real one would. Beside the bits that the program sees, each
//! value carries a hidden [`Provenance`]: the object that it points into, the offset, and how many
//! collections had passed when that address was right. The address is stale once another has passed.
//!
//! A run is a function of the program and its [`Choices`], so going back is running again.

mod access;
mod arithmetic;
mod calls;
mod choices;
mod collector;
mod constants;
mod evaluate;
mod exits;
mod intrinsics;
mod library;
mod memory;
mod outcome;
mod program;
mod runtime;
mod search;
mod stepper;
mod value;

pub use choices::{Choice, ChoiceKind, Choices};
pub use outcome::{CallEnd, Collection, Ending, Event, Executed, Fault, FaultKind, Site};
pub use program::{Code, Program, reachable_functions};
pub use search::Search;
pub use stepper::{Frame, Machine, Options};
pub use value::{Datum, ObjectId, Provenance, Word};

use outcome::{Flow, not_modelled};
use value::Argument;
