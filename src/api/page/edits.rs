//! Changes to the text that the engine works out.

use serde::{Deserialize, Serialize};

use super::Request;
use crate::api::Edit;

/// Asks for the text as a complete module in today's syntax.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tidy;

impl Request for Tidy {
    const KIND: &str = "tidy";
    /// `None` if the text has errors.
    type Reply = Option<String>;
}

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
    Define(StrategyForm),
    Remove(String),
}

impl Request for EditStrategy {
    const KIND: &str = "edit-strategy";
    /// The error says what is wrong with the form.
    type Reply = Result<Edit, String>;
}
