//! The control-flow graph, not yet laid out.

use serde::{Deserialize, Serialize};

use super::{Badge, Prose, Stage, Target};

/// Asks for the graph of the function that holds `target`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub target: Target,
    pub stage: Option<Stage>,
    /// The name of the pointer to follow if `target` is not one.
    pub pointer: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// Without its `@`.
    pub function: String,
    /// The entry comes first.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Those that can be followed, by name.
    pub pointers: Vec<(String, Target)>,
    /// The one that is followed.
    pub pointer: Option<String>,
    pub caption: Prose,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    /// Of the source, from 1.
    pub line: u32,
    pub target: Target,
    /// What happens in it, in order.
    pub notes: Vec<Badge>,
    pub standing: Standing,
    /// It holds the target that was asked about.
    pub is_current: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// Indices of nodes.
    pub from: usize,
    pub to: usize,
    pub unwinds: bool,
    /// When it is taken, and the pointer's state on it.
    pub notes: Vec<Badge>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Standing {
    Ordinary,
    /// It can never run.
    Dead,
    /// On the path from a definition through a safepoint to an illegal use.
    OnPath,
}
