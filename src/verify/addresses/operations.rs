//! What each instruction makes of the bits of its operands.

use super::arithmetic::{self, Combined};
use super::bits::{ALIGNMENT, Address, Bits, Cell, Doubt, Kind, Story};
use super::bytes::{Bytes, Offsets};
use super::flow::Flow;
use super::log::Usage;
use crate::ir::*;
use crate::verify::{Use, offsets};

impl Flow<'_, '_> {
    pub fn instruction(&mut self, id: InstId) -> Bits {
        let (inst, value) = (&self.view.body[id], Value::Inst(id));
        let at = |index| Use { user: id, index };
        let mut bits = match &inst.op {
            Op::Phi => self.merge_values(id),
            Op::Select => self.select(id, inst),
            Op::Freeze => self.read(at(0)),
            Op::Cast(op) => self.cast(id, *op),
            Op::Binary(op) => self.binary(id, *op, inst.ty),
            Op::FNeg => arithmetic::blend(self.size(inst.ty), &[self.read(at(0))]),
            Op::ICmp(predicate) | Op::FCmp(predicate) => self.compare(id, *predicate),
            Op::GetElementPtr(_) => self.index(id, inst),
            Op::ExtractValue(_) | Op::ExtractElement => {
                let window = self.member(id, self.view.type_of(inst.operand(0)));
                self.read(at(0)).slice(window)
            }
            Op::InsertValue(_) | Op::InsertElement => {
                let (hole, mut bits) = (self.member(id, inst.ty), self.read(at(0)));
                hole.at.exact().inspect(|_| bits.clear(hole));
                bits.add(self.read(at(1)).moved_by(hole.at), None);
                bits
            }
            Op::ShuffleVector => {
                let sides = [self.read(at(0)), self.read(at(1))];
                Bits::of(
                    self.size(inst.ty),
                    sides.iter().flat_map(Bits::addresses).map(Address::opaque),
                )
            }
            Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(..) => {
                self.access(id, inst)
            }
            Op::Call(_) => self.call(id, inst),
            Op::Br | Op::Switch | Op::IndirectBr => {
                self.note_tag_test(id, inst);
                self.rely_on(at(0), Usage::Decides)
            }
            Op::Ret | Op::Resume => self.leave(id, inst),
            Op::VaArg | Op::LandingPad { .. } => self.foreign(value, inst.ty),
            _ => Bits::default(),
        };
        for address in bits
            .addresses_mut()
            .filter(|it| it.kind == Kind::Raw || (it.is_real() && it.stale.is_some()))
        {
            self.hop(address, id, false);
        }
        bits
    }

    /// The value of an integer constant, or of every lane of a vector.
    fn literal(&self, value: Value) -> Option<i128> {
        let module = self.view.module;
        match module.constant(value)?.kind {
            ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison => Some(0),
            ConstantKind::Splat(lane) => module.constants[lane].as_int(),
            _ => module.as_int(value),
        }
    }

    fn select(&mut self, id: InstId, inst: &Inst) -> Bits {
        self.rely_on(Use { user: id, index: 0 }, Usage::Decides);
        let untaken =
            self.view.module.as_int(inst.operand(0)).map(|flag| if flag == 0 { 1 } else { 2 });
        let (mut bits, mut is_always_an_address) = (Bits::default(), true);
        for index in (1..3).filter(|&index| Some(index) != untaken) {
            let arm = self.read(Use { user: id, index });
            is_always_an_address &= !arm.0.is_empty();
            bits.add(arm.0, Some(Value::Inst(id)));
        }
        bits.addresses_mut()
            .filter(|_| !is_always_an_address)
            .for_each(|it| it.object = Value::Inst(id));
        bits
    }

    fn cast(&mut self, id: InstId, op: CastOp) -> Bits {
        use CastOp::*;
        let (at, ty) = (Use { user: id, index: 0 }, self.view.body[id].ty);
        let (bits, size) = (self.read(at), self.size(ty));
        let width = self.view.module.types.int_width(self.view.module.types.scalar(ty));
        let kept =
            |address| width.map_or(Some(address), |width| arithmetic::truncate(address, width));
        let bits = match op {
            Bitcast => bits,
            FpTrunc | FpExt | FpToUi | FpToSi | UiToFp | SiToFp => arithmetic::blend(size, &[bits]),
            _ => Bits::of(size, bits.addresses().filter_map(kept)),
        };
        self.retype(at, bits, ty)
    }

