//! A stack map as plain data.

use std::ops::Range;

use super::Arch;

/// A linker puts the maps of several modules one after another. Each is a *part* of this one.
#[derive(Debug, Default)]
pub struct Map {
    pub parts: usize,
    pub frames: Vec<Frame>,
    pub records: Vec<Record>,
    pub locations: Vec<Location>,
}

/// A function that has records.
#[derive(Debug, Default)]
pub struct Frame {
    pub part: usize,
    pub arch: Option<Arch>,
    pub name: Option<String>,
    /// 0 until it is linked.
    pub address: u64,
    /// `None` if a paste leaves it out.
    pub size: Option<u64>,
    pub records: Range<usize>,
}

impl Frame {
    pub fn is_dynamic(&self) -> bool {
        self.size == Some(u64::MAX)
    }

    pub fn fixed_size(&self) -> Option<u64> {
        self.size.filter(|_| !self.is_dynamic())
    }
}

#[derive(Debug)]
pub struct Record {
    pub frame: usize,
    pub id: u64,
    /// Of the return address, from the function's start. Assembly leaves it to the assembler.
    pub offset: Option<u32>,
    pub locations: Range<usize>,
    pub live_outs: Vec<LiveOut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub kind: Kind,
    pub size: u16,
    /// Its DWARF number.
    pub register: u16,
    /// The offset from the register, or the constant.
    pub number: i64,
}

impl Location {
    pub fn constant(number: i64) -> Location {
        Location { kind: Kind::Constant, size: 8, register: 0, number }
    }

    pub fn value(self) -> Option<i64> {
        (self.kind == Kind::Constant).then_some(self.number)
    }

    pub fn offset(self) -> Option<i64> {
        matches!(self.kind, Kind::Direct | Kind::Indirect).then_some(self.number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// The value is in the register.
    Register,
    /// The value is the address, register plus offset.
    Direct,
    /// The value is stored at that address.
    Indirect,
    /// From the pool too.
    Constant,
}

/// A register that a patchpoint's code must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LiveOut {
    pub register: u16,
    pub size: u8,
}
