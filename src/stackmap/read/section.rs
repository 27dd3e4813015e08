//! The bytes of a stack map section. No count is believed before the bytes for it are known to be there.

use std::fmt;

use object::{Endian, Endianness};

use super::{Arch, Frame, Kind, LiveOut, Location, Map, Record};

const FUNCTION_BYTES: u64 = 24;
const CONSTANT_BYTES: u64 = 8;
const LEAST_RECORD_BYTES: u64 = 24;
const LOCATION_BYTES: u64 = 12;
const LIVE_OUT_BYTES: u64 = 4;

pub struct Flaw {
    pub at: usize,
    what: String,
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "at byte offset {} of the stack map section: {}", self.at, self.what)
    }
}

/// Where the fields stand that an assembler or a linker fills in, for each new frame and record.
#[derive(Default)]
pub struct Fields {
    pub addresses: Vec<usize>,
    pub offsets: Vec<usize>,
}

/// Adds all the maps in `bytes` to `map`.
pub fn read(
    bytes: &[u8],
    is_big_endian: bool,
    arch: Option<Arch>,
    map: &mut Map,
) -> Result<Fields, Flaw> {
    let endian = if is_big_endian { Endianness::Big } else { Endianness::Little };
    let mut reader = Reader { bytes, endian, at: 0, start: 0, fields: Fields::default() };
    loop {
        reader.part(arch, map)?;
        // A linker may pad between maps, and after the last.
        let Some(padding) = bytes[reader.at..].iter().position(|&byte| byte != 0) else {
            return Ok(reader.fields);
        };
        reader.at += padding;
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    endian: Endianness,
    at: usize,
    /// Of the part that is being read.
    start: usize,
    fields: Fields,
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self, what: &str) -> Result<[u8; N], Flaw> {
        let Some(&taken) = self.bytes[self.at..].first_chunk() else {
            let what = format!("it is cut short in {what}, after {} bytes", self.bytes.len());
            return Err(Flaw { at: self.at, what });
        };
        self.at += N;
        Ok(taken)
    }

    fn u16(&mut self, what: &str) -> Result<u16, Flaw> {
        self.take(what).map(|bytes| self.endian.read_u16(bytes))
    }

    fn u32(&mut self, what: &str) -> Result<u32, Flaw> {
        self.take(what).map(|bytes| self.endian.read_u32(bytes))
    }

    fn u64(&mut self, what: &str) -> Result<u64, Flaw> {
        self.take(what).map(|bytes| self.endian.read_u64(bytes))
    }

    fn align(&mut self) -> Result<(), Flaw> {
        // All that comes before is a multiple of four bytes long.
        if !(self.at - self.start).is_multiple_of(8) {
            self.take::<4>("a record's padding")?;
        }
        Ok(())
    }

    /// `count` was read at `at`.
    fn expect_room(&self, at: usize, count: u64, each: u64, what: &str) -> Result<(), Flaw> {
        let (needed, left) = (count * each, (self.bytes.len() - self.at) as u64);
        if needed <= left {
            return Ok(());
        }
        let what = format!(
            "the count of {what} is {count}, which takes at least {needed} bytes, but only {left} are \
             left. The section is cut short, or the count is wrong"
        );
        Err(Flaw { at, what })
    }

    fn part(&mut self, arch: Option<Arch>, map: &mut Map) -> Result<(), Flaw> {
        self.start = self.at;
        let [version, ..] = self.take::<4>("the header")?;
        if version != 3 {
            let what = format!("the version is {version}, and only version 3 can be read");
            return Err(Flaw { at: self.start, what });
        }
        let functions = u64::from(self.u32("the header")?);
        let constants = u64::from(self.u32("the header")?);
        let records = u64::from(self.u32("the header")?);

        self.expect_room(self.start + 4, functions, FUNCTION_BYTES, "functions")?;
        let (first_frame, mut claimed) = (map.frames.len(), 0);
        for _ in 0..functions {
            self.fields.addresses.push(self.at);
            let (address, size) = (self.u64("a function")?, Some(self.u64("a function")?));
            let count = self.u64("a function")?;
            if count > records - claimed {
                let what = format!("the functions claim more records than the header's {records}");
                return Err(Flaw { at: self.at - 8, what });
            }
            let first = map.records.len().saturating_add(claimed as usize);
            let records = first..first.saturating_add(count as usize);
            map.frames.push(Frame { part: map.parts, arch, name: None, address, size, records });
            claimed += count;
        }
        if claimed < records {
            let what =
                format!("the count of records is {records}, but the functions have {claimed}");
            return Err(Flaw { at: self.start + 12, what });
        }

        self.expect_room(self.start + 8, constants, CONSTANT_BYTES, "constants")?;
        let pool: Vec<_> =
            (0..constants).map(|_| self.u64("a constant")).collect::<Result<_, _>>()?;
        self.expect_room(self.start + 12, records, LEAST_RECORD_BYTES, "records")?;
        for frame in first_frame..map.frames.len() {
            for _ in map.frames[frame].records.clone() {
                self.record(frame, &pool, map)?;
            }
        }
        map.parts += 1;
        Ok(())
    }

    fn record(&mut self, frame: usize, pool: &[u64], map: &mut Map) -> Result<(), Flaw> {
        let id = self.u64("a record")?;
        self.fields.offsets.push(self.at);
        let offset = Some(self.u32("a record")?);
        let (_flags, count) = (self.u16("a record")?, self.u16("a record")?);
        self.expect_room(self.at - 2, count.into(), LOCATION_BYTES, "locations")?;
        let first = map.locations.len();
        for _ in 0..count {
            map.locations.push(self.location(pool)?);
        }
        self.align()?;
        let (_padding, count) = (self.u16("a record")?, self.u16("a record")?);
        self.expect_room(self.at - 2, count.into(), LIVE_OUT_BYTES, "live-outs")?;
        let live_out = |_| {
            let (register, [_, size]) = (self.u16("a live-out")?, self.take("a live-out")?);
            Ok(LiveOut { register, size })
        };
        let live_outs = (0..count).map(live_out).collect::<Result<_, _>>()?;
        map.records.push(Record {
            frame,
            id,
            offset,
            locations: first..map.locations.len(),
            live_outs,
        });
        self.align()
    }

    fn location(&mut self, pool: &[u64]) -> Result<Location, Flaw> {
        const WHAT: &str = "a location";
        let at = self.at;
        let ([kind, _], size, register) = (self.take(WHAT)?, self.u16(WHAT)?, self.u16(WHAT)?);
        let (_reserved, field) = (self.u16(WHAT)?, self.u32(WHAT)?);
        let number = i64::from(field as i32);
        let (kind, register, number) = match (kind, pool.get(field as usize)) {
            (1, _) => (Kind::Register, register, 0),
            (2, _) => (Kind::Direct, register, number),
            (3, _) => (Kind::Indirect, register, number),
            (4, _) => (Kind::Constant, 0, number),
            (5, Some(&pooled)) => (Kind::Constant, 0, pooled as i64),
            (5, None) => {
                let what =
                    format!("a location names constant #{field}, but the pool has {}", pool.len());
                return Err(Flaw { at: at + 8, what });
            }
            _ => {
                return Err(Flaw {
                    at,
                    what: format!("a location has kind {kind}, and not 1 to 5"),
                });
            }
        };
        Ok(Location { kind, size, register, number })
    }
}
