//! Stepping through the rewrite.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::api::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, VariantArray)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Polls,
    Normalise,
    Bases,
    Rematerialise,
    Statepoints,
    Relocations,
}

impl Stage {
    /// Those that there are under `settings`, in order.
    pub fn all(settings: &Settings) -> &'static [Stage] {
        &Stage::VARIANTS[usize::from(!settings.in_effect().polls)..]
    }

    pub fn previous(self, settings: &Settings) -> Option<Stage> {
        Stage::all(settings).windows(2).find(|pair| pair[1] == self).map(|pair| pair[0])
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
