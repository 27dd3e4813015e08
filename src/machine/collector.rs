//! The moving collector. Its roots are the relocated pairs and listed stack slots of every frame,
//! and what a described runtime names or, without one, all memory that is neither heap nor stack.
//! It moves what those reach, and frees the rest.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::calls::Invocation;
use super::memory::Object;
use super::*;
use crate::ir::{InstId, Relocation, Statepoint, Symbol};
use crate::program::Runtime;

/// What a frame tells the collector for as long as it waits in a statepoint.
#[derive(Default)]
pub struct StackMap {
    /// The value that each `gc.relocate` will have.
    pub pointers: Vec<(InstId, Datum)>,
    slots: Vec<ObjectId>,
}

/// One collection under way.
struct Evacuation {
    epoch: u32,
    reached: FxHashSet<ObjectId>,
    /// Objects whose cells are yet to be updated.
    pending: Vec<ObjectId>,
    work: usize,
    tag_mask: i64,
    /// The first pointer that was stale already, with the place that holds it.
    stale: Option<(ObjectId, i64, Word)>,
}

const WHOLE: Range<i64> = i64::MIN..i64::MAX;
/// With a described runtime, collections are the program's own, and so count for fewer steps.
const DISCOUNT: usize = 8;

impl Evacuation {
    fn reach(&mut self, object: ObjectId) {
        if self.reached.insert(object) {
            self.pending.push(object);
        }
    }

    /// Where it is told that `bytes` hold references, their type does not matter.
    fn scan(&mut self, id: ObjectId, object: &mut Object, bytes: Range<i64>, is_told: bool) {
        self.work += 1 + object.cells.len();
        for (&at, cell) in object.cells.range_mut(bytes) {
            let is_typed = if is_told || object.layout.scanned.is_some() {
                cell.word.width >= 32
            } else {
                cell.managed
            };
            let is_reference = is_typed
                && cell.word.bits as i64 & self.tag_mask == 0
                && cell.word.in_heap().is_some();
            if is_reference && object.layout.may_scan(Some(at)) && !object.unseen.contains(&at) {
                if cell.word.in_heap().is_some_and(|found| found.epoch < self.epoch) {
                    self.stale.get_or_insert((id, at, cell.word));
                }
                self.update(&mut cell.word);
            }
        }
    }

    /// Makes `word` follow its object. What is stale already is beyond help.
    fn update(&mut self, word: &mut Word) {
        self.work += 1;
        let Some(found) = word.in_heap().filter(|found| found.epoch == self.epoch) else { return };
        self.reach(found.object);
        let epoch = self.epoch + 1;
        let distance = found.object.address(epoch).wrapping_sub(found.object.address(self.epoch));
        word.bits = word.plus(distance as i64).bits;
        word.provenance = Some(Provenance { epoch, ..found });
    }
}

