//! Operations on single words. Flags such as `nsw` are ignored, which any real machine may do.

use std::cmp::Ordering;

use super::*;
use crate::ir::{BinaryOp, CastOp, Predicate, RmwOp};

pub fn float(word: Word) -> Flow<f64> {
    match word.width {
        32 | 64 => Ok(word.as_float()),
        _ => not_modelled("a floating-point type other than `float` and `double`"),
    }
}

/// `result`, undefined or made up if either input is.
pub fn tainted(result: Word, left: Word, right: Word) -> Word {
    let is_made_up = left.is_made_up || right.is_made_up;
    Word { undefined: result.undefined || left.undefined || right.undefined, is_made_up, ..result }
}

pub fn binary(op: BinaryOp, left: Word, right: Word) -> Flow<Word> {
    use BinaryOp::*;
    let (a, b) = (left.bits, right.bits);
    let real = |op: fn(f64, f64) -> f64| Ok(left.with_float(op(float(left)?, float(right)?)).bits);
    let bits = match op {
        UDiv | SDiv | URem | SRem if b == 0 => return Err(Ending::Undefined("a division by zero")),
        Shl | LShr | AShr if b >= left.width.into() => return Ok(left.undefined()),
        Add => a.wrapping_add(b),
        Sub => a.wrapping_sub(b),
        Mul => a.wrapping_mul(b),
        UDiv => a / b,
        URem => a % b,
        SDiv => left.signed().wrapping_div(right.signed()) as u128,
        SRem => left.signed().wrapping_rem(right.signed()) as u128,
        Shl => a << b,
        LShr => a >> b,
        AShr => (left.signed() >> b) as u128,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        FAdd => real(|a, b| a + b)?,
        FSub => real(|a, b| a - b)?,
        FMul => real(|a, b| a * b)?,
        FDiv => real(|a, b| a / b)?,
        FRem => real(|a, b| a % b)?,
    };
    let result = left.with(bits);
    let result = match (left.address(), right.address()) {
        // The distance between two addresses is no address.
        (Some(_), Some(_)) => result,
        (None, Some(_)) => result.derived_from(right),
        _ if left.provenance.is_some() => result.derived_from(left),
        _ => result.derived_from(right),
    };
    Ok(tainted(result, left, right))
}

/// Two heap addresses that were right at different times, the older first.
fn generations(left: Argument, right: Argument) -> Option<(Argument, Argument)> {
    let epoch = |word: Word| word.address().filter(|found| found.object.moves()).map(|f| f.epoch);
    match epoch(left.1)?.cmp(&epoch(right.1)?) {
        Ordering::Less => Some((left, right)),
        Ordering::Equal => None,
        Ordering::Greater => Some((right, left)),
    }
}

pub fn check_distance(left: Argument, right: Argument) -> Flow<()> {
    let object = |word: Word| word.provenance.map(|found| found.object);
    match generations(left, right) {
        Some(((operand, old), (other, new))) if object(old) == object(new) => {
            FaultKind::ChangedDistance { other }.at(operand, old)
        }
        _ => Ok(()),
    }
}

fn holds(predicate: Predicate, left: Word, right: Word) -> bool {
    use Predicate::*;
    let order = match predicate {
        Sgt | Sge | Slt | Sle => left.signed().cmp(&right.signed()),
        _ => left.bits.cmp(&right.bits),
    };
    match predicate {
        Ne => order.is_ne(),
        Ugt | Sgt => order.is_gt(),
        Uge | Sge => order.is_ge(),
        Ult | Slt => order.is_lt(),
        Ule | Sle => order.is_le(),
        _ => order.is_eq(),
    }
}

/// An `icmp`. Addresses compare as if nothing had moved; where their bits disagree with that
/// because one is older than the other, that is a fault.
pub fn compare(predicate: Predicate, left: Argument, right: Argument) -> Flow<bool> {
    let actual = holds(predicate, left.1, right.1);
    let (Some(first), Some(second)) = (left.1.address(), right.1.address()) else {
        return Ok(actual);
    };
    let unmoved = |found: Provenance| left.1.with(found.unmoved().into());
    let expected = holds(predicate, unmoved(first), unmoved(second));
    match generations(left, right) {
        Some(((operand, old), (other, _))) if actual != expected => {
            FaultKind::ChangedCompare { other, actual }.at(operand, old)
        }
        _ => Ok(expected),
    }
}

pub fn compare_floats(predicate: Predicate, left: Word, right: Word) -> Flow<bool> {
    use Predicate::*;
    let Some(order) = float(left)?.partial_cmp(&float(right)?) else {
        return Ok(matches!(predicate, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True));
    };
    Ok(match predicate {
        Oeq | Ueq => order.is_eq(),
        One | Une => order.is_ne(),
        Ogt | Ugt => order.is_gt(),
        Oge | Uge => order.is_ge(),
        Olt | Ult => order.is_lt(),
        Ole | Ule => order.is_le(),
        _ => matches!(predicate, Ord | True),
    })
}

/// `source` as a value of the type of `like`.
pub fn cast(op: CastOp, source: Word, like: Word) -> Flow<Word> {
    use CastOp::*;
    let real = |value| float(like).map(|_| like.with_float(value));
    let result = match op {
        Trunc | ZExt | PtrToInt | PtrToAddr | IntToPtr | Bitcast | AddrSpaceCast => {
            return Ok(like.with(source.bits).derived_from(source));
        }
        SExt => return Ok(like.with(source.signed() as u128).derived_from(source)),
        FpTrunc | FpExt => real(float(source)?)?,
        UiToFp => real(source.bits as f64)?,
        SiToFp => real(source.signed() as f64)?,
        FpToUi => like.with(float(source)? as u128),
        FpToSi => like.with(float(source)? as i128 as u128),
    };
    Ok(tainted(result, source, source))
}

/// The lesser or greater of two words, as `predicate` prefers.
pub fn extreme(predicate: Predicate, left: Word, right: Word) -> Word {
    tainted(if holds(predicate, left, right) { left } else { right }, left, right)
}

/// What an `atomicrmw` leaves in memory.
pub fn update(op: RmwOp, old: Word, given: Word) -> Flow<Word> {
    let apply = |op| binary(op, old, given);
    match op {
        RmwOp::Xchg => Ok(given),
        RmwOp::Add => apply(BinaryOp::Add),
        RmwOp::Sub => apply(BinaryOp::Sub),
        RmwOp::And => apply(BinaryOp::And),
        RmwOp::Nand => binary(BinaryOp::Xor, apply(BinaryOp::And)?, old.with(u128::MAX)),
        RmwOp::Or => apply(BinaryOp::Or),
        RmwOp::Xor => apply(BinaryOp::Xor),
        RmwOp::Fadd => apply(BinaryOp::FAdd),
        RmwOp::Fsub => apply(BinaryOp::FSub),
        RmwOp::Max => Ok(extreme(Predicate::Sgt, old, given)),
        RmwOp::Min => Ok(extreme(Predicate::Slt, old, given)),
        RmwOp::Umax => Ok(extreme(Predicate::Ugt, old, given)),
        RmwOp::Umin => Ok(extreme(Predicate::Ult, old, given)),
        _ => not_modelled(format!("`atomicrmw {}`", <&str>::from(op))),
    }
}
