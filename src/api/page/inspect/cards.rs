//! The inspector's questions and answers.

use serde::{Deserialize, Serialize};

use super::Stage;
use crate::api::page::Extent;

/// Something in one of the panes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// In the After pane, the source of its row.
    pub source: Extent,
    /// It is in the After pane, and is called what that pane calls it.
    pub in_output: bool,
    /// The instruction's index in the rewritten body.
    pub inst: Option<u32>,
    /// The value, by its row in the tables of its function's body.
    pub local: Option<u32>,
}

/// Asks all there is to say about `target`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Inspect {
    pub target: Target,
    /// The stage that the After pane shows, if the rewrite is being stepped through.
    pub stage: Option<Stage>,
}

/// The answer to one question: a few sentences, and then a list.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub title: Prose,
    pub badge: Option<Badge>,
    pub paragraphs: Vec<Prose>,
    pub facts: Vec<Fact>,
    /// How many more facts there are.
    pub unlisted: usize,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub term: Prose,
    pub badge: Option<Badge>,
    pub text: Prose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Badge {
    pub text: String,
    pub hue: Hue,
}

/// The colours that the panes give to the same things.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Hue {
    Plain,
    Statepoint,
    Relocated,
    Unrelocated,
    Poisoned,
    Inserted,
    Error,
}

/// Sentences in pieces, so that no name can be taken for markup.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prose(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub text: String,
    pub is_code: bool,
    pub link: Option<Target>,
}
