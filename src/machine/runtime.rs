//! What a described runtime does: it allocates, keeps a list of roots, and has a write barrier.

use std::collections::BTreeMap;

use super::calls::Invocation;
use super::*;
use crate::analysis::is_library_function;
use crate::ir::FunctionId;
use crate::program::{Collects, Routine};

/// A run that is stopped after waiting this many steps for a collection is taken to wait for ever.
const PATIENCE: u64 = 100_000;

#[derive(Default)]
pub struct Records {
    /// Where each registered root begins, and the offset at which it ends.
    pub(super) roots: BTreeMap<(ObjectId, i64), i64>,
    /// Where and at which step a collection was asked for, until one takes place.
    pub(super) request: Option<(Site, u64)>,
    /// The object that each card stands for, by the card's address.
    cards: BTreeMap<(ObjectId, i64), ObjectId>,
}

impl<'a> Machine<'a> {
    fn routine(&self, callee: Option<FunctionId>) -> Option<&'a Routine> {
        self.program.runtime?.routine(callee?)
    }

    fn is_in_model(&self) -> bool {
        self.program.runtime.is_some_and(|runtime| runtime.is_model(self.code().view.id))
    }

    /// In the body of an allocator, a call of that allocator stands for the allocation itself.
    pub(super) fn is_bare_allocation(&self, callee: FunctionId) -> bool {
        callee == self.code().view.id
            && self.routine(Some(callee)).is_some_and(|it| it.is_model && it.allocator.is_some())
    }

    /// `None` where no description says, so that the call collects unless it is a leaf.
    pub(super) fn collects_by_description(&self, callee: Option<FunctionId>) -> Flow<Option<bool>> {
        let Some(id) = callee.filter(|_| self.program.runtime.is_some()) else { return Ok(None) };
        let (function, name) = (&self.module.functions[id], self.module.view(id).name());
        Ok(match self.routine(callee).map(|routine| routine.collects) {
            _ if function.intrinsic.is_some() || name.starts_with("__llvm_") => None,
            Some(Collects::Always) => Some(!self.is_bare_allocation(id)),
            _ if function.has_written_body() || is_library_function(self.module, function) => {
                Some(false)
            }
            Some(collects) => Some(collects == Collects::Unsaid),
            None => {
                return not_modelled(format!(
                    "a call to `@{name}`, which no module defines or describes"
                ));
            }
        })
    }

    /// Does what the callee does with roots, the barrier and requests, before its body runs.
    pub(super) fn tell_runtime(&mut self, call: &Invocation) -> Flow<()> {
        let Some(routine) = self.routine(call.callee) else { return Ok(()) };
        let place =
            |at: usize| Ok(call.word(at)?.provenance.map(|found| (found.object, found.offset)));
        if let Some((at, size)) = &routine.registers
            && let Some((object, start)) = place(*at)?
        {
            let size = size.value(&|index| call.number(index)).unwrap_or(0).max(0);
            self.records.roots.insert((object, start), start.saturating_add(size));
        }
        if let Some(root) = routine.unregisters.map(place).transpose()?.flatten() {
            self.records.roots.remove(&root);
        }
        if let Some(barrier) = routine.barrier
            && let Some((object, offset)) = place(barrier.argument)?
        {
            self.show_to_barrier(object, barrier.takes_field.then_some(offset));
        }
        if routine.requests {
            self.records.request.get_or_insert((self.site, self.steps));
        }
        Ok(())
    }

    fn show_to_barrier(&mut self, id: ObjectId, field: Option<i64>) {
        let epoch = self.epoch();
        match (self.memory.objects.get_mut(&id), field) {
            (Some(object), Some(offset)) => _ = object.unseen.remove(&offset),
            (Some(object), None) => {
                (object.unseen, object.shown_in) = (Default::default(), Some(epoch))
            }
            (None, _) => {}
        }
    }

    /// The new object, if the callee is a described allocator.
    pub(super) fn allocate(&mut self, call: &Invocation, like: Word) -> Flow<Option<Word>> {
        let Some(allocator) = self.routine(call.callee).and_then(|it| it.allocator.as_ref()) else {
            return Ok(None);
        };
        let (layout, epoch) = (allocator.layout(&|index| call.number(index)), self.epoch());
        if layout.size.is_some_and(|size| size < 0) {
            return Err(Ending::Undefined("an allocation of a negative size"));
        }
        let id = self.memory.allocate(if allocator.is_pinned {
            ObjectId::Pinned
        } else {
            ObjectId::Heap
        });
        let object = self.object(id);
        (object.layout, object.zeroed) = (layout, allocator.is_zeroed);
        object.shown_in = (!allocator.is_pinned).then_some(epoch);
        Ok(Some(like.pointing_at(id, epoch)))
    }

    /// `card` was worked out from `index`, so a store there may be the barrier for an object.
    pub(super) fn note_card(&mut self, card: Word, index: Word) {
        let has_table = self.program.runtime.is_some_and(|runtime| !runtime.card_tables.is_empty());
        if let Some((card, marked)) = card.provenance.zip(index.provenance).filter(|_| has_table) {
            self.records.cards.insert((card.object, card.offset), marked.object);
        }
    }

    pub(super) fn note_store(
        &mut self,
        (id, offset): (ObjectId, i64),
        (source, word): Argument,
    ) -> Flow<()> {
        let Some(runtime) = self.program.runtime else { return Ok(()) };
        if let Some(&marked) = self.records.cards.get(&(id, offset)) {
            self.show_to_barrier(marked, None);
        }
        let reference = word
            .in_heap()
            .filter(|_| self.is_managed(word) && word.bits as i64 & runtime.tag_mask == 0);
        let Some(found) =
            reference.filter(|_| !self.is_in_model() && !matches!(id, ObjectId::Stack(_)))
        else {
            return Ok(());
        };
        if found.offset != 0 && !runtime.may_store_interior {
            return FaultKind::InteriorStore.at(source, word);
        }
        let (needs_barrier, epoch) = (
            runtime.has_barrier && matches!(id, ObjectId::Heap(_) | ObjectId::Pinned(_)),
            self.epoch(),
        );
        let object = self.object(id);
        object.unseen.extend((needs_barrier && object.shown_in != Some(epoch)).then_some(offset));
        Ok(())
    }

    pub(super) fn starved(&self) -> Option<Ending> {
        let (site, step) = self.records.request?;
        (self.steps - step >= PATIENCE.max(self.steps / 2)).then_some(Ending::Starved(site))
    }
}

impl Invocation<'_> {
    fn number(&self, position: usize) -> Option<i64> {
        self.word(position).ok()?.signed().try_into().ok()
    }
}
