//! The JSON of `statepoint stackmap`, which is written without being held.

use serde::{Serialize, Serializer};

use super::Listing;
use crate::api::SCHEMA;
use crate::stackmap::{Arch, Described, Kind, Note, Row};

/// A list whose items are made as they are written.
struct Lazy<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Lazy<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// As a string, since JavaScript's numbers have too few bits.
struct Decimal<T>(T);

impl<T: itoa::Integer> Serialize for Decimal<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
}

#[derive(Serialize)]
struct Report<'a, R> {
    schema: u32,
    records: R,
    notes: Vec<PlacedNote<'a>>,
}

#[derive(Serialize)]
struct PlacedNote<'a> {
    function: Option<&'a str>,
    line: Option<u32>,
    #[serde(flatten)]
    note: Note,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Record<'a, L> {
    function: Option<&'a str>,
    id: Decimal<u64>,
    offset: Option<u32>,
    line: Option<u32>,
    frame_size: Option<u64>,
    locations: L,
    live_outs: Vec<LiveOut>,
    notes: Vec<Note>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location<'a> {
    kind: Option<&'static str>,
    size: Option<u16>,
    register: Option<u16>,
    register_name: Option<String>,
    offset: Option<i64>,
    value: Option<Decimal<i64>>,
    role: Option<&'static str>,
    name: Option<&'a str>,
}

#[derive(Serialize)]
struct LiveOut {
    register: u16,
    size: u8,
}

pub fn report<'a>(listing: &'a Listing) -> impl Serialize + 'a {
    let record = move |&record: &Described<'a>| {
        let live_outs = record.real.iter().flat_map(|real| &real.record.live_outs);
        Record {
            function: record.function,
            id: Decimal(record.id),
            offset: record.offset(),
            line: listing.line_of(record),
            frame_size: record.real.and_then(|real| real.frame.fixed_size()),
            locations: Lazy(record.rows().map(move |row| location(row, record.arch))),
            live_outs: live_outs
                .map(|it| LiveOut { register: it.register, size: it.size })
                .collect(),
            notes: record.notes(),
        }
    };
    let of_frames = listing.records.chunk_by(|a, b| a.shares_frame(*b)).filter_map(|run| {
        Some(PlacedNote { function: run[0].function, line: None, note: run[0].frame_note()? })
    });
    let missing = listing.missing.iter().map(|(function, line, note)| PlacedNote {
        function: Some(function),
        line: Some(*line),
        note: note.clone(),
    });
    Report {
        schema: SCHEMA,
        records: Lazy(listing.records.iter().map(record)),
        notes: of_frames.chain(missing).collect(),
    }
}

fn location(row: Row, arch: Option<Arch>) -> Location {
    let at = row.location;
    let register = at.filter(|it| it.kind != Kind::Constant).map(|it| it.register);
    Location {
        kind: at.map(|it| it.kind.into()),
        size: at.map(|it| it.size),
        register,
        register_name: register.filter(|_| arch.is_some()).map(|it| Arch::register(arch, it)),
        offset: at.and_then(|it| it.offset()),
        value: at.and_then(|it| it.value()).map(Decimal),
        role: row.role.map(Into::into),
        name: row.name(),
    }
}
