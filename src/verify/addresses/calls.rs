//! Calls: what the collector does to the stack, what intrinsics do, and what unknown callees may.

use rustc_hash::FxHashSet;

use super::arithmetic;
use super::bits::{Address, Bits, Doubt, Kind, Stale};
use super::bytes::{Bytes, FAR};
use super::flow::Flow;
use super::log::Usage;
use super::operations::unmanaged;
use super::roots::Rooted;
use super::targets::Target;
use crate::ir::*;
use crate::verify::invocation::Invocation;
use crate::verify::{Point, Use, offsets};

/// How a callee may use a slot whose address it gets.
struct Loan {
    target: Target,
    len: i64,
    writes: bool,
    /// It overwrites all of it, and reads none.
    fills: bool,
}

impl Flow<'_, '_> {
    pub fn call(&mut self, id: InstId, inst: &Inst) -> Bits {
        let Some(call) = Invocation::of(self.view.module, inst) else { return Bits::default() };
        let mut roots = self.bundles(id, inst);
        roots.extend(
            self.contents.keys().filter(|&&it| self.rooted(it, Point::Before(id)) == Rooted::Yes),
        );
        match self.view.module.intrinsic_of(inst) {
            Some(kind) if kind.effects().1 != Region::Anything => {
                let bits = self.intrinsic(id, inst, kind);
                self.collect(id, &roots);
                return bits;
            }
            Some(Intrinsic::GcRoot) => return Bits::default(),
            Some(Intrinsic::Guard) => {
                return self.rely_on(Use { user: id, index: 0 }, Usage::Decides);
            }
            _ => {}
        }
        self.rely_on(Use { user: id, index: call.callee_position }, Usage::Dereferenced);
        let mut bits = match self.subject.summary_of(&call) {
            Some(summary) => self.replay(id, &call, summary, &roots),
            None => self.unknown_callee(id, &call, &roots),
        };
        let mut unknown = self.foreign(Value::Inst(id), call.result);
        unknown.0.retain(|cell| cell.address.is_real() || bits.0.is_empty());
        bits.add(unknown.0, Some(Value::Inst(id)));
        bits
    }

    /// Gives the slots that a statepoint lists, and the collector therefore updates.
    fn bundles(&mut self, id: InstId, inst: &Inst) -> FxHashSet<Value> {
        let (mut roots, intrinsic) = (FxHashSet::default(), self.view.module.intrinsic_of(inst));
        let bundles = inst.call().into_iter().flat_map(Call::bundle_ranges);
        for (bundle, range) in bundles.filter(|_| intrinsic != Some(Intrinsic::Assume)) {
            for at in range.map(|index| Use { user: id, index }) {
                let (bits, pointee) =
                    (self.operand_to_keep(at), self.targets.of(inst.operand(at.index)));
                self.hand_on(at, &bits, bundle.tag == Symbol::DEOPT);
                let is_listed =
                    bundle.tag == Symbol::GC_LIVE && intrinsic == Some(Intrinsic::Statepoint);
                for Target { region, .. } in pointee.targets.clone() {
                    let Some(content) = self.contents.get_mut(&region) else { continue };
                    if bundle.tag == Symbol::DEOPT {
                        content
                            .addresses_mut()
                            .for_each(|it| *it = it.doubted(Doubt::InDeoptState));
                    }
                    let pointers =
                        Bits::of(1, content.addresses().filter(|it| it.kind != Kind::Raw));
                    self.rely(at, &pointers, if is_listed { Usage::Lent } else { Usage::Exposed });
                }
                roots.extend(pointee.certain().filter(|_| is_listed).map(|target| target.region));
            }
        }
        roots
    }

    /// How bits go stale at `call`, if the collector may run there.
    pub fn stale_at(&self, call: InstId) -> Option<Stale> {
        let epochs = &self.subject.safepoints.epochs;
        let generation = Some(epochs.at(Point::Before(call)));
        epochs.is_safepoint(call).then_some(Stale { safepoint: call, generation })
    }

    /// Carries the regions that `call` touches across it.
    pub fn collect(&mut self, call: InstId, roots: &FxHashSet<Value>) {
        let Some(stale) = self.stale_at(call) else { return };
        let mut contents = std::mem::take(&mut self.contents);
        for (&region, content) in &mut contents {
            let is_found = roots.contains(&region) || !self.is_stack(region);
            for address in content.addresses_mut().filter(|it| !is_found || it.kind == Kind::Raw) {
                *address = self.aged(*address, stale, Some(region));
            }
        }
        self.contents = contents;
    }