impl Machine<'_> {
    pub(super) fn stack_map(&mut self, id: InstId, statepoint: Statepoint) -> Flow<StackMap> {
        let mut map = StackMap::default();
        for &(relocate, pair) in self.code().pairs(id) {
            map.pointers.push((relocate, self.checked_pointer(pair)?));
        }
        for &listed in statepoint.inst.bundle(Symbol::GC_LIVE).unwrap_or_default() {
            let objects = self.datum(listed)?.into_iter().filter_map(|word| word.provenance);
            let slots = objects.map(|found| found.object);
            map.slots.extend(slots.filter(|object| matches!(object, ObjectId::Stack(_))));
        }
        Ok(map)
    }

    /// The derived pointer of `pair`, if a collector that trusts the pair would update it rightly.
    fn checked_pointer(&mut self, pair: Relocation) -> Flow<Datum> {
        let (bases, derived) = (self.datum(pair.base)?, self.datum(pair.derived)?);
        self.check_fresh(pair.derived, &derived, FaultKind::StaleRoot)?;
        self.check_fresh(pair.base, &bases, FaultKind::StaleRoot)?;
        let finds_starts =
            self.program.runtime.is_none_or(|it| it.may_pass_interior || it.may_store_interior);
        for (lane, &word) in derived.iter().enumerate() {
            let Some(found) = word.in_heap() else { continue };
            let candidates =
                if bases.len() == derived.len() { &bases[lane..=lane] } else { &bases };
            let base = candidates.iter().find_map(|&base| {
                base.in_heap().filter(|start| start.object == found.object).zip(Some(base))
            });
            match base {
                None => return FaultKind::WrongBase { base: pair.base }.at(pair.derived, word),
                Some((start, base))
                    if start.offset != 0 && !(finds_starts && start.offset == start.anchor) =>
                {
                    return FaultKind::InteriorBase.at(pair.base, base);
                }
                Some(_) => {}
            }
        }
        Ok(derived)
    }

    /// `held` is what the callee has been given and will keep up to date.
    pub(super) fn collect_in(&mut self, call: &Invocation, held: &mut [Datum]) -> Flow<()> {
        if !self.options.collects || !call.collects {
            return Ok(());
        }
        let (epoch, runtime) = (self.epoch(), self.program.runtime);
        let (reached, pending, work, stale) = Default::default();
        let tag_mask = runtime.map_or(0, |runtime| runtime.tag_mask);
        let mut evacuation = Evacuation { epoch, reached, pending, work, tag_mask, stale };
        held.iter_mut().flatten().for_each(|word| evacuation.update(word));
        for frame in &mut self.frames {
            let words = frame.stack_map.pointers.iter_mut().flat_map(|(_, datum)| datum);
            words.for_each(|word| evacuation.update(word));
            frame.stack_map.slots.iter().for_each(|&slot| evacuation.reach(slot));
            // The runtime's own code looks after all that it holds.
            if runtime.is_some_and(|runtime| runtime.is_model(frame.code.view.id)) {
                frame.values.values_mut().flatten().for_each(|word| evacuation.update(word));
                frame.slots.iter().for_each(|&(_, slot)| evacuation.reach(slot));
            }
        }
        let objects = &mut self.memory.objects;
        let fixed = objects.range(ObjectId::Pinned(0)..).map(|(&id, _)| id);
        fixed.filter(|&id| is_always_root(runtime, id)).for_each(|id| evacuation.reach(id));
        let registered = self.records.roots.iter().map(|(&(id, start), &end)| (id, start..end));
        for (id, bytes) in registered {
            objects
                .get_mut(&id)
                .into_iter()
                .for_each(|object| evacuation.scan(id, object, bytes.clone(), true));
        }
        while let Some(id) = evacuation.pending.pop() {
            objects
                .get_mut(&id)
                .into_iter()
                .for_each(|object| evacuation.scan(id, object, WHOLE, false));
        }

        self.memory.abandoned = self.memory.all(ObjectId::Heap).collect();
        let before = &self.memory.abandoned;
        let garbage = before.iter().filter(|id| !evacuation.reached.contains(id));
        let freed = garbage.filter_map(|id| self.memory.objects.remove(id)).count();
        self.collection = Some(Collection { moved: before.len() - freed, freed });
        self.conjured.clear();
        self.safepoints.push((self.site, self.steps));
        self.records.request = None;
        self.spend(
            evacuation.work / if runtime.is_some() { DISCOUNT } else { 1 } + self.frames.len(),
        );
        match evacuation.stale.filter(|_| runtime.is_some()) {
            Some((object, offset, word)) => {
                FaultKind::StaleField { object, offset }.at(call.target, word)
            }
            None => Ok(()),
        }
    }

    /// Whether the collector looks at this place in memory that does not move.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn is_root(&self, object: ObjectId, offset: i64) -> bool {
        let mut registered = self.records.roots.range((object, i64::MIN)..=(object, offset));
        is_always_root(self.program.runtime, object)
            || registered.any(|(_, &end)| offset < end)
            || self.frames.iter().any(|frame| frame.stack_map.slots.contains(&object))
    }
}

fn is_always_root(runtime: Option<&Runtime>, object: ObjectId) -> bool {
    match (runtime, object) {
        (_, ObjectId::Heap(_) | ObjectId::Stack(_)) => false,
        (None, _) | (_, ObjectId::Pinned(_)) => true,
        (Some(runtime), ObjectId::Global(name)) => runtime.roots.contains(&name),
        _ => false,
    }
}
