//! Facts about a function that the rewriter and its judges share. Nothing here changes the IR.

mod casts;
mod cfg;
mod dominators;
mod library;
mod loops;
mod outline;
mod positions;
mod safepoints;
mod signatures;
mod table;
mod trips;

pub use casts::{Stripping, strip_casts, strip_one};
pub use cfg::Cfg;
pub use dominators::Dominators;
pub use library::is_library_function;
pub use loops::{Loop, Loops};
pub use outline::Outline;
pub use positions::{Position, Positions};
pub use safepoints::{CallClass, Leaf, POLL_FUNCTION, classify_call, poll_function};
pub use signatures::signature_misfit;
pub use table::Table;
pub use trips::{Bound, COUNTED_BITS, trip_bounds};
