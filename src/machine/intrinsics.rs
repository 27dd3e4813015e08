//! Intrinsics, and the two runtime routines that the rewrite turns some of them into.

use super::calls::Invocation;
use super::outcome::{Flow, not_modelled};
use super::value::Argument;
use super::{Datum, Ending, Machine, Provenance, Word, arithmetic};
use crate::ir::{BinaryOp, Intrinsic, Predicate, Types};

/// The names after `llvm.` of those that only advise the optimiser or the debugger.
const WITHOUT_EFFECT: [&str; 9] = [
    "assume",
    "dbg",
    "donothing",
    "fake",
    "invariant",
    "lifetime",
    "prefetch",
    "sideeffect",
    "var",
];

impl Invocation<'_> {
    /// Nothing checks the prototypes of the intrinsics that the rewrite has no use for.
    fn scalar(&self, position: usize) -> Flow<Argument> {
        match self.args.get(position).map(|datum| &datum[..]) {
            Some(&[word]) => Ok((self.operands[position], word)),
            _ => not_modelled("an intrinsic with these arguments"),
        }
    }

    fn word(&self, position: usize) -> Flow<Word> {
        Ok(self.scalar(position)?.1)
    }
}

impl Machine<'_> {
    /// The result of `call`, or `None` if its callee is an ordinary function.
    pub(super) fn intrinsic(&mut self, call: &Invocation) -> Flow<Option<Datum>> {
        let Some(callee) = call.callee.map(|id| &self.module.functions[id]) else {
            return Ok(None);
        };
        let name = self.module.symbols[callee.name].trim_matches('"');
        let is_copy_routine =
            || name.starts_with("__llvm_mem") && name.contains("_atomic_safepoint_");
        let result = match callee.intrinsic {
            None if name == "__llvm_deoptimize" => return self.deoptimize(call),
            None if is_copy_routine() => {
                let address = |at| {
                    let (operand, base) = call.scalar(at)?;
                    Ok((operand, base.plus(call.word(at + 1)?.signed() as i64)))
                };
                self.copy(address(0)?, address(2)?, call.word(4)?)?;
                Datum::new()
            }
            None => return Ok(None),
            Some(Intrinsic::Deoptimize) => return self.deoptimize(call),
            Some(Intrinsic::Guard) if call.word(0)?.bits == 0 => return self.deoptimize(call),
            Some(Intrinsic::Guard) => Datum::new(),
            Some(Intrinsic::Relocate) => {
                self.frame().relocated.get(&call.id).cloned().unwrap_or_default()
            }
            Some(Intrinsic::Result) => call.args.first().cloned().unwrap_or_default(),
            Some(kind @ (Intrinsic::PointerBase | Intrinsic::PointerOffset)) => {
                let pointer = call.word(0)?;
                let inside = |found: Provenance| found.offset.wrapping_sub(found.anchor);
                let offset = pointer.provenance.map_or(pointer.bits as i64, inside);
                match kind {
                    Intrinsic::PointerBase => [pointer.plus(offset.wrapping_neg())].into(),
                    _ => [Word::zero(Types::I64, 64).with(offset as u128)].into(),
                }
            }
            Some(_) => self.general_intrinsic(name, call)?,
        };
        // What has no value of its own, such as a relocate of an `undef` token, is undefined.
        let parts = self.parts(call.result)?;
        let typed = parts.iter().enumerate().map(|(index, part)| match result.get(index) {
            Some(&word) => Word {
                ty: part.zero.ty,
                width: part.zero.width,
                bits: part.zero.with(word.bits).bits,
                ..word
            },
            None => part.zero.undefined(),
        });
        Ok(Some(typed.collect()))
    }

    fn deoptimize(&mut self, call: &Invocation) -> Flow<Option<Datum>> {
        self.check_arguments(call)?;
        Err(Ending::Left)
    }

    fn general_intrinsic(&mut self, name: &str, call: &Invocation) -> Flow<Datum> {
        let words: Vec<_> = name.split('.').skip(1).collect();
        match words[..] {
            [stem, ..] if WITHOUT_EFFECT.contains(&stem) => {}
            ["experimental", "noalias" | "stackmap", ..] => {}
            ["trap" | "ubsantrap"] => return Err(Ending::Left),
            ["memcpy" | "memmove", ..] => {
                self.copy(call.scalar(0)?, call.scalar(1)?, call.word(2)?)?
            }
            ["memset", ..] => {
                self.fill(call.scalar(0)?, call.word(1)?.bits as u8, call.word(2)?)?
            }
            ["expect" | "launder" | "strip" | "threadlocal", ..] | ["ssa", "copy", ..] => {
                return Ok(call.args.first().cloned().unwrap_or_default());
            }
            [stem, "with", "overflow", ..] => {
                return with_overflow(stem, call.word(0)?, call.word(1)?);
            }
            [stem, ..] => {
                let lanes = call.args.first().map_or(1, |first| first.len());
                let lane = |index| {
                    let input = |position: usize| call.args.get(position)?.get(index).copied();
                    input(0).and_then(|first| pure(stem, first, input(1)))
                };
                let result: Option<_> = (0..lanes).map(lane).collect();
                return result.map_or_else(|| not_modelled(format!("the intrinsic `@{name}`")), Ok);
            }
            [] => {}
        }
        Ok(Datum::new())
    }
}