    fn intrinsic(&mut self, id: InstId, inst: &Inst, kind: Intrinsic) -> Bits {
        let (at, count) = (|index| Use { user: id, index }, inst.args().len());
        let length =
            inst.args().get(2).and_then(|len| self.view.module.as_int(len.value)?.try_into().ok());
        match (kind, kind.effects()) {
            (Intrinsic::Relocate, _) => {
                let relocation = self.subject.graph.relocation(inst);
                return relocation
                    .map(|it| self.value_at(it.derived.value, Point::Before(id)))
                    .unwrap_or_default();
            }
            (Intrinsic::PointerOffset, _) => {}
            (Intrinsic::PtrMask, _) if count == 2 => {
                let mut bits = self.binary(id, BinaryOp::And, inst.ty);
                // It stays the same object, if not at the same place in it.
                bits.addresses_mut()
                    .filter(|it| it.kind == Kind::Managed)
                    .for_each(|it| it.object = Value::Inst(id));
                return bits;
            }
            (Intrinsic::Result | Intrinsic::PointerBase, _) | (_, (.., Returns::First))
                if count > 0 =>
            {
                return self.read(at(0));
            }
            (_, (Region::Bytes(from), Region::Bytes(to), _)) if count > 2 => {
                self.copy(at(to), at(from), length)
            }
            (_, (_, Region::Bytes(to), _)) if count > 2 => {
                self.write(at(to), length.unwrap_or(FAR), &Bits::default(), length.is_some());
            }
            (_, (_, Region::Slot, _)) if count > 0 => {
                self.write(at(count - 1), FAR, &Bits::default(), true);
            }
            (_, (Region::Lanes(from), ..)) if count > 1 => {
                let mut bits = self.load(at(from), inst.ty);
                bits.add(self.read(at(count - 1)).0, Some(Value::Inst(id)));
                return self.in_any_lane(bits, inst.ty);
            }
            (_, (_, Region::Lanes(to), _)) if count > to => {
                let (ty, bits) = (self.view.type_of(inst.operand(0)), self.operand_to_keep(at(0)));
                let (size, bits) = (self.size(ty), self.in_any_lane(bits, ty));
                if self.write(at(to), size, &bits, false) {
                    self.hand_on(at(0), &bits, true);
                }
            }
            (_, (.., Returns::Computed)) => {
                // Of a result with a flag for overflow, the flag is no address.
                let ty = self.view.module.types.member(inst.ty, 0).unwrap_or(inst.ty);
                return match kind {
                    Intrinsic::SAdd | Intrinsic::UAdd if count == 2 => {
                        self.binary(id, BinaryOp::Add, ty)
                    }
                    Intrinsic::SSub | Intrinsic::USub if count == 2 => {
                        self.binary(id, BinaryOp::Sub, ty)
                    }
                    _ => self.blend_arguments(id, ty),
                };
            }
            _ => {}
        }
        Bits::default()
    }

    fn in_any_lane(&mut self, bits: Bits, ty: TypeId) -> Bits {
        Bits::of(self.size(ty), bits.addresses().map(Address::opaque))
    }

    fn blend_arguments(&mut self, id: InstId, ty: TypeId) -> Bits {
        let mut inputs: Vec<_> = (0..self.view.body[id].args().len())
            .map(|index| self.read(Use { user: id, index }))
            .collect();
        inputs.iter_mut().flat_map(Bits::addresses_mut).for_each(|it| *it = unmanaged(*it, id));
        let blended = arithmetic::blend(self.size(ty), &inputs);
        self.retype(Use { user: id, index: 0 }, blended, ty)
    }