    /// Bits that are given the type `ty` by `at`. Where that has GC pointers, they become such.
    pub fn retype(&mut self, at: Use, bits: Bits, ty: TypeId) -> Bits {
        let (pointers, is_pointer) = (self.layout(ty).1, self.subject.is_gc_type(ty));
        let mut typed = Bits::default();
        for Cell { bytes, address } in bits.0 {
            let members =
                pointers.iter().map(|&start| Bytes::new(start, 4)).filter(|it| it.overlaps(bytes));
            let places = if is_pointer { vec![bytes] } else { members.collect() };
            if places.is_empty() || !(is_pointer || address.is_real()) {
                typed.add([Cell { bytes, address: unmanaged(address, at.user) }], None);
            }
            for bytes in places {
                let address = self.managed(at, address);
                typed.add([Cell { bytes, address }], Some(Value::Inst(at.user)));
            }
        }
        typed
    }

    fn managed(&mut self, at: Use, address: Address) -> Address {
        let fresh = Address::new(Kind::Managed, Value::Inst(at.user));
        if !address.is_real() {
            self.enter(at, address);
        }
        match address.kind {
            Kind::Input(_) => fresh,
            _ if address.stale.is_some() => {
                Address { kind: Kind::Managed, ..self.presumed(address) }
            }
            _ if address.is_real() && address.scale == fresh.scale => {
                Address { object: address.object, ..fresh }
            }
            _ => fresh,
        }
    }

    /// A word of unknown origin, once it has become a GC pointer. Address space 0 is ordinary
    /// memory, but any other that is cast to GC pointers holds references.
    pub fn presumed(&self, mut address: Address) -> Address {
        let space = self.view.module.types.address_space(self.view.type_of(address.story.origin));
        address.story.is_presumed |= !address.is_real();
        let is_doubtful = address.kind == Kind::Unknown && space.is_none_or(|space| space == 0);
        if is_doubtful { address.doubted(Doubt::MaybeNoAddress) } else { address }
    }

    pub fn binary(&mut self, id: InstId, op: BinaryOp, ty: TypeId) -> Bits {
        let inst = &self.view.body[id];
        let op = if inst.flags.contains(Flags::DISJOINT) { BinaryOp::Add } else { op };
        let sides = [0, 1].map(|index| self.read(Use { user: id, index }));
        let reals = [sides[0].real(), sides[1].real()];
        let (mut results, types) = (Vec::new(), &self.view.module.types);
        let width = types.int_width(types.scalar(ty));
        if let [Some(left), Some(right)] = reals {
            results.extend(self.settle(id, &sides, arithmetic::combine(op, left, right)));
        }
        for (side, bits) in sides.iter().enumerate() {
            let is_alone =
                |it: &Address| reals[1 - side].is_none() || matches!(it.kind, Kind::Input(_));
            let literal = self.literal(inst.operand(1 - side));
            let shift = literal.filter(|_| (op, side) == (BinaryOp::Shl, 0)).unwrap_or(0);
            let is_left = |it: &Address| {
                width
                    .is_none_or(|width| shift.saturating_add(it.fixed_bits().into()) < width.into())
            };
            let alone = bits.addresses().filter(is_alone).filter(is_left);
            results
                .extend(alone.filter_map(|address| arithmetic::apply(op, side, address, literal)));
        }
        Bits::of(self.size(ty), results)
    }

    fn settle(&mut self, id: InstId, sides: &[Bits; 2], combined: Combined) -> Option<Address> {
        match combined {
            Combined::Independent => None,
            Combined::Dependent(address) => Some(address),
            Combined::Mixed(older) => {
                let index =
                    usize::from(sides[0].real().is_none_or(|left| left.stale != older.stale));
                self.rely(Use { user: id, index }, &Bits::of(1, [older]), Usage::Mixed);
                None
            }
        }
    }

