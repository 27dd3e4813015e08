//! Changes to the text that the engine works out.

use serde::{Deserialize, Serialize};

/// Asks for the text as a complete module in today's syntax.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tidy;

/// A GC strategy as the settings panel shows it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct StrategyForm {
    pub name: String,
    /// Such as `1,3`. Empty if it cannot tell.
    pub address_spaces: String,
    pub statepoints: StatepointUse,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum StatepointUse {
    #[default]
    Rewritten,
    Manual,
    Unused,
}

/// Asks for the edit of the `; gc-strategy:` comment with that name.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum EditStrategy {
    /// Refuses a name that is taken.
    Add(StrategyForm),
    Define(StrategyForm),
    Remove(String),
}
