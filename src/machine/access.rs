//! Loads, stores and copies: where types meet memory, and where a stale address does its harm.

use std::rc::Rc;

use super::memory::{Cell, Object};
use super::*;
use crate::ir::{Inst, Op, Operand, Predicate, Type, TypeId, Types};
use crate::syntax::type_text;

const MAX_PARTS: usize = 1024;
const MAX_COPY_BYTES: u128 = 1 << 20;
/// Keeps sums of offsets and sizes from overflowing.
const MAX_OFFSET: u64 = 1 << 60;

/// One scalar of a type.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub offset: i64,
    pub zero: Word,
}

impl Machine<'_> {
    /// The scalars of `ty`, in the order in which a [`Datum`] holds them.
    pub(super) fn parts(&mut self, ty: TypeId) -> Flow<Rc<[Part]>> {
        if !self.parts.contains_key(&ty) {
            let Some(parts) = self.flatten(ty) else {
                return not_modelled(format!("a value of type `{}`", type_text(self.module, ty)));
            };
            self.parts.insert(ty, parts.into());
        }
        Ok(self.parts[&ty].clone())
    }

    fn flatten(&self, ty: TypeId) -> Option<Vec<Part>> {
        let (types, layout) = (&self.module.types, &self.module.data_layout);
        let (mut parts, mut pending) = (Vec::new(), vec![(ty, 0)]);
        // Empty structs add no part, so the turns are bounded as well.
        for _ in 0..4 * MAX_PARTS {
            let Some((ty, offset)) = pending.pop() else { return Some(parts) };
            let mut repeat = |element, count: u64, stride: u64| {
                let places = (0..count).rev().map(|index| (element, offset + index * stride));
                (count <= MAX_PARTS as u64).then(|| pending.extend(places))
            };
            match &types[types.resolve(ty)] {
                Type::Void | Type::Token | Type::Label | Type::Metadata => {}
                _ if layout.size_of(types, ty)?.stride > MAX_OFFSET => return None,
                &Type::Vector { len, element, .. } => {
                    repeat(element, len.into(), layout.size_of(types, element)?.stored)?;
                }
                &Type::Array { len, element } => {
                    repeat(element, len, layout.size_of(types, element)?.stride)?;
                }
                Type::Struct { fields, .. } => {
                    let places = fields.iter().zip(layout.field_offsets(types, ty)?).rev();
                    pending.extend(places.map(|(&field, start)| (field, offset + start)));
                }
                _ => {
                    let width =
                        layout.scalar_bits(types, ty).filter(|bits| (1..=128).contains(bits))?;
                    parts.push(Part { offset: offset as i64, zero: Word::zero(ty, width) });
                }
            }
        }
        None
    }

    /// The lanes of such a vector share bytes.
    fn parts_in_memory(&mut self, ty: TypeId) -> Flow<Rc<[Part]>> {
        let parts = self.parts(ty)?;
        if self.module.types.is_vector(ty) && parts.iter().any(|part| part.zero.width % 8 != 0) {
            return not_modelled("a vector in memory whose lanes are not whole bytes");
        }
        Ok(parts)
    }

    /// The object and offset that `address`, the value of `operand`, leads to.
    pub(super) fn locate(
        &mut self,
        operand: Operand,
        address: Word,
        fault: FaultKind,
    ) -> Flow<(ObjectId, i64)> {
        let found = match address.provenance {
            _ if address.undefined => return Err(Ending::Undefined("an undefined address")),
            None if address.bits == 0 => {
                return Err(Ending::Undefined("an access through a null pointer"));
            }
            None => return Err(Ending::Undefined("an access through a number that is no address")),
            Some(found) if found.is_stale(self.epoch()) => return fault.at(operand, address),
            Some(found) if found.offset.unsigned_abs() > MAX_OFFSET => {
                return Err(Ending::Undefined("an access far outside any object"));
            }
            Some(found) => found,
        };
        match found.object {
            id if let Some(known) = self.memory.objects.get(&id) => {
                if known.layout.size.is_some_and(|size| found.offset >= size) {
                    return Err(Ending::Undefined("an access past the end of an object"));
                }
            }
            ObjectId::Global(name) => self.initialize_global(name)?,
            ObjectId::Absolute => self.memory.objects.extend([(found.object, Object::default())]),
            _ => Err(Ending::Undefined("an access to a stack slot whose function has ended"))?,
        }
        Ok((found.object, found.offset))
    }

    pub(super) fn object(&mut self, id: ObjectId) -> &mut Object {
        self.memory.objects.get_mut(&id).expect("it was located")
    }

    pub(super) fn write_word(&mut self, object: ObjectId, at: i64, word: Word) {
        let cell = Cell { word, managed: self.is_managed(word) };
        let big_endian = self.module.data_layout.big_endian;
        self.object(object).write(at, cell, big_endian);
    }

    fn load(&mut self, inst: &Inst, pointer: Operand, ty: TypeId) -> Flow<(Word, Datum)> {
        let address = self.word(pointer)?;
        let (object, start) = self.locate(pointer, address, FaultKind::StaleRead)?;
        let big_endian = self.module.data_layout.big_endian;
        let mut datum = Datum::new();
        for &Part { offset, zero } in self.parts_in_memory(ty)?.iter() {
            let found = self.object(object).read(start + offset, zero, big_endian);
            let word = match found {
                Some(word) => self.as_pointer_if_one(word),
                None => self.make_up_word("load", inst.span, zero)?,
            };
            // What was made up stays, so that the next load agrees and the collector sees it.
            if found != Some(word) {
                self.write_word(object, start + offset, word);
            }
            if found.is_none() {
                self.object(object).made_up.insert(start + offset);
            }
            datum.push(word.anchored());
        }
        Ok((address, datum))
    }

    fn store(&mut self, pointer: Operand, source: Operand, value: Datum) -> Flow<Event> {
        let address = self.word(pointer)?;
        let (object, start) = self.locate(pointer, address, FaultKind::StaleWrite)?;
        // In a stack slot it has not escaped yet, and stays as stale as it was.
        if !matches!(object, ObjectId::Stack(_)) {
            self.check_fresh(source, &value, FaultKind::StaleEscape)?;
        }
        let ty = self.code().view.type_of(source.value);
        for (part, &word) in self.parts_in_memory(ty)?.iter().zip(&value) {
            self.write_word(object, start + part.offset, word);
            self.note_store((object, start + part.offset), (source, word))?;
        }
        Ok(Event::Stored { address, value })
    }

    /// A `load`, `store`, `cmpxchg` or `atomicrmw`.
    pub(super) fn access(&mut self, inst: &Inst) -> Flow<(Event, Datum)> {
        let (operands, view) = (&inst.operands, self.code().view);
        if let Op::Store(_) = inst.op {
            let value = self.datum(operands[0])?;
            return Ok((self.store(operands[1], operands[0], value)?, Datum::new()));
        }
        let ty = operands.get(1).map_or(inst.ty, |value| view.type_of(value.value));
        let (address, mut old) = self.load(inst, operands[0], ty)?;
        let new = match inst.op {
            Op::AtomicRmw(op, _) => {
                let given = self.datum(operands[1])?;
                let lanes =
                    old.iter().zip(given).map(|(&old, given)| arithmetic::update(op, old, given));
                Some((operands[1], lanes.collect::<Flow<_>>()?))
            }
            Op::CmpXchg(..) => {
                let expected = (operands[1], self.word(operands[1])?);
                let is_equal = arithmetic::compare(Predicate::Eq, (operands[0], old[0]), expected)?;
                old.push(Word::zero(Types::I1, 1).with(is_equal.into()));
                is_equal.then_some((operands[2], self.datum(operands[2])?))
            }
            _ => None,
        };
        let Some((source, value)) = new else { return Ok((Event::Loaded { address }, old)) };
        Ok((self.store(operands[0], source, value)?, old))
    }

    pub(super) fn copy(&mut self, target: Argument, source: Argument, length: Word) -> Flow<()> {
        let Some(length) = copy_length(length)? else { return Ok(()) };
        let (object, start) = self.locate(source.0, source.1, FaultKind::StaleRead)?;
        let big_endian = self.module.data_layout.big_endian;
        let object = self.object(object);
        let mut cells = if object.zeroed { repeated(0, length) } else { Vec::new() };
        let written = object.slice(start..start + length, big_endian);
        cells.extend(written.into_iter().map(|(at, cell)| (at - start, cell)));
        self.overwrite(target, length, cells)
    }

    pub(super) fn fill(&mut self, target: Argument, byte: u8, length: Word) -> Flow<()> {
        let Some(length) = copy_length(length)? else { return Ok(()) };
        self.overwrite(target, length, repeated(byte, length))
    }

    /// Empties `length` bytes at `target`, then writes `cells`, whose offsets count from there.
    pub(super) fn overwrite(
        &mut self,
        target: Argument,
        length: i64,
        cells: Vec<(i64, Cell)>,
    ) -> Flow<()> {
        let (object, start) = self.locate(target.0, target.1, FaultKind::StaleWrite)?;
        self.spend(cells.len() * Self::COST_OF_WORD);
        let big_endian = self.module.data_layout.big_endian;
        self.object(object).erase(start..start + length, big_endian);
        for (at, cell) in cells {
            self.object(object).write(start + at, cell, big_endian);
            self.note_store((object, start + at), (target.0, cell.word))?;
        }
        Ok(())
    }
}

fn repeated(byte: u8, length: i64) -> Vec<(i64, Cell)> {
    let whole = length - length % 8;
    let cell =
        |zero: Word| Cell { word: zero.with(u128::from_le_bytes([byte; 16])), managed: false };
    let words = (0..whole).step_by(8).map(|at| (at, cell(Word::zero(Types::I64, 64))));
    words.chain((whole..length).map(|at| (at, cell(Word::zero(Types::I8, 8))))).collect()
}

/// `None` if there is nothing to do, in which case the addresses do not matter.
fn copy_length(length: Word) -> Flow<Option<i64>> {
    match length.bits {
        0 => Ok(None),
        1..=MAX_COPY_BYTES => Ok(Some(length.bits as i64)),
        _ => not_modelled("copying or filling more than 1 MiB at once"),
    }
}
