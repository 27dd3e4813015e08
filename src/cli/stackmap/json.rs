//! The JSON of `statepoint stackmap`. An executable has a great many locations but few different
//! ones, so each is serialised once, and the lists are put together here.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use super::Listing;
use crate::api::SCHEMA;
use crate::cli::files::Output;
use crate::stackmap::{Arch, Described, Kind, Note, Row};

/// As a string, since JavaScript's numbers have too few bits.
struct Decimal<T>(T);

impl<T: itoa::Integer> Serialize for Decimal<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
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
struct Record<'a> {
    function: Option<&'a str>,
    id: Decimal<u64>,
    offset: Option<u32>,
    line: Option<u32>,
    frame_size: Option<u64>,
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

pub fn print(listing: &Listing) -> io::Result<()> {
    let (mut out, mut text, mut known) = (Output::standard(), Vec::new(), FxHashMap::default());
    write!(out, "{{\"schema\":{SCHEMA},\"records\":[")?;
    for (index, &one) in listing.records.iter().enumerate() {
        text.extend((index > 0).then_some(b','));
        serde_json::to_writer(&mut text, &record(one, listing.line_of(one)))?;
        // In place of its closing brace.
        text.pop();
        text.extend(b",\"locations\":[");
        for (index, row) in one.rows().enumerate() {
            text.extend((index > 0).then_some(b','));
            let write = || serde_json::to_vec(&location(row, one.arch)).expect("it is plain data");
            let key = (row.location, row.role, row.name(), one.arch);
            text.extend_from_slice(known.entry(key).or_insert_with(write));
        }
        text.extend(b"]}");
        out.write_all(&text)?;
        text.clear();
    }
    writeln!(out, "],\"notes\":{}}}", serde_json::to_string(&notes(listing))?)?;
    out.finish()
}

fn record(record: Described, line: Option<u32>) -> Record {
    let live_outs = record.real.iter().flat_map(|real| &real.record.live_outs);
    Record {
        function: record.function,
        id: Decimal(record.id),
        offset: record.offset(),
        line,
        frame_size: record.real.and_then(|real| real.frame.fixed_size()),
        live_outs: live_outs.map(|it| LiveOut { register: it.register, size: it.size }).collect(),
        notes: record.notes(),
    }
}

fn notes<'a>(listing: &Listing<'a>) -> Vec<PlacedNote<'a>> {
    let of_frames = listing.records.chunk_by(|a, b| a.shares_frame(*b)).filter_map(|run| {
        Some(PlacedNote { function: run[0].function, line: None, note: run[0].frame_note()? })
    });
    let missing = listing.missing.iter().map(|(function, line, note)| PlacedNote {
        function: Some(*function),
        line: Some(*line),
        note: note.clone(),
    });
    of_frames.chain(missing).collect()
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