    fn compare(&mut self, id: InstId, predicate: Predicate) -> Bits {
        let inst = &self.view.body[id];
        let sides = [0, 1].map(|index| self.read(Use { user: id, index }));
        let size = self.size(inst.ty);
        if let (Some(left), Some(right)) = (sides[0].real(), sides[1].real()) {
            return Bits::of(
                size,
                self.settle(id, &sides, arithmetic::compare(predicate, left, right)),
            );
        }
        let is_equality = matches!(predicate, Predicate::Eq | Predicate::Ne);
        let mut results = Vec::new();
        for (index, bits) in sides.iter().enumerate() {
            let literal = self.literal(inst.operand(1 - index));
            let moving = Bits::of(
                size,
                bits.addresses().filter(|&it| !arithmetic::ignores_moves(it, literal)),
            );
            self.rely(Use { user: id, index }, &moving, Usage::Decides);
            let is_kept = |it: &Address| {
                it.kind == Kind::Raw && it.stale.is_none() && !(is_equality && it.scale.is_some())
            };
            results.extend(
                moving
                    .addresses()
                    .filter(is_kept)
                    .map(|it| it.opaque().doubted(Doubt::MaybeCancelled)),
            );
        }
        Bits::of(size, results)
    }

    /// The collector moves a pointer by as much as its base, whatever went into its offset.
    fn index(&mut self, id: InstId, gep: &Inst) -> Bits {
        let (size, base) = (self.size(gep.ty), self.read(Use { user: id, index: 0 }));
        let is_sum =
            self.view.module.is_zero(gep.operand(0)) && gep.op == Op::GetElementPtr(Types::I8);
        let mut indices = Vec::new();
        for index in 1..gep.operands.len() {
            indices.extend(
                self.read(Use { user: id, index })
                    .addresses()
                    .map(|it| if is_sum { it } else { it.opaque() }),
            );
        }
        let offset = indices.iter().copied().filter(Address::is_real).reduce(arithmetic::raw_mix);
        let real = offset
            .map(|offset| base.real().map_or(offset, |base| arithmetic::raw_mix(offset, base)));
        let is_input = |it: &Address| matches!(it.kind, Kind::Input(_));
        let kept = base.addresses().filter(|it| real.is_none() || is_input(it));
        let carried =
            indices.iter().copied().filter(|it| is_input(it) || (is_sum && !it.is_real()));
        Bits::of(size, kept.chain(real).chain(carried))
    }

    /// The bytes of `whole` that an instruction extracts or inserts.
    fn member(&mut self, id: InstId, whole: TypeId) -> Bytes {
        let inst = &self.view.body[id];
        if let Op::ExtractValue(path) | Op::InsertValue(path) = &inst.op {
            let member = offsets::member(self.view, whole, path);
            return member
                .map_or(Offsets::ANY.bytes(1), |(start, ty)| Bytes::new(start, self.size(ty)));
        }
        let (index, types) = (inst.operands.len() - 1, &self.view.module.types);
        self.rely_on(Use { user: id, index }, Usage::Decides);
        let (lane, size) = (self.size(types.scalar(whole)), self.size(whole));
        match self.view.module.as_int(inst.operand(index)) {
            // Lanes of less than a byte are packed.
            _ if types.int_width(types.scalar(whole)).is_some_and(|bits| bits < 8) => {
                Offsets::ANY.bytes(1)
            }
            Some(number) => Bytes::new((number as i64).saturating_mul(lane), lane),
            None => Offsets::new(0, size - lane, lane).bytes(lane),
        }
    }

    fn leave(&mut self, id: InstId, inst: &Inst) -> Bits {
        let at = Use { user: id, index: 0 };
        let returned = inst.operands.first().map(|_| self.read(at)).unwrap_or_default();
        if self.is_summary {
            self.note_exit(returned);
            return Bits::default();
        }
        if !inst.operands.is_empty() {
            self.hand_on(at, &returned, false);
        }
        for (region, content) in self.contents.clone() {
            if self.is_param_with(region, Symbol::SRET) {
                self.lend(at, &content);
            }
        }
        Bits::default()
    }
}

/// `address` once `inst` has given it a type that the collector does not know.
pub fn unmanaged(address: Address, inst: InstId) -> Address {
    let origin = Value::Inst(inst);
    match address.kind {
        Kind::Managed if address.stale.is_some() => Address { kind: Kind::Raw, ..address },
        Kind::Managed => Address {
            kind: Kind::Raw,
            story: Story { origin, slot: None, ..address.story },
            ..address
        },
        // Only a GC pointer that is read straight from the slot shows that one was in there.
        Kind::Filled => {
            let story = Story { slot: None, ..address.story };
            Address { kind: Kind::Unknown, scale: Some(ALIGNMENT), story, ..address }
        }
        _ => address,
    }
}
