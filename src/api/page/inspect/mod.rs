//! The requests of the inspector, the stages and the graph.

mod cards;
mod graph;
#[cfg(any(feature = "app", test))]
mod layout;
mod stages;

pub use cards::*;
pub use graph::*;
#[cfg(feature = "app")]
pub use layout::*;
pub use stages::*;
