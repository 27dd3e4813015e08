//! The state of a machine, cut down to what fits in a picture.

use std::collections::{BTreeMap, BTreeSet};

use super::describe::{brief, object_name, target};
use super::names::Names;
use super::remaining_uses::RemainingUses;
use crate::api::page::{Card, Entry, Field, HeapObject, Picture, Remains, Shown, Standing};
use crate::ir::{InstId, Intrinsic, Op, Relocate, Types, Value};
use crate::machine::{Datum, Ending, Event, Executed, Frame, Machine, ObjectId, Provenance, Word};
use crate::wording;

const MAX_FRAMES: usize = 3;
const MAX_OBJECTS: usize = 40;
const MAX_FIELDS: usize = 4;
const MAX_LANES: usize = 4;
/// Of one card. Values that are spent fill it only up to the lower number.
const MAX_ENTRIES: usize = 32;
const MAX_ENTRIES_WITH_SPENT: usize = 9;

/// An entry before the rows of the objects are known.
struct Draft {
    name: String,
    word: Word,
    standing: Standing,
    touched: bool,
}

struct CardDraft {
    title: String,
    note: String,
    entries: Vec<Draft>,
}

struct Painter<'p, 'a> {
    machine: &'p Machine<'a>,
    names: &'p Names<'a>,
    step: Option<&'p Executed>,
}

/// `step` is the one that has just run.
pub fn picture<'a>(machine: &Machine<'a>, names: &Names<'a>, step: Option<&Executed>) -> Picture {
    let painter = Painter { machine, names, step };
    let mut drafts = painter.frames();
    drafts.extend(painter.fixed_memory());
    let hidden: Vec<_> = drafts.iter_mut().map(|card| trim(&mut card.entries)).collect();
    for card in drafts.iter_mut().filter(|card| card.entries.len() > MAX_ENTRIES_WITH_SPENT) {
        // So many arrows are legible only if they do not cross.
        card.entries.sort_by_key(|entry| target(entry.word).map(|found| found.object));
    }
    let entries = || drafts.iter().flat_map(|card| &card.entries);
    let matters = entries().filter(|entry| entry.touched || entry.standing != Standing::Spent);
    let rows =
        Rows::new(machine, &matters.filter_map(|entry| target(entry.word)).collect::<Vec<_>>());
    let pointers: Vec<_> = entries().filter_map(|entry| target(entry.word)).collect();
    let objects = rows.objects.iter().map(|&id| painter.object(id, &rows, &pointers)).collect();
    let entry = |Draft { name, word, standing, touched }| Entry {
        name,
        value: rows.shown(machine, word),
        standing,
        touched,
    };
    let cards = drafts.into_iter().zip(hidden).map(|(draft, hidden_entries)| {
        let entries = draft.entries.into_iter().map(entry).collect();
        Card { title: draft.title, note: draft.note, entries, hidden_entries }
    });
    let remains = rows.remains.iter().map(|&(object, epoch)| Remains {
        name: object_name(machine, object),
        freed: !machine.memory.objects.contains_key(&object),
        older: epoch + 1 < machine.epoch(),
    });
    Picture {
        epoch: machine.epoch(),
        cards: cards.collect(),
        objects,
        hidden_objects: machine.memory.all(ObjectId::Heap).count() - rows.objects.len(),
        remains: remains.collect(),
    }
}

/// Drops the oldest of the least telling entries, and counts those of them that are still in use.
fn trim(entries: &mut Vec<Draft>) -> usize {
    let mut drop_oldest = |limit: usize, may_go: &dyn Fn(&Draft) -> bool| {
        let (before, mut left) = (entries.len(), entries.len());
        entries.retain(|entry| {
            let goes = left > limit && may_go(entry);
            left -= usize::from(goes);
            !goes
        });
        before - left
    };
    let is_spent = |entry: &Draft| entry.standing == Standing::Spent;
    drop_oldest(MAX_ENTRIES_WITH_SPENT, &|entry| is_spent(entry) && !entry.touched);
    drop_oldest(MAX_ENTRIES_WITH_SPENT + 3, &is_spent);
    drop_oldest(MAX_ENTRIES, &|entry| entry.standing != Standing::Faulty && !entry.touched)
        + drop_oldest(MAX_ENTRIES, &|entry| entry.standing != Standing::Faulty)
}

