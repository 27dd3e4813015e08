//! What the text of a function tells about its integers.

use rustc_hash::FxHashMap;

use super::interval::{Interval, Relation};
use crate::ir::*;

/// How many instructions deep a value is followed.
pub const DEPTH: u32 = 6;
/// A phi with more inputs may have any value.
const MAX_INPUTS: usize = 4;

/// Values of which more is known than their definitions say.
pub type Known = FxHashMap<Value, Interval>;

#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub view: FunctionView<'a>,
    pub known: &'a Known,
}

impl Values<'_> {
    /// The width of an integer or a pointer, if an [`Interval`] can hold it.
    pub fn bits(self, value: Value) -> Option<u32> {
        let (module, ty) = (self.view.module, self.view.type_of(value));
        let bits = match module.types[ty] {
            Type::Int(bits) => bits,
            Type::Ptr(space) => module.data_layout.pointer_bits(space),
            _ => return None,
        };
        (1..=64).contains(&bits).then_some(bits)
    }

    pub fn interval(self, value: Value) -> Option<Interval> {
        self.within(value, DEPTH)
    }

    fn within(self, value: Value, depth: u32) -> Option<Interval> {
        let bits = self.bits(value)?;
        let found = self.known.get(&value).copied().or_else(|| match value {
            Value::Inst(id) => self.computed(&self.view.body[id], bits, depth.checked_sub(1)?),
            Value::Param(id) => {
                self.promised(self.view.function.attributes.param(id.index()), bits)
            }
            _ => Some(Interval::exactly(bits, self.view.module.as_int(value)?)),
        });
        Some(found.unwrap_or(Interval::any(bits)))
    }

    fn computed(self, inst: &Inst, bits: u32, depth: u32) -> Option<Interval> {
        let operand = |index| self.within(inst.operand(index), depth);
        let lesser = |signed| Some(operand(0)?.lesser(operand(1)?, signed));
        let greater =
            |signed| Some(operand(0)?.flipped().lesser(operand(1)?.flipped(), signed).flipped());
        match (&inst.op, self.view.module.intrinsic_of(inst)) {
            (Op::Binary(op), _) => Some(operand(0)?.binary(*op, operand(1)?)),
            (Op::Cast(op), _) => Some(operand(0)?.cast(*op, bits)),
            (Op::ICmp(predicate), _) => {
                let holds = Relation::of(*predicate, true).holds(operand(0)?, operand(1)?)?;
                Some(Interval::exactly(1, holds.into()))
            }
            (Op::Select, _) => match operand(0)?.value() {
                Some(choice) => operand(2 - choice as usize),
                None => Some(operand(1)?.union(operand(2)?)),
            },
            (Op::Phi, _) if inst.operands.len() <= 2 * MAX_INPUTS => {
                // An input may be from an earlier trip, of which nothing is known.
                let earlier = Values { view: self.view, known: &Known::default() };
                let mut inputs =
                    inst.incoming().map(|(input, _)| earlier.within(input.value, depth));
                let first = inputs.next()??;
                inputs.try_fold(first, |all, input| Some(all.union(input?)))
            }
            (_, Some(Intrinsic::SMin)) => lesser(true),
            (_, Some(Intrinsic::UMin)) => lesser(false),
            (_, Some(Intrinsic::SMax)) => greater(true),
            (_, Some(Intrinsic::UMax)) => greater(false),
            (
                _,
                Some(Intrinsic::CountOnes | Intrinsic::LeadingZeros | Intrinsic::TrailingZeros),
            ) => Some(Interval::new(bits, 0, bits.into())),
            _ => (self.annotated(inst, bits))
                .or_else(|| self.promised(inst.call()?.attributes.result, bits))
                .or_else(|| {
                    self.promised(self.view.module.callee_of(inst)?.attributes.result, bits)
                }),
        }
    }

    /// From `!range`.
    fn annotated(self, inst: &Inst, bits: u32) -> Option<Interval> {
        let module = self.view.module;
        let node = module.attachments[inst.metadata].get(module.symbols.get("range")?)?;
        let Metadata::Tuple(ends) = module.resolve_metadata(node)? else { return None };
        let number = |end: MetadataId| match module.metadata[end] {
            Metadata::Constant(end) => module.constants[end].as_int(),
            _ => None,
        };
        let &[low, end] = &ends[..] else { return None };
        Some(half_open(bits, number(low)?, number(end)?))
    }

    /// From `range(i64 0, 100)`.
    fn promised(self, attributes: AttributeSetId, bits: u32) -> Option<Interval> {
        let module = self.view.module;
        let range = module.attribute_sets[attributes].keyword(module.symbols.get("range")?)?;
        let Attribute::Argument(_, text, _) = range else { return None };
        let mut numbers = module.symbols[text].split([' ', ',']).flat_map(str::parse);
        Some(half_open(bits, numbers.next()?, numbers.next()?))
    }

    /// `value` as another value plus a constant, as far as additions lead.
    pub fn split(self, mut value: Value) -> (Value, i128) {
        let mut offset = 0;
        for _ in 0..DEPTH {
            let Some((rest, more)) = self.view.body.definition(value).and_then(|it| self.sum(it))
            else {
                break;
            };
            (value, offset) = (rest, offset + more);
        }
        (value, offset)
    }

    fn sum(self, inst: &Inst) -> Option<(Value, i128)> {
        let module = self.view.module;
        let &[Operand { value: left, .. }, Operand { value: right, .. }] = &inst.operands[..]
        else {
            return None;
        };
        let constant = |value| module.as_int(value).filter(|&it| i64::try_from(it).is_ok());
        match inst.op {
            Op::Binary(BinaryOp::Add) => {
                constant(right).map(|by| (left, by)).or_else(|| Some((right, constant(left)?)))
            }
            Op::Binary(BinaryOp::Sub) => Some((left, -constant(right)?)),
            Op::GetElementPtr(element) => {
                let stride = module.data_layout.size_of(&module.types, element)?.stride;
                Some((left, constant(right)? * i128::from(u32::try_from(stride).ok()?)))
            }
            _ => None,
        }
    }
}

fn half_open(bits: u32, low: i128, end: i128) -> Interval {
    let (low, _) = Interval::exactly(bits, low).ends(false);
    let (last, _) = Interval::exactly(bits, end).offset(-1).ends(false);
    Interval::new(bits, low, if last < low { last + (1 << bits) } else { last })
}
