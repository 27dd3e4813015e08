//! Pictures. Lengths are in pixels, and markup is SVG in which users' text is escaped.

use serde::{Deserialize, Serialize};

use super::inspect::Graph;
use super::{Picture, Scene};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DrawGraph {
    pub graph: Graph,
    /// Edges run to the right instead of down.
    pub across: bool,
    pub hides_answers: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GraphDrawing {
    /// A group, in which each block has its index in `data-block`.
    pub markup: String,
    pub size: Size,
    /// Of the blocks.
    pub centres: Vec<Point>,
}

/// How long the objects of a collection are on their way.
pub const MOVE_MS: u32 = 900;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DrawHeap {
    pub picture: Picture,
    pub room: Size,
    /// How much larger than usual the page's text is.
    pub scale: f64,
    /// Play the move of the objects that this step collected.
    pub moves: bool,
}

#[derive(Serialize, Deserialize)]
pub struct HeapDrawing {
    pub markup: String,
    /// How far down the entry is that the step was about.
    pub focus: f64,
}

/// Asks for a picture that stands alone.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DrawFile {
    pub kind: PictureKind,
    /// Without its `@`.
    pub function: Option<String>,
    pub scene: Scene,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum PictureKind {
    /// Before and After, with their marks
    Panes,
    /// The control-flow graph
    Graph,
    /// The frames and the heap at one step of a run
    Run,
    /// The frame at one statepoint
    Stackmap,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub is_dark: bool,
    pub hides_answers: bool,
    /// `ptr¹` for `ptr addrspace(1)`.
    pub short_types: bool,
    /// Which panes are drawn. At least one is.
    pub before: bool,
    pub after: bool,
}