/// What is drawn in each row of the two spaces.
struct Rows {
    objects: Vec<ObjectId>,
    /// Each with the epoch in which the object lay there.
    remains: Vec<(ObjectId, u32)>,
}

impl Rows {
    fn new(machine: &Machine, wanted: &[Provenance]) -> Rows {
        let epoch = machine.epoch();
        let chosen = |all: &[ObjectId]| {
            let pointed_at =
                wanted.iter().map(|found| found.object).filter(|id| all.binary_search(id).is_ok());
            let mut chosen = BTreeSet::new();
            for id in pointed_at.chain(all.iter().rev().copied()) {
                if chosen.len() < MAX_OBJECTS {
                    chosen.insert(id);
                }
            }
            chosen.into_iter()
        };
        let objects = chosen(&machine.memory.all(ObjectId::Heap).collect::<Vec<_>>()).collect();
        let older = wanted.iter().filter(|found| found.object.moves() && found.epoch + 1 < epoch);
        let older: BTreeSet<_> = older.map(|found| (found.object, found.epoch)).collect();
        let last = chosen(&machine.memory.abandoned).map(|id| (id, epoch - 1));
        Rows { objects, remains: last.chain(older).collect() }
    }

    fn remains_of(&self, object: ObjectId, epoch: u32) -> Option<usize> {
        self.remains.iter().position(|&remains| remains == (object, epoch))
    }

    fn shown(&self, machine: &Machine, word: Word) -> Shown {
        let (found, stale) = (target(word), word.is_stale(machine.epoch()));
        let row = |found: Provenance| match stale {
            true => self.remains_of(found.object, found.epoch),
            false => self.objects.iter().position(|&id| id == found.object),
        };
        Shown {
            text: brief(machine, word),
            stale: stale && found.is_some(),
            row: found.and_then(row),
            offset: found.map_or(0, |found| found.offset),
        }
    }
}

