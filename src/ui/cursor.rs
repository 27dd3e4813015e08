//! Places in the two panes.

use super::editors::Pane;
use crate::api::Place;
use crate::api::page::{Extent, View};

/// A place that both panes can show.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub source: Extent,
    /// An instruction of the rewritten body, to tell apart those that have one source.
    pub inst: Option<u32>,
}

impl Spot {
    pub fn at(offset: u32) -> Spot {
        Spot { source: Extent { from: offset, to: offset }, inst: None }
    }
}

impl From<Place> for Spot {
    fn from(place: Place) -> Spot {
        Spot { source: Extent { from: place.start, to: place.end }, inst: None }
    }
}

/// What the cursor is on.
#[derive(Clone, Copy, PartialEq)]
pub struct Cursor {
    pub pane: Pane,
    /// In the Before pane the cursor's own offset, in the After pane the source of its row.
    pub spot: Spot,
    /// The value named there, by its row in the tables of its function's body.
    pub local: Option<u32>,
}

impl Cursor {
    pub fn new(view: &View, pane: Pane, at: u32) -> Cursor {
        let row = view.rows.iter().find(|row| at <= row.output.to).filter(|_| pane == Pane::After);
        let spot = row.map_or(Spot::at(at), |row| Spot { source: row.source, inst: row.inst });
        let annotations = if pane == Pane::Before { &view.before } else { &view.after };
        let named = annotations.occurrences.iter().find(|named| named.extent.touches(at));
        Cursor { pane, spot, local: named.map(|named| named.local) }
    }
}
