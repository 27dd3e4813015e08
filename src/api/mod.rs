//! Plain, versioned wire types: all that the page, the JSON output and library users see.

#[cfg(feature = "wasm")]
pub(crate) mod page;
mod report;
#[cfg(any(feature = "cli", feature = "wasm"))]
pub(crate) mod run;
mod settings;

pub use report::*;
pub use settings::*;
