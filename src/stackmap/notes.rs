//! What the author of a runtime must know of a record.

use super::describe::{Described, Doubt, Row};
use super::predict::Site;
use super::read::Kind;
use crate::wording::count;

/// How many values one note names.
const MAX_NAMED: usize = 5;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Note {
    pub code: &'static str,
    /// IR stands in backticks.
    pub message: String,
}

fn note(code: &'static str, message: impl Into<String>) -> Note {
    Note { code, message: message.into() }
}

fn listed(names: impl Iterator<Item = String>) -> Option<String> {
    let mut names = crate::ir::IndexSet::from_iter(names).into_iter();
    let first =
        Vec::from_iter(names.by_ref().take(MAX_NAMED).map(|name| format!("`{name}`"))).join(", ");
    let rest = if names.len() > 0 { format!(" and {} more", names.len()) } else { String::new() };
    (!first.is_empty()).then(|| first + &rest)
}

pub fn no_record(site: &Site) -> Note {
    let why = match site.is_reachable {
        true => {
            "Either code generation found that it never runs, or the map was made from other IR."
        }
        false => "It cannot be reached, so code generation drops it.",
    };
    note(
        "no-record",
        format!(
            "The statepoint that calls `{}`, with id {}, has no record. {why}",
            site.callee, site.id
        ),
    )
}

pub fn too_few_records(site: &Site, sites: usize, records: usize) -> Note {
    let message = format!(
        "{sites} statepoints with id {} have only {} between them. Code generation merged or dropped \
         calls, or the map was made from other IR.",
        site.id,
        count(records, "record")
    );
    note("no-record", message)
}

fn of_doubt(doubt: Doubt) -> Note {
    const OWN_ID: &str = "Give each an id of its own: on a call that is yet to be rewritten, with `\"statepoint-id\"=\"7\"`.";
    match doubt {
        Doubt::NoStatepoint => note(
            "no-statepoint",
            "Nothing is named: the IR has no statepoint with this id in this function.",
        ),
        Doubt::UnknownFunction => note(
            "unknown-function",
            "Nothing is named: the map does not tell which function of the IR this is. The object \
             file or the assembly of that one module does.",
        ),
        Doubt::SharedId(sites) => note(
            "shared-id",
            format!(
                "Nothing is named: {sites} statepoints share this id, and code generation may reorder calls. {OWN_ID}"
            ),
        ),
        Doubt::Folded(lost) => note(
            "folded",
            format!(
                "Nothing is named: code generation folded a pair, so the record has {} fewer than the IR \
                 asks for. `llc -O0` folds less.",
                count(lost, "location")
            ),
        ),
        Doubt::Order => note(
            "order",
            "Nothing is named: this IR is yet to be rewritten, and `opt` may put the pairs in another \
             order than the rewrite here. Give the rewritten IR that `llc` compiled.",
        ),
        Doubt::Misfit => note(
            "misfit",
            "Nothing is named: the record is not what the statepoint with its id gives. Code \
             generation folded a pair, or the map was made from other IR.",
        ),
    }
}

impl Described<'_> {
    /// It holds for each record of the function.
    pub fn frame_note(self) -> Option<Note> {
        let message = "The frame's size is dynamic, and the map gives it as -1. A collector cannot step \
                       to the caller's frame by adding it; it needs the frame pointer or unwind tables.";
        self.real?.frame.is_dynamic().then(|| note("dynamic-frame", message))
    }

    pub fn notes(self) -> Vec<Note> {
        let mut notes = Vec::from_iter(self.doubt.map(of_doubt));
        let unrecorded = self.site.and_then(|site| listed(site.unrecorded.iter().cloned()));
        notes.extend(unrecorded.map(|names| {
            let message =
                format!("In `\"gc-live\"` but not in the record, for want of a relocate: {names}.");
            note("not-recorded", message)
        }));
        let Some(real) = self.real else {
            let may_fold = |row: &Row| row.entry.is_some_and(|entry| entry.may_fold);
            notes.extend(listed(self.rows().filter(may_fold).filter_map(|row| Some(row.name()?.into()))).map(|names| {
                note("may-fold", format!("Code generation may drop the pair of {names}, and compute it from another pointer after the call."))
            }));
            notes.extend(self.site.filter(|site| !site.is_reachable).map(no_record));
            return notes;
        };
        if real.locations.iter().any(|location| location.kind == Kind::Register) {
            let is_held = |row: &Row| {
                row.is_root() && row.location.is_some_and(|it| it.kind == Kind::Register)
            };
            notes.extend(listed(self.rows().filter(is_held).map(|row| row.place(self.arch))).map(|registers| {
                let message = format!(
                    "A root is in a register: {registers}. The collector must find where the callees \
                     saved it, and update it there."
                );
                note("root-in-register", message)
            }));
        }
        notes
    }
}