impl<'a> Painter<'_, 'a> {
    fn frames(&self) -> Vec<CardDraft> {
        let frames = &self.machine.frames;
        let card = |(depth, frame): (usize, &Frame<'a>)| CardDraft {
            title: format!("@{}", frame.code.view.name()),
            note: match (depth, frames.len() - depth - 1) {
                (0, _) => String::new(),
                (_, more @ 1..) if depth + 1 == MAX_FRAMES => {
                    format!("and {}", wording::count(more, "caller"))
                }
                _ => "waiting".into(),
            },
            entries: self.values(frame, depth == 0),
        };
        frames.iter().rev().take(MAX_FRAMES).enumerate().map(card).collect()
    }

    fn values(&self, frame: &Frame<'a>, is_innermost: bool) -> Vec<Draft> {
        let (view, remaining) = (frame.code.view, RemainingUses::new(frame));
        let current =
            self.step.map(|step| step.site).filter(|site| is_innermost && site.function == view.id);
        let operands = current.map_or(&[][..], |site| view.body[site.inst].uses());
        let mut touched: BTreeSet<_> = operands.iter().map(|operand| operand.value).collect();
        touched.extend(current.map(|site| Value::Inst(site.inst)));
        let faulty = match &self.machine.ending {
            Some(Ending::Fault(fault)) if is_innermost => Some(fault.operand.value),
            _ => None,
        };
        let awaited = awaited(frame, is_innermost);
        let is_awaited = |value: Value| value.inst().is_some_and(|id| awaited.contains_key(&id));
        let is_held = |value| view.type_of(value) != Types::TOKEN && !is_awaited(value);
        let held = frame.values.iter().filter(|&(&value, _)| is_held(value));
        let held = held.map(|(&value, datum)| match faulty == Some(value) {
            true => (value, datum, Standing::Faulty),
            false if remaining.may_use(value) => (value, datum, Standing::InUse),
            false => (value, datum, Standing::Spent),
        });
        let awaited =
            awaited.iter().map(|(&id, &datum)| (Value::Inst(id), datum, Standing::Awaited));
        let mut drafts = Vec::new();
        for (value, datum, standing) in held.chain(awaited) {
            let (name, touched) = (self.names.of(view, value), touched.contains(&value));
            drafts.extend(datum.iter().take(MAX_LANES).enumerate().map(|(lane, &word)| Draft {
                name: if datum.len() == 1 { name.clone() } else { format!("{name}[{lane}]") },
                word,
                standing,
                touched,
            }));
        }
        drafts
    }

    /// The pointers into the heap that lie in stack slots, globals and unmanaged memory.
    fn fixed_memory(&self) -> Option<CardDraft> {
        let mut entries = Vec::new();
        for (&id, object) in self.machine.memory.objects.range(ObjectId::Stack(0)..) {
            let pointers = object.cells.iter().filter(|(_, cell)| cell.word.in_heap().is_some());
            for (&offset, cell) in pointers {
                let at = if offset == 0 { String::new() } else { format!("{offset:+}") };
                let name = object_name(self.machine, id) + &at;
                let touched = self.accessed().is_some_and(|found| found.object == id);
                entries.push(Draft { name, word: cell.word, standing: Standing::InUse, touched });
            }
        }
        let (title, note) = ("Memory".into(), "does not move".into());
        (!entries.is_empty()).then_some(CardDraft { title, note, entries })
    }

    fn accessed(&self) -> Option<Provenance> {
        match self.step?.event {
            Event::Loaded { address } | Event::Stored { address, .. } => address.provenance,
            _ => None,
        }
    }

    fn object(&self, id: ObjectId, rows: &Rows, pointers: &[Provenance]) -> HeapObject {
        let machine = self.machine;
        let inside = pointers.iter().filter(|found| found.object == id && found.offset != 0);
        let inside = inside.filter(|found| !found.is_stale(machine.epoch()));
        let mut fields: BTreeMap<_, _> = inside.map(|found| (found.offset, None)).collect();
        let cells = &machine.memory.objects[&id].cells;
        fields.extend(cells.iter().map(|(&at, cell)| (at, Some(cell.word))));
        let field = |(&offset, word): (&i64, &Option<Word>)| Field {
            offset,
            value: word.map(|word| rows.shown(machine, word)),
        };
        let collection = self.step.and_then(|step| step.collection);
        HeapObject {
            name: object_name(machine, id),
            moved_from: collection.and_then(|_| rows.remains_of(id, machine.epoch() - 1)),
            touched: self.accessed().is_some_and(|found| found.object == id),
            fields: fields.iter().take(MAX_FIELDS).map(field).collect(),
            hidden_fields: fields.len().saturating_sub(MAX_FIELDS),
        }
    }
}

/// The values that a statepoint holds for relocates and a result that have yet to run.
fn awaited<'a>(frame: &'a Frame, is_innermost: bool) -> BTreeMap<InstId, &'a Datum> {
    let (module, body) = (frame.code.view.module, frame.code.view.body);
    if !is_innermost {
        let is_on_unwind = |id: InstId| {
            let token =
                Relocate::of(module, &body[id]).and_then(|found| body.definition(found.token()));
            token.is_some_and(|token| token.is_pad())
        };
        let pointers = frame.stack_map.pointers.iter().filter(|(id, _)| !is_on_unwind(*id));
        return pointers.map(|(id, datum)| (*id, datum)).collect();
    }
    let mut awaited = BTreeMap::new();
    for &id in &body[frame.block].insts[frame.next..] {
        let datum = match (module.intrinsic_of(&body[id]), &body[id].op) {
            (Some(Intrinsic::Relocate), _) => frame.relocated.get(&id),
            (Some(Intrinsic::Result), _) => frame.values.get(&body[id].operand(0)),
            (_, Op::Phi | Op::LandingPad { .. } | Op::DebugRecord(_)) => None,
            _ => break,
        };
        awaited.extend(datum.map(|datum| (id, datum)));
    }
    awaited
}
