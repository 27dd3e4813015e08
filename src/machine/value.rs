//! Values at run time, and the hidden record of where each address came from.

use smallvec::SmallVec;

use crate::ir::{Operand, Symbol, TypeId};

/// The distance between neighbouring objects. They have no size: any offset may hold a field.
const SPACING: u64 = 0x1000;

/// A value, flattened: one word for a scalar, one for each lane or member, none for a token.
pub type Datum = SmallVec<[Word; 1]>;

/// A word together with the operand to blame for it.
pub(super) type Argument = (Operand, Word);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectId {
    /// The only kind that moves. Objects are numbered from 0 as they are made.
    Heap(u32),
    Stack(u32),
    /// An object of the collector's that it never moves.
    Pinned(u32),
    /// What an unmanaged pointer from outside points at.
    Foreign(u32),
    Global(Symbol),
    /// All memory that is reached by a bare number.
    Absolute,
}

impl ObjectId {
    pub fn moves(self) -> bool {
        matches!(self, ObjectId::Heap(_))
    }

    /// Where it lies after `epoch` collections. Objects keep their order, but no two move by the
    /// same distance.
    pub fn address(self, epoch: u32) -> u64 {
        let (region, index) = match self {
            ObjectId::Heap(index) => (u64::from(epoch) + 1, (u64::from(index) + 1) << (epoch % 2)),
            ObjectId::Pinned(index) => (0xC0, index.into()),
            ObjectId::Global(name) => (0xD0, name.index() as u64),
            ObjectId::Foreign(index) => (0xE0, index.into()),
            ObjectId::Stack(index) => (0xF0, index.into()),
            ObjectId::Absolute => (0, 0),
        };
        (region << 24) + index * SPACING
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Provenance {
    pub object: ObjectId,
    pub offset: i64,
    /// The offset at which the function received it, and so the only one that it may call a base.
    pub anchor: i64,
    /// How many collections had passed when the address was right.
    pub epoch: u32,
}

impl Provenance {
    pub fn is_stale(self, epoch: u32) -> bool {
        self.object.moves() && self.epoch != epoch
    }

    /// The address that it would be if nothing had ever moved.
    pub fn unmoved(self) -> u64 {
        self.object.address(0).wrapping_add_signed(self.offset)
    }
}

/// An integer, a float or a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub ty: TypeId,
    /// From 1 to 128.
    pub width: u32,
    /// Zero above the width.
    pub bits: u128,
    /// `undef` or `poison`, or computed from one.
    pub undefined: bool,
    /// It comes from memory or from a call that the program says nothing of, or is computed from such.
    pub is_made_up: bool,
    pub provenance: Option<Provenance>,
}

impl Word {
    pub fn zero(ty: TypeId, width: u32) -> Word {
        Word { ty, width, bits: 0, undefined: false, is_made_up: false, provenance: None }
    }

    /// A plain value of the same type.
    pub fn with(self, bits: u128) -> Word {
        Word { bits: bits & (u128::MAX >> (128 - self.width)), ..Word::zero(self.ty, self.width) }
    }

    pub fn undefined(self) -> Word {
        Word { undefined: true, ..self.with(0) }
    }

    /// A value of the same type that holds the address of `object`.
    pub fn pointing_at(self, object: ObjectId, epoch: u32) -> Word {
        let provenance = Provenance { object, offset: 0, anchor: 0, epoch };
        Word { provenance: Some(provenance), ..self.with(object.address(epoch).into()) }
    }

    pub fn signed(self) -> i128 {
        (self.bits as i128) << (128 - self.width) >> (128 - self.width)
    }

    /// Takes on what is hidden in `source`, from which it was computed.
    pub fn derived_from(self, source: Word) -> Word {
        let change = self.bits.wrapping_sub(source.bits);
        let change =
            if self.width == source.width { self.with(change).signed() } else { change as i128 };
        let shifted = |found: Provenance| Provenance {
            offset: found.offset.wrapping_add(change as i64),
            ..found
        };
        let undefined = self.undefined || source.undefined;
        let is_made_up = self.is_made_up || source.is_made_up;
        Word { undefined, is_made_up, provenance: source.provenance.map(shifted), ..self }
    }

    pub fn plus(self, bytes: i64) -> Word {
        self.with(self.bits.wrapping_add_signed(bytes.into())).derived_from(self)
    }

    /// As seen by a function that cannot know how it was computed.
    pub fn anchored(self) -> Word {
        let anchored = |found: Provenance| Provenance { anchor: found.offset, ..found };
        Word { provenance: self.provenance.map(anchored), ..self }
    }

    /// Its provenance, if it still is an address in or near its object, and not, say, a hash of one.
    pub fn address(self) -> Option<Provenance> {
        self.provenance.filter(|found| found.offset.unsigned_abs() < SPACING << 10)
    }

    pub fn in_heap(self) -> Option<Provenance> {
        self.provenance.filter(|found| found.object.moves())
    }

    pub fn is_stale(self, epoch: u32) -> bool {
        self.provenance.is_some_and(|found| found.is_stale(epoch))
    }

    pub fn as_float(self) -> f64 {
        match self.width {
            32 => f32::from_bits(self.bits as u32).into(),
            _ => f64::from_bits(self.bits as u64),
        }
    }

    pub fn with_float(self, value: f64) -> Word {
        match self.width {
            32 => self.with((value as f32).to_bits().into()),
            _ => self.with(value.to_bits().into()),
        }
    }
}
