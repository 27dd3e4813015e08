//! Plain, versioned wire types: all that the page, the JSON output and library users see.

#[cfg(feature = "wasm")]
pub(crate) mod page;
mod report;
mod settings;

pub use report::*;
pub use settings::*;
