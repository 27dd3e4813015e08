//! What the page and the graph's layout worker say to each other. Lengths are in pixels.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// A graph of boxes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Boxes {
    pub nodes: Vec<Size>,
    /// The indices of both ends, and the size of the label.
    pub edges: Vec<(usize, usize, Size)>,
    /// Edges run to the right instead of down.
    pub across: bool,
}

/// Its lists are in the order of those of `Boxes`.
#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Layout {
    pub size: Size,
    pub centres: Vec<Point>,
    /// The points that each edge passes, and the centre of its label.
    pub routes: Vec<(Vec<Point>, Point)>,
}

#[test]
fn the_typescript_types_are_current() {
    use ts_rs::TS;
    let declarations = [Size::decl, Point::decl, Boxes::decl, Layout::decl];
    crate::api::typescript::assert_current("www/graph/wire.ts", &declarations);
}
