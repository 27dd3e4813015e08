//! What is known about the bits of one value, or of one region of memory.

use super::bytes::{Bytes, Offsets};
use crate::ir::{InstId, Value};
use crate::verify::Epoch;

/// Objects are taken to move by multiples of this many bytes.
pub const ALIGNMENT: i64 = 8;
/// Past this many, the cells of one kind are no longer told apart.
const MAX_CELLS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A GC pointer, which the collector updates wherever it can find it.
    Managed,
    /// Depends on an object's address, in a form that the collector never updates.
    Raw,
    /// A word from outside. It matters only if it becomes a GC pointer.
    Unknown,
    /// Bytes that a callee or a copy left in a stack slot. Likewise.
    Filled,
    /// In a summary: whatever the caller passes as the input with this index.
    Input(u32),
}

/// Why a stale address is no proof of a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    MaybeRoot,
    InDeoptState,
    MaybeOverwritten,
    MaybeNoAddress,
    MaybeTagged,
    MaybeCancelled,
    MaybeNoCollection,
    Crowded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stale {
    pub safepoint: InstId,
    /// The epoch in which the bits were last right, unless that differs from path to path.
    pub generation: Option<Epoch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub kind: Kind,
    /// Equal for two addresses only if they lie in one object.
    pub object: Value,
    /// What the bits gain when the object moves by [`ALIGNMENT`], if that is a fixed amount.
    pub scale: Option<i64>,
    /// Whether the bits under the alignment are known to stay, although there is no such amount.
    pub keeps_tag: bool,
    pub stale: Option<Stale>,
    pub doubt: Option<Doubt>,
    pub story: Story,
}

/// One way in which the address came here. It is only for telling, so all stories count as equal.
#[derive(Clone, Copy, Debug)]
pub struct Story {
    /// The GC pointer from which it was taken, if this function has it.
    pub pointer: Option<Value>,
    /// Where it first left the collector's sight, or came into the function.
    pub origin: Value,
    /// The stack slot in which a GC pointer lies, or went stale.
    pub slot: Option<Value>,
    /// It is taken for an address only because of the type that it is given.
    pub is_presumed: bool,
    /// The last of its hops.
    pub trail: Option<u32>,
}

impl PartialEq for Story {
    fn eq(&self, _: &Story) -> bool {
        true
    }
}

impl Eq for Story {}

impl Address {
    pub fn new(kind: Kind, origin: Value) -> Address {
        let story = Story { pointer: None, origin, slot: None, is_presumed: false, trail: None };
        Address {
            kind,
            object: origin,
            scale: Some(ALIGNMENT),
            keeps_tag: false,
            stale: None,
            doubt: None,
            story,
        }
    }

    /// Whether it is known to depend on an object's address.
    pub fn is_real(&self) -> bool {
        matches!(self.kind, Kind::Managed | Kind::Raw)
    }

    pub fn doubted(self, doubt: Doubt) -> Address {
        Address { doubt: self.doubt.or(Some(doubt)), ..self }
    }

    pub fn opaque(self) -> Address {
        Address { scale: None, keeps_tag: false, ..self }
    }

    /// How many of the lowest bits are the same wherever the object is.
    pub fn fixed_bits(&self) -> u32 {
        self.scale.or(self.keeps_tag.then_some(ALIGNMENT)).map_or(0, i64::trailing_zeros)
    }

