//! The moving collector. Its roots are the relocated pairs and listed stack slots of every frame,
//! and all memory that is neither heap nor stack. It moves what those reach, and frees the rest.

use rustc_hash::FxHashSet;

use super::*;
use crate::ir::{InstId, Relocation, Statepoint, Symbol};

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
}

impl Evacuation {
    fn reach(&mut self, object: ObjectId) {
        if self.reached.insert(object) {
            self.pending.push(object);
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
        for (lane, &word) in derived.iter().enumerate() {
            let Some(found) = word.in_heap() else { continue };
            let candidates =
                if bases.len() == derived.len() { &bases[lane..=lane] } else { &bases };
            let base = candidates.iter().find_map(|&base| {
                base.in_heap().filter(|start| start.object == found.object).zip(Some(base))
            });
            match base {
                None => return FaultKind::WrongBase { base: pair.base }.at(pair.derived, word),
                Some((start, base)) if start.offset != start.anchor && start.offset != 0 => {
                    return FaultKind::InteriorBase.at(pair.base, base);
                }
                Some(_) => {}
            }
        }
        Ok(derived)
    }

    /// `held` is what the callee has been given and will keep up to date.
    pub(super) fn collect(&mut self, held: &mut [Datum]) {
        if !self.options.collects {
            return;
        }
        let epoch = self.epoch();
        let mut evacuation =
            Evacuation { epoch, reached: Default::default(), pending: vec![], work: 0 };
        held.iter_mut().flatten().for_each(|word| evacuation.update(word));
        for map in self.frames.iter_mut().map(|frame| &mut frame.stack_map) {
            let words = map.pointers.iter_mut().flat_map(|(_, datum)| datum);
            words.for_each(|word| evacuation.update(word));
            map.slots.iter().for_each(|&slot| evacuation.reach(slot));
        }
        let objects = &mut self.memory.objects;
        evacuation.pending.extend(objects.range(ObjectId::Foreign(0)..).map(|(&id, _)| id));
        while let Some(id) = evacuation.pending.pop() {
            let Some(object) = objects.get_mut(&id) else { continue };
            evacuation.work += 1 + object.cells.len();
            for cell in object.cells.values_mut().filter(|cell| cell.managed) {
                evacuation.update(&mut cell.word);
            }
        }

        self.memory.abandoned = self.memory.all(ObjectId::Heap).collect();
        let before = &self.memory.abandoned;
        let garbage = before.iter().filter(|id| !evacuation.reached.contains(id));
        let freed = garbage.filter_map(|id| self.memory.objects.remove(id)).count();
        self.collection = Some(Collection { moved: before.len() - freed, freed });
        self.conjured.clear();
        self.safepoints.push((self.site, self.steps));
        self.spend(evacuation.work + self.frames.len());
    }
}