/// One lane of an intrinsic that only computes.
fn pure(stem: &str, first: Word, second: Option<Word>) -> Option<Word> {
    let plain = |bits: u128| Word { undefined: first.undefined, ..first.with(bits) };
    let real =
        |op: fn(f64) -> f64| Some(plain(first.with_float(op(arithmetic::float(first).ok()?)).bits));
    Some(match stem {
        "ptrmask" => first.with(first.bits & second?.signed() as u128).derived_from(first),
        "smax" => arithmetic::extreme(Predicate::Sgt, first, second?),
        "smin" => arithmetic::extreme(Predicate::Slt, first, second?),
        "umax" => arithmetic::extreme(Predicate::Ugt, first, second?),
        "umin" => arithmetic::extreme(Predicate::Ult, first, second?),
        "abs" => plain(first.signed().unsigned_abs()),
        "ctpop" => plain(first.bits.count_ones().into()),
        "ctlz" => plain((first.bits.leading_zeros() - (128 - first.width)).into()),
        "cttz" => plain(first.bits.trailing_zeros().min(first.width).into()),
        "fabs" => real(f64::abs)?,
        "sqrt" => real(f64::sqrt)?,
        "floor" => real(f64::floor)?,
        "ceil" => real(f64::ceil)?,
        "trunc" => real(f64::trunc)?,
        _ => return None,
    })
}

/// `llvm.sadd.with.overflow` and its five relatives.
fn with_overflow(stem: &str, left: Word, right: Word) -> Flow<Datum> {
    let (signed, unsigned) = ((left.signed(), right.signed()), (left.bits, right.bits));
    let (op, exact_signed, exact_unsigned) = match stem {
        "sadd" | "uadd" => {
            (BinaryOp::Add, signed.0.checked_add(signed.1), unsigned.0.checked_add(unsigned.1))
        }
        "ssub" | "usub" => {
            (BinaryOp::Sub, signed.0.checked_sub(signed.1), unsigned.0.checked_sub(unsigned.1))
        }
        "smul" | "umul" => {
            (BinaryOp::Mul, signed.0.checked_mul(signed.1), unsigned.0.checked_mul(unsigned.1))
        }
        _ => return not_modelled(format!("the intrinsic `@llvm.{stem}.with.overflow`")),
    };
    let result = arithmetic::binary(op, left, right)?;
    let fits = match stem.starts_with('s') {
        true => exact_signed == Some(result.signed()),
        false => exact_unsigned == Some(result.bits),
    };
    Ok([result, Word::zero(Types::I1, 1).with((!fits).into())].into_iter().collect())
}
