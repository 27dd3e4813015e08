//! Loads, stores and copies.

use super::accesses;
use super::arithmetic;
use super::bits::{Address, Bits, Cell, Kind};
use super::bytes::{Bytes, FAR};
use super::flow::Flow;
use super::log::Usage;
use super::summary::Input;
use super::targets::Target;
use super::versions::Birth;
use crate::ir::*;
use crate::verify::{Point, Use};

/// How many of the GC pointers in a slot's type are told apart when something else fills it.
const MAX_FILLED: usize = 32;

impl Flow<'_, '_> {
    pub fn access(&mut self, id: InstId, inst: &Inst) -> Bits {
        let at = |index| Use { user: id, index };
        let (pointer, new) = match inst.op {
            Op::Load(_) => return self.load(at(0), inst.ty),
            Op::Store(_) => (at(1), at(0)),
            _ => (at(0), at(inst.operands.len() - 1)),
        };
        let ty = self.view.type_of(inst.operand(new.index));
        let (size, mut bits) = (self.size(ty), self.operand_to_keep(new));
        let old =
            if matches!(inst.op, Op::Store(_)) { Bits::default() } else { self.load(pointer, ty) };
        match inst.op {
            Op::CmpXchg(..) => {
                let expected = self.read(at(1));
                self.hand_on(at(1), &expected, false);
            }
            Op::AtomicRmw(op, _) if op != RmwOp::Xchg => {
                bits = arithmetic::blend(size, &[old.clone(), bits])
            }
            _ => {}
        }
        if self.write(pointer, size, &bits, !matches!(inst.op, Op::CmpXchg(..))) {
            self.hand_on(new, &bits, true);
            let region = self.targets.outside(inst.operand(pointer.index)).map(|it| it.region);
            if region.is_some_and(|region| self.subject.is_native_allocation(region)) {
                self.rely(new, &bits, Usage::Exposed);
            }
        }
        old
    }

    /// An operand that is stored or passed. Whatever it was, one of a GC type is a GC pointer from then on.
    pub fn operand_to_keep(&mut self, at: Use) -> Bits {
        let (bits, ty) = (self.read(at), self.view.type_of(self.subject.graph.operand(at).value));
        let is_hidden = self.subject.is_gc_type(ty)
            && bits.addresses().any(|it| it.kind != Kind::Managed && it.stale.is_none());
        if is_hidden { self.retype(at, bits, ty) } else { bits }
    }

    pub fn load(&mut self, pointer: Use, ty: TypeId) -> Bits {
        let (id, size) = (pointer.user, self.size(ty));
        let found = self.fetch(pointer, size);
        let mut bits = self.retype(pointer, found, ty);
        if self.targets.of(self.subject.graph.operand(pointer).value).elsewhere {
            let mut unknown = self.foreign(Value::Inst(id), ty);
            unknown.0.retain(|cell| cell.address.is_real() || bits.real().is_none());
            bits.add(unknown.0, Some(Value::Inst(id)));
        }
        bits
    }

    /// What is known to lie in `len` bytes behind a pointer.
    fn fetch(&mut self, pointer: Use, len: i64) -> Bits {
        self.rely_on(pointer, Usage::Dereferenced);
        let value = self.subject.graph.operand(pointer).value;
        let (pointee, mut bits) = (self.targets.of(value), Bits::default());
        if let Some((store, target)) = self.store_before(pointer.user).zip(pointee.targets.first())
        {
            let stored = self.value_at(self.view.body[store].operand(0), Point::Before(store));
            let mut bits = self.laid_down(store, target.region, &stored);
            let epoch = self.subject.safepoints.epochs.of(Value::Inst(store));
            self.age_between(&mut bits, Some(target.region), epoch, Point::Before(pointer.user));
            return bits;
        }
        for Target { region, at } in pointee.targets.into_iter().chain(self.targets.outside(value))
        {
            let mut found =
                self.contents.get(&region).map(|it| it.slice(at.bytes(len))).unwrap_or_default();
            if let Value::Param(param) = region {
                self.note_read(pointer, &mut found, param.index(), at.bytes(len));
            }
            bits.add(found.0, Some(Value::Inst(pointer.user)));
        }
        bits
    }

    /// In a summary, tells what the caller has behind `param` by the bytes that are read.
    fn note_read(&mut self, pointer: Use, found: &mut Bits, param: usize, bytes: Bytes) {
        let Some(whole) = self.inputs.get_index_of(&Input::Behind(param, Bytes::ALL)) else {
            return;
        };
        let part = Kind::Input(self.inputs.insert_full(Input::Behind(param, bytes)).0 as u32);
        for address in found.addresses_mut() {
            if address.kind == Kind::Input(whole as u32) {
                address.kind = part;
            } else if address.kind == Kind::Managed && address.stale.is_some() {
                self.rely(pointer, &Bits::of(1, [Address { kind: part, ..*address }]), Usage::Kept);
            }
        }
    }

