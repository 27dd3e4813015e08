//! The requests of the inspector, the stages and the graph.

mod cards;
mod graph;
mod stages;

pub use cards::*;
pub use graph::*;
pub use stages::*;
