//! Words for values at run time.

use crate::ir::Type;
use crate::machine::{Machine, ObjectId, Provenance, Word};

/// Of arguments, lanes or members.
const MAX_LISTED: usize = 4;

/// `A` to `Z`, then `AA`.
fn letters(index: u32) -> String {
    let places = std::iter::successors(Some(index), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<_> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    letters.into_iter().rev().collect()
}

pub fn object_name(machine: &Machine, object: ObjectId) -> String {
    match object {
        ObjectId::Heap(index) => letters(index),
        ObjectId::Stack(index) => format!("slot {}", index + 1),
        ObjectId::Pinned(index) => format!("pinned {}", index + 1),
        ObjectId::Foreign(index) => format!("buffer {}", index + 1),
        ObjectId::Global(name) => format!("@{}", &machine.program.module.symbols[name]),
        ObjectId::Absolute => "raw memory".into(),
    }
}

pub fn object_phrase(machine: &Machine, object: ObjectId) -> String {
    let name = object_name(machine, object);
    match object {
        ObjectId::Heap(_) => format!("object {name}"),
        ObjectId::Stack(_) => format!("stack {name}"),
        ObjectId::Pinned(index) => format!("pinned object {}", index + 1),
        ObjectId::Foreign(_) => format!("unmanaged {name}"),
        ObjectId::Global(_) => format!("`{name}`"),
        ObjectId::Absolute => name,
    }
}

/// Where `word` points, if that says more than its bits do.
pub fn target(word: Word) -> Option<Provenance> {
    word.address().filter(|found| found.object != ObjectId::Absolute && !word.undefined)
}

/// As short as can be: `A+8`, `null`, `7`.
pub fn brief(machine: &Machine, word: Word) -> String {
    let Some(found) = target(word) else {
        return match machine.program.module.types[word.ty] {
            _ if word.undefined => "undef".into(),
            Type::Int(1) => (word.bits == 1).to_string(),
            Type::Int(_) => word.signed().to_string(),
            Type::Float(_) if matches!(word.width, 32 | 64) => format!("{:?}", word.as_float()),
            Type::Ptr(_) if word.bits == 0 => "null".into(),
            _ => format!("{:#x}", word.bits),
        };
    };
    let offset = if found.offset == 0 { String::new() } else { format!("{:+}", found.offset) };
    format!("{}{offset}", object_name(machine, found.object))
}

/// A place in memory: "object A", "offset 8 of object A".
pub fn place(machine: &Machine, address: Word) -> String {
    match target(address) {
        Some(Provenance { object, offset: 0, .. }) => object_phrase(machine, object),
        Some(Provenance { object, offset, .. }) => {
            format!("offset {offset} of {}", object_phrase(machine, object))
        }
        None => format!("address {:#x}", address.bits),
    }
}

/// A noun phrase for a value.
pub fn phrase(machine: &Machine, datum: &[Word]) -> String {
    match *datum {
        [] => "nothing".into(),
        [word] if target(word).is_none() => brief(machine, word),
        [word] => {
            let is_pointer = machine.program.module.types.is_pointer(word.ty);
            let what = match (word.is_stale(machine.epoch()), is_pointer) {
                (false, true) => "a pointer to",
                (true, true) => "a stale pointer to",
                (false, false) => "the address of",
                (true, false) => "an old address of",
            };
            format!("{what} {}", place(machine, word))
        }
        _ => format!("({})", listed(datum, |word| brief(machine, word))),
    }
}

pub fn listed(words: &[Word], show: impl Fn(Word) -> String) -> String {
    let shown = words.iter().take(MAX_LISTED).copied().map(show);
    let rest = (words.len() > MAX_LISTED).then(|| "…".to_owned());
    shown.chain(rest).collect::<Vec<_>>().join(", ")
}
