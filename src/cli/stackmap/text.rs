//! The records for a terminal. An executable has a great many, so the rows avoid `format!`.

use std::io::{self, Write};

use super::Listing;
use crate::cli::files::Output;
use crate::cli::render::printable;
use crate::stackmap::{Arch, Described, Kind, Note, Row};
use crate::wording::count;

const SPACES: &str = "                    ";

pub fn print(listing: &Listing) -> io::Result<()> {
    let (mut out, mut text) = (Output::standard(), String::new());
    for run in listing.records.chunk_by(|a, b| a.shares_frame(*b)) {
        function(run[0], &mut text);
        for &one in run {
            record(one, listing.line_of(one), &mut text);
            out.write_all(text.as_bytes())?;
            text.clear();
        }
        text.push('\n');
    }
    for (function, line, Note { code, message }) in &listing.missing {
        text += &printable(&format!("note[{code}]: @{function}, line {line}: {message}\n"));
    }
    text += &count(listing.records.len(), "record");
    if listing.records.first().is_some_and(|first| first.real.is_none()) {
        text += ", predicted from the IR. Code generation decides each `?`";
    }
    writeln!(out, "{text}.")?;
    out.finish()
}

fn function(first: Described, text: &mut String) {
    match first.function {
        Some(name) => text.extend(["@", &printable(name)]),
        None => text.push_str("a function without a name"),
    }
    if let Some(frame) = first.real.map(|real| real.frame) {
        if frame.address != 0 {
            text.push_str(&format!(" at {:#x}", frame.address));
        }
        if let Some(size) = frame.fixed_size() {
            text.extend([", frame of ", itoa::Buffer::new().format(size), " bytes"]);
        }
    }
    text.push('\n');
    first.frame_note().into_iter().for_each(|it| note("  ", it, text));
}

fn note(indent: &str, Note { code, message }: Note, text: &mut String) {
    text.extend([indent, "note[", code, "]: ", &printable(&message), "\n"]);
}

fn record(record: Described, line: Option<u32>, text: &mut String) {
    let mut digits = itoa::Buffer::new();
    text.extend(["  id ", digits.format(record.id)]);
    if let Some(offset) = record.offset() {
        text.extend([", offset ", digits.format(offset)]);
    }
    if let Some((site, line)) = record.site.zip(line) {
        text.extend([", the call to ", &printable(&site.callee), " on line ", digits.format(line)]);
    }
    text.push('\n');
    for (number, one) in (1_usize..).zip(record.rows()) {
        let number = digits.format(number);
        text.extend([&SPACES[number.len() + 14..], number, "  "]);
        row(one, record.arch, text);
    }
    for live_out in record.real.iter().flat_map(|real| &real.record.live_outs) {
        let (name, size) =
            (Arch::register(record.arch, live_out.register), count(live_out.size, "byte"));
        text.extend(["        live-out     ", &name, ", ", &size, "\n"]);
    }
    record.notes().into_iter().for_each(|it| note("    ", it, text));
}

fn row(row: Row, arch: Option<Arch>, text: &mut String) {
    let role: &str = row.role.map_or("", Into::into);
    text.extend([role, &SPACES[role.len() + 7..]]);
    let start = text.len();
    row.write_place(arch, text);
    if let Some(at) = row.location.filter(|it| it.size != 8 && it.kind != Kind::Constant) {
        text.extend([", ", &count(at.size, "byte")]);
    }
    let name = row.name().map(printable);
    if let Some(name) = name.as_deref().or(row.meaning()) {
        text.extend([&SPACES[(text.len() - start).min(18)..], name]);
    }
    text.push('\n');
}
