//! The passes. Each makes a new body from a well-formed one, and only reads the module.

mod editor;
mod mem2reg;
pub mod polls;
pub mod rewrite;
mod ssa;

pub use mem2reg::promote_slots;