    /// The graver of the two, with only what holds of both. `merge` is the value that picks one.
    pub fn join(self, other: Address, merge: Option<Value>) -> Address {
        let gravity = |it: &Address| (it.stale.is_some(), it.doubt.is_none());
        let mut joined = if gravity(&other) > gravity(&self) { other } else { self };
        let generation = |it: &Address| it.stale.and_then(|stale| stale.generation);
        if let Some(stale) = &mut joined.stale {
            stale.generation = generation(&self).filter(|&own| Some(own) == generation(&other));
        }
        joined.keeps_tag = self.keeps_tag && other.keeps_tag;
        let is_one_object = self.object == other.object;
        joined.object = if is_one_object { self.object } else { merge.unwrap_or(self.object) };
        joined.scale =
            self.scale.filter(|_| self.scale == other.scale && (is_one_object || merge.is_some()));
        joined
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub bytes: Bytes,
    pub address: Address,
}

/// Each cell is something that the bytes may hold, so cells can overlap. Bytes that no cell covers
/// are independent of where objects are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bits(pub Vec<Cell>);

impl FromIterator<Cell> for Bits {
    fn from_iter<Cells: IntoIterator<Item = Cell>>(cells: Cells) -> Bits {
        let mut bits = Bits::default();
        bits.add(cells, None);
        bits
    }
}

impl Bits {
    pub fn of(len: i64, addresses: impl IntoIterator<Item = Address>) -> Bits {
        addresses.into_iter().map(|address| Cell { bytes: Bytes::new(0, len), address }).collect()
    }

    pub fn addresses(&self) -> impl Iterator<Item = Address> + Clone {
        self.0.iter().map(|cell| cell.address)
    }

    pub fn addresses_mut(&mut self) -> impl Iterator<Item = &mut Address> {
        self.0.iter_mut().map(|cell| &mut cell.address)
    }

    /// All that is known to be an address, as one.
    pub fn real(&self) -> Option<Address> {
        self.addresses().filter(Address::is_real).reduce(|a, b| a.join(b, None))
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = Cell>, merge: Option<Value>) {
        for Cell { bytes, address } in cells {
            let is_alike = |cell: &Cell| cell.address.kind == address.kind;
            let is_full = self.0.len() >= MAX_CELLS;
            if let Some(cell) = self.0.iter_mut().find(|cell| is_alike(cell) && cell.bytes == bytes)
            {
                cell.address = cell.address.join(address, merge);
            } else if let Some(cell) = self.0.iter_mut().find(|cell| is_full && is_alike(cell)) {
                let address = cell.address.join(address, None).opaque().doubted(Doubt::Crowded);
                *cell = Cell { bytes: Offsets::ANY.bytes(1), address };
            } else {
                self.0.push(Cell { bytes, address });
            }
        }
    }

    /// The cells that `bytes` may touch, where they are.
    pub fn within(&self, bytes: Bytes) -> Bits {
        Bits(self.0.iter().copied().filter(|cell| cell.bytes.overlaps(bytes)).collect())
    }

    /// What a read of `window` gives.
    pub fn slice(&self, window: Bytes) -> Bits {
        let seen = |Cell { bytes, address }| {
            let is_cut =
                bytes.at.stride == 0 && window.at.stride == 0 && bytes.at.first < window.at.first;
            let address = if is_cut && address.is_real() { address.opaque() } else { address };
            Cell { bytes: bytes.seen_through(window), address }
        };
        self.within(window).0.into_iter().map(seen).collect()
    }

    pub fn moved_by(&self, offsets: Offsets) -> impl Iterator<Item = Cell> {
        self.0.iter().map(move |cell| Cell {
            bytes: cell.bytes.at.plus(offsets).bytes(cell.bytes.len),
            ..*cell
        })
    }

    /// `hole`, which must be exact, is overwritten for certain.
    pub fn clear(&mut self, hole: Bytes) {
        for cell in std::mem::take(&mut self.0) {
            match cell.bytes {
                bytes if hole.at.first <= bytes.at.first && bytes.end() <= hole.end() => {}
                bytes if bytes.at.exact().is_some() && bytes.overlaps(hole) => {
                    let address = cell.address;
                    let address = if address.is_real() { address.opaque() } else { address };
                    self.0.extend(bytes.around(hole).map(|bytes| Cell { bytes, address }));
                }
                _ => self.0.push(cell),
            }
        }
        self.maybe_clear(hole);
    }

    /// `bytes` may be overwritten, so that what was stale there may be gone.
    pub fn maybe_clear(&mut self, bytes: Bytes) {
        let is_hit = |cell: &&mut Cell| cell.address.stale.is_some() && cell.bytes.overlaps(bytes);
        for cell in self.0.iter_mut().filter(is_hit) {
            cell.address = cell.address.doubted(Doubt::MaybeOverwritten);
        }
    }
}
