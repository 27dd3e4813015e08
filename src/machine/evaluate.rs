//! Operations that only compute a value, shared by instructions and constant expressions.

use std::ops::Range;

use super::*;
use crate::ir::{BinaryOp, CastOp, Op, Operand, Type, TypeId};

/// A scalar stands for a vector with that value in every lane.
fn lane(datum: &[Word], index: usize) -> Word {
    datum[if datum.len() == 1 { 0 } else { index }]
}

impl Machine<'_> {
    pub(super) fn evaluate(&mut self, op: &Op, ty: TypeId, operands: &[Operand]) -> Flow<Datum> {
        let mut inputs =
            operands.iter().map(|&operand| self.datum(operand)).collect::<Flow<Vec<_>>>()?;
        let zeros: Datum = self.parts(ty)?.iter().map(|part| part.zero).collect();
        match op {
            Op::ExtractValue(path) => Ok(inputs[0][self.member(operands[0], path)?].into()),
            Op::InsertValue(path) => {
                let mut whole = inputs.swap_remove(0);
                whole[self.member(operands[0], path)?].copy_from_slice(&inputs[0]);
                Ok(whole)
            }
            Op::Cast(CastOp::Bitcast) if inputs[0].len() != zeros.len() => {
                Ok(repack(&inputs[0], zeros, self.module.data_layout.big_endian))
            }
            _ => (zeros.into_iter().enumerate())
                .map(|(index, zero)| self.evaluate_lane(op, operands, &inputs, index, zero))
                .collect(),
        }
    }

    fn evaluate_lane(
        &mut self,
        op: &Op,
        operands: &[Operand],
        inputs: &[Datum],
        index: usize,
        zero: Word,
    ) -> Flow<Word> {
        let input = |position: usize| lane(&inputs[position], index);
        let argument = |position: usize| (operands[position], input(position));
        let flag = |holds: bool| arithmetic::tainted(zero.with(holds.into()), input(0), input(1));
        let selected =
            |selector: Word| usize::try_from(selector.bits).ok().filter(|_| !selector.undefined);
        Ok(match *op {
            Op::FNeg => Word { bits: input(0).bits ^ 1 << (zero.width - 1), ..input(0) },
            Op::Binary(op) => {
                if op == BinaryOp::Sub {
                    arithmetic::check_distance(argument(0), argument(1))?;
                }
                arithmetic::binary(op, input(0), input(1))?
            }
            Op::Cast(CastOp::AddrSpaceCast) => self.change_space(input(0), zero),
            Op::Cast(CastOp::IntToPtr) => {
                arithmetic::cast(CastOp::IntToPtr, input(0), zero)?.anchored()
            }
            Op::Cast(op) => arithmetic::cast(op, input(0), zero)?,
            Op::ICmp(predicate) => flag(arithmetic::compare(predicate, argument(0), argument(1))?),
            Op::FCmp(predicate) => flag(arithmetic::compare_floats(predicate, input(0), input(1))?),
            Op::Select if input(0).undefined => zero.undefined(),
            Op::Select => input(if input(0).bits == 1 { 1 } else { 2 }),
            Op::ExtractElement => {
                let found = selected(input(1)).and_then(|at| inputs[0].get(at));
                found.copied().unwrap_or(zero.undefined())
            }
            Op::InsertElement => match selected(input(2)).filter(|&at| at < inputs[0].len()) {
                Some(at) => input(usize::from(at == index)),
                None => zero.undefined(),
            },
            Op::ShuffleVector => {
                let found =
                    selected(input(2)).and_then(|at| inputs[0].iter().chain(&inputs[1]).nth(at));
                found.copied().unwrap_or(zero.undefined())
            }
            Op::GetElementPtr(element) => {
                self.element_address(element, input(0), (1..inputs.len()).map(input))?
            }
            _ => return not_modelled("`va_arg`"),
        })
    }

    /// The same place under other bits, as a compressed pointer would be. Null stays null.
    fn change_space(&self, source: Word, like: Word) -> Word {
        let mark = |word: Word| {
            let space = self.module.types.address_space(word.ty).unwrap_or_default();
            u128::from(space) << (like.width.min(source.width).max(4) - 4)
        };
        let bits = if source.bits == 0 { 0 } else { source.bits ^ mark(source) ^ mark(like) };
        Word { undefined: source.undefined, provenance: source.provenance, ..like.with(bits) }
    }

    /// Gives a pointer that was made from a bare number something to point at: if it is managed, an
    /// object of its own, which stays the same for that number until the next collection.
    pub(super) fn as_pointer_if_one(&mut self, word: Word) -> Word {
        let is_bare = word.provenance.is_none() && word.bits != 0 && !word.undefined;
        if !is_bare || !self.module.types.is_pointer(word.ty) {
            return word;
        }
        if !self.is_managed(word) {
            return absolute(word);
        }
        // No object lies at an odd address, and a described runtime makes all objects itself.
        let tag_mask = self.program.runtime.map_or(1, |runtime| runtime.tag_mask);
        if word.bits as i64 & tag_mask != 0 || (self.program.runtime.is_some() && !word.is_made_up)
        {
            return word;
        }
        let made = self.conjured.entry(word.bits);
        let object = *made.or_insert_with(|| self.memory.allocate(ObjectId::Heap));
        Word { bits: word.bits, ..word.pointing_at(object, self.epoch()) }
    }

    fn element_address(
        &mut self,
        element: TypeId,
        pointer: Word,
        indices: impl Iterator<Item = Word>,
    ) -> Flow<Word> {
        let (types, layout) = (&self.module.types, &self.module.data_layout);
        let (mut address, mut within) = (pointer, None);
        for index in indices {
            let scaled = |ty| {
                let stride = layout.size_of(types, ty)?.stride as i64;
                Some((ty, stride.wrapping_mul(index.signed() as i64)))
            };
            let step = match within.map(|ty| (ty, &types[types.resolve(ty)])) {
                None => scaled(element),
                Some((_, Type::Array { element, .. } | Type::Vector { element, .. })) => {
                    scaled(*element)
                }
                Some((ty, _)) => {
                    let offsets = layout.field_offsets(types, ty).unwrap_or_default();
                    self.spend(offsets.len());
                    let offset = offsets.get(index.bits as usize).map(|&offset| offset as i64);
                    types.member(ty, index.bits as u64).zip(offset)
                }
            };
            let Some((ty, bytes)) = step else {
                return not_modelled("a type without a fixed size");
            };
            within = Some(ty);
            address = address.plus(bytes);
            address.undefined |= index.undefined;
            self.note_card(address, index);
            // An address can also arrive as an offset from null.
            if address.provenance.is_none() && index.address().is_some() {
                address = address.derived_from(index);
            }
        }
        Ok(address)
    }

    /// Which words of `aggregate` belong to the member at `path`.
    fn member(&mut self, aggregate: Operand, path: &[u32]) -> Flow<Range<usize>> {
        let (types, mut ty) = (&self.module.types, self.code().view.type_of(aggregate.value));
        let mut start = 0;
        for &index in path {
            let member = |index: u32| types.member(ty, index.into()).expect("it is well formed");
            for earlier in 0..index {
                start += self.parts(member(earlier))?.len();
            }
            ty = member(index);
        }
        Ok(start..start + self.parts(ty)?.len())
    }
}

/// A pointer to the fixed address that its bits give.
pub(super) fn absolute(word: Word) -> Word {
    let offset = word.bits as i64;
    let fixed = Provenance { object: ObjectId::Absolute, offset, anchor: offset, epoch: 0 };
    Word { provenance: word.provenance.or((word.bits != 0).then_some(fixed)), ..word }
}

/// A `bitcast` that changes the number of lanes.
fn repack(source: &[Word], mut target: Datum, big_endian: bool) -> Datum {
    let places = |word: &Word| {
        let width = word.width;
        (0..width).map(move |bit| if big_endian { width - 1 - bit } else { bit })
    };
    let mut bits = source.iter().flat_map(|word| places(word).map(move |at| (word, at)));
    for word in &mut target {
        for (to, (from, at)) in places(word).zip(&mut bits) {
            word.bits |= (from.bits >> at & 1) << to;
            word.undefined |= from.undefined;
        }
    }
    target
}
