//! The judges: well-formedness, pointer states and hazards. They never see the rewriter's
//! liveness or bases.

mod epochs;
mod form;
mod graph;
mod members;
mod opt_text;
mod origins;
mod pairs;
mod states;

pub use form::{Violation, check_declarations, check_function, diagnostics_of};
pub use graph::{Point, Use};
pub use opt_text::{safepoint_report, violation_report};
pub use states::{IllegalUse, Input, State, States, Trace, pointer_states};

/// Which safepoint verifier judges pointers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Precise,
    Llvm,
}
