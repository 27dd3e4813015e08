//! Stepping through the rewrite.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, VariantArray)]
pub enum Stage {
    Normalise,
    Bases,
    Rematerialise,
    Statepoints,
    Relocations,
}

impl Stage {
    pub fn previous(self) -> Option<Stage> {
        Some(Stage::VARIANTS[(self as usize).checked_sub(1)?])
    }
}

/// Asks how much each stage changes in the function at an offset of the source.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CountChanges {
    pub at: u32,
}

/// Counts of lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub added: u64,
    pub changed: u64,
    pub removed: u64,
    /// The offset in the source of the first instruction among them.
    pub first: Option<u32>,
}
