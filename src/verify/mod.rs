//! The judges: well-formedness, pointer states, addresses and hazards. They never see the rewriter's
//! liveness or bases.

pub mod addresses;
mod callees;
mod cycles;
mod epochs;
mod finding;
mod form;
mod graph;
pub mod hazards;
mod invocation;
pub mod lowering;
mod members;
mod offsets;
#[cfg(feature = "cli")]
mod opt_text;
mod origins;
mod pairs;
pub mod runtime;
mod safepoints;
mod stale;
mod states;

#[cfg(feature = "worker")]
pub use callees::Interface;
pub use callees::{CalleeFacts, Callees};
pub use cycles::unpolled_cycles;
pub use epochs::{Epoch, Epochs};
pub use finding::{Finding, MAX_FINDINGS, Remedy};
#[cfg(any(feature = "cli", feature = "worker"))]
pub use form::check_prototype;
pub use form::{Violation, check_declarations, check_function, diagnostics_of};
pub use graph::{Point, ReachableCode, Use};
#[cfg(feature = "cli")]
pub use opt_text::{safepoint_report, violation_report};
pub use safepoints::Safepoints;
pub use stale::{Comparison, stale_use};
pub use states::{IllegalUse, Input, State, States, Trace, pointer_states};

/// Which safepoint verifier judges pointers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Precise,
    Llvm,
}
