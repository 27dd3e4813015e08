//! Objects, as sparse rows of cells.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{ObjectId, Word};
use crate::ir::Types;
use crate::program::Layout;

/// No word is wider.
const MAX_CELL_BYTES: i64 = 16;

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub word: Word,
    /// Whether it was written as a GC pointer. The collector takes any other cell for plain data.
    pub managed: bool,
}

impl Cell {
    fn bytes(self) -> i64 {
        self.word.width.div_ceil(8).into()
    }

    /// Its bytes in the order of their addresses. Each remembers the whole word's provenance.
    fn split(self, big_endian: bool) -> impl Iterator<Item = Cell> {
        (0..self.bytes()).map(move |index| {
            let place = if big_endian { self.bytes() - 1 - index } else { index };
            let bits = self.word.bits >> (8 * place) & 0xFF;
            Cell { word: Word { ty: Types::I8, width: 8, bits, ..self.word }, managed: false }
        })
    }
}

#[derive(Default)]
pub struct Object {
    /// By offset. They never overlap.
    pub cells: BTreeMap<i64, Cell>,
    /// Whether what was never written is zero, and not for the user to choose.
    pub(super) zeroed: bool,
    /// The offsets at which a load found nothing, and made up what nobody has overwritten since.
    pub(super) made_up: BTreeSet<i64>,
    /// As a described allocator made it.
    pub(super) layout: Layout,
    /// The epoch in which it was allocated, or last shown to the write barrier.
    pub(super) shown_in: Option<u32>,
    /// The offsets of the references that were stored in another epoch, and that no barrier has seen.
    pub(super) unseen: BTreeSet<i64>,
}

impl Object {
    fn overlapping(&self, range: Range<i64>) -> impl Iterator<Item = (i64, Cell)> {
        let near = self.cells.range(range.start - MAX_CELL_BYTES..range.end);
        near.map(|(&at, &cell)| (at, cell))
            .filter(move |(at, cell)| at + cell.bytes() > range.start)
    }

    /// The cells in `range`, with those that straddle its ends cut into bytes.
    pub(super) fn slice(&self, range: Range<i64>, big_endian: bool) -> Vec<(i64, Cell)> {
        let mut cells = Vec::new();
        for (at, cell) in self.overlapping(range.clone()) {
            if range.start <= at && at + cell.bytes() <= range.end {
                cells.push((at, cell));
            } else {
                let bytes = (at..).zip(cell.split(big_endian));
                cells.extend(bytes.filter(|(at, _)| range.contains(at)));
            }
        }
        cells
    }

    pub(super) fn erase(&mut self, range: Range<i64>, big_endian: bool) {
        for (at, cell) in self.overlapping(range.clone()).collect::<Vec<_>>() {
            self.cells.remove(&at);
            self.made_up.remove(&at);
            self.unseen.remove(&at);
            self.cells
                .extend((at..).zip(cell.split(big_endian)).filter(|(at, _)| !range.contains(at)));
        }
    }

    /// Whoever left those values here may leave others.
    pub(super) fn forget_made_up(&mut self) {
        for at in std::mem::take(&mut self.made_up) {
            self.cells.remove(&at);
        }
    }

    pub(super) fn write(&mut self, at: i64, cell: Cell, big_endian: bool) {
        self.erase(at..at + cell.bytes(), big_endian);
        self.cells.insert(at, cell);
    }

    /// The word of the type of `like` at `at`, or `None` if all of it is yet to be chosen.
    /// Unwritten bytes beside written ones are zero.
    pub(super) fn read(&self, at: i64, like: Word, big_endian: bool) -> Option<Word> {
        let size = i64::from(like.width.div_ceil(8));
        let pieces = self.slice(at..at + size, big_endian);
        let Some(&(_, first)) = pieces.first() else { return self.zeroed.then_some(like.with(0)) };
        let bits = pieces.iter().fold(0, |bits, &(start, piece)| {
            let place = if big_endian { at + size - start - piece.bytes() } else { start - at };
            bits | piece.word.bits << (8 * place)
        });
        let is_whole = |found: &_| pieces.iter().all(|(_, p)| p.word.provenance == Some(*found));
        Some(Word {
            undefined: pieces.iter().any(|(_, piece)| piece.word.undefined),
            is_made_up: pieces.iter().any(|(_, piece)| piece.word.is_made_up),
            provenance: first.word.provenance.filter(is_whole),
            ..like.with(bits)
        })
    }
}

#[derive(Default)]
pub struct Memory {
    /// Heap objects come first, oldest first.
    pub objects: BTreeMap<ObjectId, Object>,
    /// The heap as it was before the last collection.
    pub abandoned: Vec<ObjectId>,
    /// How many objects of each kind were made, by the id of the kind's first.
    made: BTreeMap<ObjectId, u32>,
}

impl Memory {
    pub(super) fn allocate(&mut self, kind: fn(u32) -> ObjectId) -> ObjectId {
        let made = self.made.entry(kind(0)).or_default();
        let id = kind(*made);
        *made += 1;
        self.objects.insert(id, Object::default());
        id
    }

    pub fn all(&self, kind: fn(u32) -> ObjectId) -> impl DoubleEndedIterator<Item = ObjectId> {
        self.objects.range(kind(0)..=kind(u32::MAX)).map(|(&id, _)| id)
    }
}
