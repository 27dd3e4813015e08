//! The moment that is on the screen. Links hold it, so these forms are kept for good.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::Extent;
use super::inspect::{Stage, Target};
use crate::api::Rubric;
use crate::api::run::Setup;

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The default is what a text opens with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Scene {
    #[serde(skip_serializing_if = "is_default")]
    pub stage: Option<Stage>,
    /// After is not folded.
    #[serde(skip_serializing_if = "is_default")]
    pub exact: bool,
    /// Where the panes are tabs, After is in front.
    #[serde(skip_serializing_if = "is_default")]
    pub after: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub cursor: Option<SceneCursor>,
    /// The offset of the source that is scrolled to, if the cursor is out of sight.
    #[serde(skip_serializing_if = "is_default")]
    pub scroll: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub panel_closed: bool,
    /// The index of the finding whose details show. Past the end, none does.
    #[serde(skip_serializing_if = "is_default")]
    pub problem: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub explained: bool,
    /// The one that the graph follows.
    #[serde(skip_serializing_if = "is_default")]
    pub pointer: Option<String>,
    /// Whether the graph's edges run to the right, if it was turned.
    #[serde(skip_serializing_if = "is_default")]
    pub across: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub run: Option<SceneRun>,
    #[serde(skip_serializing_if = "is_default")]
    pub map: Option<SceneMap>,
}

/// A real stack map that was given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SceneMap {
    /// In Base64.
    content: String,
    pub of_own_rewrite: bool,
    /// One that was picked from the list, and the offset of the cursor to which it gives way.
    pub record: Option<(usize, u32)>,
}

impl SceneMap {
    pub fn new(bytes: &[u8], of_own_rewrite: bool, record: Option<(usize, u32)>) -> SceneMap {
        SceneMap { content: BASE64_STANDARD.encode(bytes), of_own_rewrite, record }
    }

    pub fn bytes(&self) -> Vec<u8> {
        BASE64_STANDARD.decode(&self.content).unwrap_or_default()
    }
}

/// A [`Target`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SceneCursor {
    pub source: Extent,
    #[serde(skip_serializing_if = "is_default")]
    pub after: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub inst: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub local: Option<u32>,
}

impl From<SceneCursor> for Target {
    fn from(SceneCursor { source, after, inst, local }: SceneCursor) -> Target {
        Target { source, in_output: after, inst, local }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SceneRun {
    #[serde(skip_serializing_if = "is_default")]
    pub function: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub as_written: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub choices: BTreeMap<String, String>,
    /// Any number past the end stands for the end.
    pub step: u64,
}

impl SceneRun {
    /// Past the end of any run.
    pub const END: u64 = u32::MAX as u64;

    pub fn setup(&self) -> Setup {
        let SceneRun { function, as_written, choices, .. } = self.clone();
        Setup { function, as_written, choices }
    }
}

/// A task that travels in a link. Its words are plain text, with IR in backticks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exercise {
    pub title: String,
    pub task: String,
    #[serde(skip_serializing_if = "is_default")]
    pub hint: String,
    pub start: String,
    pub rubric: Rubric,
}
