//! Several modules joined by name, and what one of them says of the runtime.

mod amount;
mod description;
mod import;
mod join;
mod linkage;
mod missing;
mod runtime;

#[cfg(any(feature = "cli", feature = "worker"))]
pub use description::may_describe_runtime;
pub use join::join;
pub use missing::missing_definitions;
pub use runtime::{Barrier, Collects, Layout, Routine, Runtime};
