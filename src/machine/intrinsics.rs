//! Intrinsics, and the two runtime routines that the rewrite turns some of them into.

use super::calls::Invocation;
use super::*;
use crate::ir::{BinaryOp, Intrinsic, Predicate, Region, Returns, Types};

impl Invocation<'_> {
    /// Nothing checks the prototypes of the intrinsics that the rewrite has no use for.
    pub fn scalar(&self, position: usize) -> Flow<Argument> {
        match self.args.get(position).map(|datum| &datum[..]) {
            Some(&[word]) => Ok((self.operands[position], word)),
            _ => not_modelled("a call with these arguments"),
        }
    }

    pub fn word(&self, position: usize) -> Flow<Word> {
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
            Some(Intrinsic::Trap) => return Err(Ending::Left),
            Some(other) => self.general_intrinsic(other, name, call)?,
        };
        self.typed_result(call, &result).map(Some)
    }

    pub(super) fn typed_result(&mut self, call: &Invocation, result: &[Word]) -> Flow<Datum> {
        // What has no value of its own, such as a relocate of an `undef` token, is undefined.
        let parts = self.parts(call.result)?;
        let typed = parts.iter().map(|part| part.zero).enumerate().map(|(index, zero)| {
            let typed = |word: &Word| Word {
                ty: zero.ty,
                width: zero.width,
                bits: zero.with(word.bits).bits,
                ..*word
            };
            result.get(index).map_or(zero.undefined(), typed)
        });
        Ok(typed.collect())
    }

    fn deoptimize(&mut self, call: &Invocation) -> Flow<Option<Datum>> {
        self.check_arguments(call)?;
        Err(Ending::Left)
    }

    fn general_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        name: &str,
        call: &Invocation,
    ) -> Flow<Datum> {
        use Region::{Bytes, Nothing, Slot};
        match intrinsic.effects() {
            (Nothing, Nothing | Slot, Returns::NoValue) => {}
            (Bytes(from), Bytes(to), _) => {
                self.copy(call.scalar(to)?, call.scalar(from)?, call.word(2)?)?
            }
            (Nothing, Bytes(to), _) => {
                self.fill(call.scalar(to)?, call.word(1)?.bits as u8, call.word(2)?)?
            }
            (.., Returns::First) => return Ok(call.args.first().cloned().unwrap_or_default()),
            _ => {
                let result = computed(intrinsic, call)?;
                return result.map_or_else(|| not_modelled(format!("the intrinsic `@{name}`")), Ok);
            }
        }
        Ok(Datum::new())
    }
}

/// The result of an intrinsic that only computes, if the machine knows how.
fn computed(intrinsic: Intrinsic, call: &Invocation) -> Flow<Option<Datum>> {
    use Intrinsic::*;
    let (op, signed, unsigned): (_, fn(_, _) -> _, fn(_, _) -> _) = match intrinsic {
        SAdd | UAdd => (BinaryOp::Add, i128::checked_add, u128::checked_add),
        SSub | USub => (BinaryOp::Sub, i128::checked_sub, u128::checked_sub),
        SMul | UMul => (BinaryOp::Mul, i128::checked_mul, u128::checked_mul),
        _ => {
            let lane = |index| {
                let input = |position: usize| call.args.get(position)?.get(index).copied();
                pure(intrinsic, input(0)?, input(1))
            };
            return Ok((0..call.args.first().map_or(1, |first| first.len())).map(lane).collect());
        }
    };
    let (left, right) = (call.word(0)?, call.word(1)?);
    let result = arithmetic::binary(op, left, right)?;
    let fits = match intrinsic {
        SAdd | SSub | SMul => signed(left.signed(), right.signed()) == Some(result.signed()),
        _ => unsigned(left.bits, right.bits) == Some(result.bits),
    };
    Ok(Some([result, Word::zero(Types::I1, 1).with((!fits).into())].into_iter().collect()))
}

/// One lane of a result.
fn pure(intrinsic: Intrinsic, first: Word, second: Option<Word>) -> Option<Word> {
    let plain = |bits: u128| arithmetic::tainted(first.with(bits), first, first);
    let real =
        |op: fn(f64) -> f64| Some(plain(first.with_float(op(arithmetic::float(first).ok()?)).bits));
    Some(match intrinsic {
        Intrinsic::PtrMask => first.with(first.bits & second?.signed() as u128).derived_from(first),
        Intrinsic::SMax => arithmetic::extreme(Predicate::Sgt, first, second?),
        Intrinsic::SMin => arithmetic::extreme(Predicate::Slt, first, second?),
        Intrinsic::UMax => arithmetic::extreme(Predicate::Ugt, first, second?),
        Intrinsic::UMin => arithmetic::extreme(Predicate::Ult, first, second?),
        Intrinsic::Abs => plain(first.signed().unsigned_abs()),
        Intrinsic::CountOnes => plain(first.bits.count_ones().into()),
        Intrinsic::LeadingZeros => plain((first.bits.leading_zeros() - (128 - first.width)).into()),
        Intrinsic::TrailingZeros => plain(first.bits.trailing_zeros().min(first.width).into()),
        Intrinsic::FAbs => real(f64::abs)?,
        Intrinsic::Sqrt => real(f64::sqrt)?,
        Intrinsic::Floor => real(f64::floor)?,
        Intrinsic::Ceil => real(f64::ceil)?,
        Intrinsic::Trunc => real(f64::trunc)?,
        _ => return None,
    })
}