    fn unknown_callee(&mut self, id: InstId, call: &Invocation, roots: &FxHashSet<Value>) -> Bits {
        let types = &self.view.module.types;
        let is_pointer = |ty| types.address_space(ty).is_some();
        let takes_pointers = call.args.iter().any(|arg| is_pointer(self.view.type_of(arg.value)));
        if call.is(Intrinsic::Other) && !takes_pointers && call.result != Types::VOID {
            return self.blend_arguments(id, call.result);
        }
        let routine = call.routine(self.subject.runtime);
        let (collects, mut loans, mut inputs) =
            (self.stale_at(id).is_some(), Vec::new(), Vec::new());
        for (index, arg) in call.args.iter().enumerate() {
            let at = Use { user: id, index: call.first_arg + index };
            let bits = self.operand_to_keep(at);
            let is_registered =
                routine.and_then(|it| it.registers.as_ref()).is_some_and(|it| it.0 == index);
            self.hand_on(at, &bits, collects || is_registered);
            // It may give back what it makes of a raw address: a hash of a word, a pointer from a pointer.
            let may_return = call.is_asm()
                || is_pointer(call.result)
                || !is_pointer(self.view.type_of(arg.value));
            let is_returned =
                |it: &Address| it.kind == Kind::Raw || (call.is_asm() && it.is_real());
            inputs.extend(
                bits.addresses()
                    .filter(|it| may_return && is_returned(it))
                    .map(|it| unmanaged(it, id)),
            );
            for target in self.targets.of(arg.value).targets {
                let loan = self.loan(call, index, target);
                self.show(
                    at,
                    &loan,
                    collects
                        && !roots.contains(&target.region)
                        && !call.argument_has(index, &["byval"]),
                );
                loans.push(loan);
            }
        }
        self.collect(id, roots);
        for Loan { target, len, fills, .. } in loans.into_iter().filter(|loan| loan.writes) {
            let bytes = target.at.bytes(len);
            let content = &mut self.contents[&target.region];
            if fills {
                content.clear(bytes);
            }
            // A pointer that was stored for this call is more likely to be read than replaced.
            let is_replaced = |it: &Address| {
                it.story.is_presumed || it.stale.is_some_and(|stale| stale.safepoint != id)
            };
            for cell in content
                .0
                .iter_mut()
                .filter(|cell| cell.bytes.overlaps(bytes) && cell.address.stale.is_some())
            {
                if is_replaced(&cell.address) {
                    cell.address = cell.address.doubted(Doubt::MaybeOverwritten);
                }
            }
            self.fill(id, target.region, bytes);
        }
        let has_raw_result =
            !self.subject.is_gc_type(call.result) && call.result != Types::VOID && !collects;
        let made = inputs.into_iter().filter(|it| has_raw_result && it.stale.is_none());
        Bits::of(self.size(call.result), made.map(|it| it.opaque().doubted(Doubt::MaybeNoAddress)))
    }

    fn loan(&mut self, call: &Invocation, index: usize, target: Target) -> Loan {
        let (view, pointer) = (self.view, call.args[index].value);
        let field =
            view.body.definition(pointer).and_then(|gep| offsets::displacement(view, gep)?.field);
        let len = call.argument_type(index).or(field).map_or(FAR, |ty| self.size(ty));
        let may_write = view.module.memory_effects(call.inst).writes.contains(Locations::ARGUMENTS);
        let is_exact = self.targets.of(pointer).certain().is_some() && target.at.exact().is_some();
        let fills = is_exact && call.argument_has(index, &["sret", "writeonly", "initializes"]);
        let only_notes = call.routine(self.subject.runtime).is_some_and(|it| it.takes_root(index));
        let writes = fills
            || (may_write
                && !only_notes
                && !call.argument_has(index, &["readonly", "readnone", "byval"]));
        Loan { target, len, writes, fills }
    }

    /// The callee may read what is lent to it: at once or, if `is_exposed`, after it has collected.
    fn show(&mut self, at: Use, loan: &Loan, is_exposed: bool) {
        let region = loan.target.region;
        let bytes = if loan.fills { Bytes::new(0, 0) } else { loan.target.at.bytes(loan.len) };
        let mut shown = self.contents[&region].within(bytes);
        let touch =
            self.versions.touches[at.user.index()].iter().find(|touch| touch.region == region);
        // A call whose slot is loaded next looks like one that fills it, as an earlier one did.
        if loan.writes
            && touch.and_then(|touch| touch.after).is_some_and(|it| self.loaded.contains(&it))
        {
            shown
                .addresses_mut()
                .filter(|it| it.story.is_presumed)
                .for_each(|it| *it = it.doubted(Doubt::MaybeOverwritten));
        }
        self.lend(at, &shown);
        if is_exposed {
            self.rely(at, &shown, Usage::Exposed);
        }
    }
}
