//! Where things lie in the picture.
//!
//! The frames stand in the middle, and the two spaces of the heap on either side, so that no arrow
//! from a frame crosses an object. An object is a strip that begins near the middle and grows outward.

use crate::api::page::Picture;

pub const LEAST_WIDTH: f64 = 340.0;
pub const HEADING: f64 = 30.0;
pub const ENTRY: f64 = 22.0;
/// With more objects than this, their rows are drawn closer.
const FEW_OBJECTS: usize = 7;
/// Outside the strips, for arrows from one object to another.
const LANES: f64 = 18.0;
const MOST_CELLS: f64 = 5.0;
pub const CHARACTER: f64 = 7.0;

pub type Point = (f64, f64);

/// -1 for the left space, 1 for the right.
pub type Side = f64;

#[derive(Clone, Copy)]
pub struct Geometry {
    pub width: f64,
    pub card: f64,
    /// Between a card and the objects.
    channel: f64,
    pub head: f64,
    pub cell: f64,
    /// How many cells of an object fit.
    pub cells: usize,
    pub in_use: Side,
    pub is_crowded: bool,
    /// The height of an object.
    pub strip: f64,
    /// Above an object, for the arrows to its inside.
    gap: f64,
}

impl Geometry {
    pub fn new(room: f64, picture: &Picture) -> Geometry {
        let rows = picture.objects.len().max(picture.remains.len());
        let is_crowded = rows > FEW_OBJECTS;
        let (strip, gap) = if is_crowded { (16.0, 7.0) } else { (24.0, 11.0) };
        let width = room.clamp(LEAST_WIDTH, 1200.0);
        let (card, channel, head, cell) = match width < 720.0 {
            true => (width * 0.4, 16.0, 24.0, 56.0),
            false => (260.0, (width * 0.08).round(), 34.0, 68.0),
        };
        let cells = ((width - card) / 2.0 - channel - head - LANES) / cell;
        let cells = cells.clamp(1.0, MOST_CELLS) as usize;
        let in_use = if picture.epoch.is_multiple_of(2) { -1.0 } else { 1.0 };
        Geometry { width, card, channel, head, cell, cells, in_use, is_crowded, strip, gap }
    }

    /// The x that lies `distance` from the middle.
    pub fn out(self, side: Side, distance: f64) -> f64 {
        self.width / 2.0 + side * distance
    }

    pub fn card_left(self) -> f64 {
        self.out(-1.0, self.card / 2.0)
    }

    /// How far from the middle the objects begin.
    pub fn shore(self) -> f64 {
        self.card / 2.0 + self.channel
    }

    pub fn row(self, row: usize) -> f64 {
        HEADING + self.gap + row as f64 * (self.strip + self.gap)
    }

    /// The middle of an object's head.
    pub fn head_at(self, side: Side, row: usize) -> Point {
        (self.out(side, self.shore() + self.head / 2.0), self.row(row) + self.strip / 2.0)
    }

    /// How far the middle of a cell is from the middle of the head.
    pub fn cell_offset(self, cell: usize) -> f64 {
        self.head / 2.0 + (cell as f64 + 0.5) * self.cell
    }

    /// From the entry at `y` to the object in `row`: to its head, or over it and down into `cell`.
    pub fn arrow(self, y: f64, side: Side, row: usize, cell: Option<usize>) -> Arrow {
        let (head_x, head_y) = self.head_at(side, row);
        let shore = self.out(side, self.shore());
        let above = self.row(row) - self.gap + 2.5;
        let (landing, tip) = match cell {
            None => ((shore - side * 6.0, head_y), (shore - side, head_y)),
            Some(cell) => {
                ((shore, above), (head_x + side * self.cell_offset(cell), self.row(row) + 2.0))
            }
        };
        Arrow { start: (self.out(side, self.card / 2.0), y), landing, tip }
    }

    /// From a cell of one object to the head or a cell of another, along the gaps and round
    /// the longest strip, which has `cells`.
    pub fn link(self, from: (usize, usize), to: (usize, Option<usize>), cells: usize) -> String {
        let side = self.in_use;
        let x = |cell: Option<usize>| {
            self.head_at(side, 0).0 + side * cell.map_or(0.0, |cell| self.cell_offset(cell))
        };
        let gap_above = |row: usize| self.row(row) - self.gap / 2.0;
        let strips_end = self.shore() + self.head + cells as f64 * self.cell;
        let lane = self.out(side, strips_end + 4.0 * (1 + to.0 % 3) as f64);
        if to.0 + 1 == from.0 {
            let (start, end) = (self.row(from.0), self.row(to.0) + self.strip - 1.0);
            return format!("M{} {start}V{}H{}V{end}", x(Some(from.1)), gap_above(from.0), x(to.1));
        }
        let detour =
            if to.0 == from.0 + 1 { String::new() } else { format!("H{lane}V{}", gap_above(to.0)) };
        let (start, end) = (self.row(from.0) + self.strip, self.row(to.0) + 1.0);
        format!("M{} {start}V{}{detour}H{}V{end}", x(Some(from.1)), gap_above(from.0 + 1), x(to.1))
    }
}

/// A curve from `start` to `landing`, then level, then up or down to `tip`.
#[derive(Clone, Copy)]
pub struct Arrow {
    pub start: Point,
    landing: Point,
    tip: Point,
}

impl Arrow {
    pub fn path(self) -> String {
        let Arrow { start: (x0, y0), landing: (x1, y1), tip: (x2, y2) } = self;
        let bend = (x0 + x1) / 2.0;
        // All arrows have the same commands, so that one can turn into another. A last stretch of no
        // length would leave the head without a direction.
        let turn = if y2 - y1 > 1.0 { x2 } else { (x1 + x2) / 2.0 };
        format!(
            "M{x0:.1} {y0:.1}C{bend:.1} {y0:.1} {bend:.1} {y1:.1} {x1:.1} {y1:.1}H{turn:.1}L{x2:.1} {y2:.1}"
        )
    }
}
