//! Facts about a function that the rewriter and its judges share. Nothing here changes the IR.

mod casts;
mod cfg;
mod dominators;
mod library;
mod outline;
mod positions;
mod safepoints;
mod table;

pub use casts::{Stripping, strip_casts, strip_one};
pub use cfg::Cfg;
pub use dominators::Dominators;
pub use outline::Outline;
#[cfg(feature = "worker")]
pub use positions::Position;
pub use positions::Positions;
pub use safepoints::{CallClass, Leaf, classify_call};
pub use table::Table;