    /// The store through the very same pointer that a load reads, wherever in the stack that points.
    pub fn store_before(&self, load: InstId) -> Option<InstId> {
        let body = self.view.body;
        let births =
            self.versions.touches[load.index()].iter().map(|it| self.versions.all[it.before].1);
        let Birth::Write(store) =
            births.clone().next().filter(|_| matches!(body[load].op, Op::Load(_)))?
        else {
            return None;
        };
        let pointer = body[load].operand(0);
        let is_same = matches!(body[store].op, Op::Store(_))
            && (body[store].operand(1), self.view.type_of(body[store].operand(0)))
                == (pointer, body[load].ty)
            && births.into_iter().all(|birth| birth == Birth::Write(store));
        let pointee = self.targets.of(pointer);
        let is_vague =
            !pointee.elsewhere && pointee.certain().is_none_or(|it| it.at.exact().is_none());
        (is_same && is_vague).then_some(store)
    }

    /// `bits` as `inst` leaves them in `region`.
    pub fn laid_down(&mut self, inst: InstId, region: Value, bits: &Bits) -> Bits {
        let (mut bits, is_stack) = (bits.clone(), self.is_stack(region));
        bits.0.retain(|cell| is_stack || cell.address.is_real());
        for address in bits.addresses_mut().filter(|it| it.is_real() || it.kind == Kind::Filled) {
            if address.kind != Kind::Raw && address.stale.is_none() && is_stack {
                address.story.slot = Some(region);
            }
            self.hop(address, inst, false);
        }
        bits
    }

    /// Tells whether the bits may have left the stack. Unless `is_sure`, the old ones may stay.
    pub fn write(&mut self, pointer: Use, len: i64, bits: &Bits, is_sure: bool) -> bool {
        self.rely_on(pointer, Usage::Dereferenced);
        let value = self.subject.graph.operand(pointer).value;
        let pointee = self.targets.of(value);
        let is_sure = is_sure && pointee.targets.len() + usize::from(pointee.elsewhere) == 1;
        for target in pointee.targets.iter().copied().chain(self.targets.outside(value)) {
            let laid = self.laid_down(pointer.user, target.region, bits);
            self.overwrite(target, len, &laid, is_sure);
            if self.targets.published.contains(&target.region)
                && self.subject.safepoints.epochs.has_safepoints()
            {
                self.rely(pointer, &laid, Usage::Exposed);
            }
        }
        pointee.elsewhere
    }

    pub fn overwrite(
        &mut self,
        Target { region, at }: Target,
        len: i64,
        bits: &Bits,
        is_sure: bool,
    ) {
        let Some(content) = self.contents.get_mut(&region) else { return };
        match is_sure && at.exact().is_some() {
            true => content.clear(at.bytes(len)),
            false => content.maybe_clear(at.bytes(len)),
        }
        content.add(bits.moved_by(at), None);
    }

    /// `memcpy` and its like. `len` is `None` if it is not constant.
    pub fn copy(&mut self, to: Use, from: Use, len: Option<i64>) {
        let (graph, size) = (self.subject.graph, len.unwrap_or(FAR));
        let (bits, source) =
            (self.fetch(from, size), self.targets.outside(graph.operand(from).value));
        if self.write(to, size, &bits, len.is_some()) {
            self.lend(from, &bits);
            self.rely(from, &bits, Usage::Leaked);
        }
        let is_constant = |it: Target| {
            accesses::variable(self.view.module, it.region)
                .is_some_and(|it| it.kind == VariableKind::Constant)
        };
        if source.is_some_and(|source| !is_constant(source)) {
            for Target { region, at } in self.targets.of(graph.operand(to).value).targets {
                self.fill(to.user, region, at.bytes(size));
            }
        }
    }

    /// Adds unknown bytes, which `inst` brings, to what `region` may hold.
    pub fn fill(&mut self, inst: InstId, region: Value, bytes: Bytes) {
        let filling = self.filling(Value::Inst(inst), region, bytes);
        let laid = self.laid_down(inst, region, &filling);
        self.contents[&region].add(laid.0, None);
    }

    /// Unknown bytes are taken for GC pointers where the type of the slot has those.
    pub fn filling(&mut self, origin: Value, region: Value, bytes: Bytes) -> Bits {
        let mut address = Address::new(Kind::Filled, origin).opaque();
        (address.story.slot, address.story.is_presumed) = (Some(region), true);
        let pointers =
            self.targets.regions[&region].map(|ty| self.layout(ty).1).unwrap_or_default();
        let typed =
            pointers.iter().map(|&start| Bytes::new(start, 4)).filter(|it| it.overlaps(bytes));
        let typed = typed
            .take(MAX_FILLED)
            .map(|bytes| Cell { bytes, address: Address { kind: Kind::Managed, ..address } });
        typed.chain([Cell { bytes, address }]).collect()
    }
}
