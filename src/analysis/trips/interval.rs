//! The values that an integer of up to 64 bits may have.

use crate::ir::{BinaryOp, CastOp, Predicate};

/// The low `bits` of each number from `low` to `high`. So it may wrap, and has no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub bits: u32,
    low: i128,
    high: i128,
}

impl Interval {
    pub fn new(bits: u32, low: i128, high: i128) -> Interval {
        let (span, size) = (high - low, 1 << bits);
        let low = if (0..size - 1).contains(&span) { low.rem_euclid(size) } else { 0 };
        Interval { bits, low, high: low + if span < 0 { size - 1 } else { span.min(size - 1) } }
    }

    pub fn exactly(bits: u32, value: i128) -> Interval {
        Interval::new(bits, value, value)
    }

    pub fn any(bits: u32) -> Interval {
        Interval::new(bits, 0, (1 << bits) - 1)
    }

    /// Its one value, without a sign.
    pub fn value(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    /// Its least and its greatest value.
    pub fn ends(self, signed: bool) -> (i128, i128) {
        let size = 1 << self.bits;
        let least = if signed { -size / 2 } else { 0 };
        let low = (self.low - least).rem_euclid(size) + least;
        let high = low + self.high - self.low;
        if high < least + size { (low, high) } else { (least, least + size - 1) }
    }

    pub fn plus(self, other: Interval) -> Interval {
        Interval::new(self.bits, self.low + other.low, self.high + other.high)
    }

    pub fn offset(self, by: i128) -> Interval {
        self.plus(Interval::exactly(self.bits, by))
    }

    pub fn negated(self) -> Interval {
        Interval::new(self.bits, -self.high, -self.low)
    }

    /// Every bit flipped, which reverses both orders.
    pub fn flipped(self) -> Interval {
        self.negated().offset(-1)
    }

    /// The narrower of what `make` gives for the ends with and without a sign.
    fn narrowest(bits: u32, make: impl Fn(bool) -> (i128, i128)) -> Interval {
        let [unsigned, signed] = [false, true].map(make).map(|(a, b)| Interval::new(bits, a, b));
        if signed.high - signed.low < unsigned.high - unsigned.low { signed } else { unsigned }
    }

    pub fn union(self, other: Interval) -> Interval {
        Interval::narrowest(self.bits, |signed| {
            let ((a, b), (c, d)) = (self.ends(signed), other.ends(signed));
            (a.min(c), b.max(d))
        })
    }

    /// The lesser of a value of each.
    pub fn lesser(self, other: Interval, signed: bool) -> Interval {
        let ((a, b), (c, d)) = (self.ends(signed), other.ends(signed));
        Interval::new(self.bits, a.min(c), b.min(d))
    }

    /// Those of its values that stand in `relation` to `other`, and perhaps more.
    pub fn given(self, relation: Relation, other: i128) -> Interval {
        let signed = matches!(relation, Relation::Order { signed: true, .. });
        let (low, high) = self.ends(signed);
        let (other, _) = Interval::exactly(self.bits, other).ends(signed);
        let (low, high) = match relation {
            Relation::Equal => (other, other),
            Relation::Unequal if low == other => (low + 1, high),
            Relation::Unequal => return self,
            Relation::Order { below: true, strict, .. } => {
                (low, high.min(other - i128::from(strict)))
            }
            Relation::Order { strict, .. } => (low.max(other + i128::from(strict)), high),
        };
        Interval::new(self.bits, low, high)
    }

    pub fn cast(self, op: CastOp, bits: u32) -> Interval {
        let (low, high) = match op {
            CastOp::Trunc => (self.low, self.high),
            CastOp::ZExt | CastOp::SExt => self.ends(op == CastOp::SExt),
            _ => return Interval::any(bits),
        };
        Interval::new(bits, low, high)
    }

    /// Exact if both have one value.
    pub fn binary(self, op: BinaryOp, other: Interval) -> Interval {
        let (bits, any) = (self.bits, Interval::any(self.bits));
        let ((low, high), (signed_low, signed_high)) = (self.ends(false), self.ends(true));
        let (exact, greatest) = (self.value().zip(other.value()), other.ends(false).1);
        let shift = other.value().filter(|&shift| shift < bits.into());
        let divisor = other.value().filter(|&divisor| divisor > 0);
        let positive = divisor.filter(|divisor| divisor >> (bits - 1) == 0);
        let ends = match op {
            BinaryOp::Add => return self.plus(other),
            BinaryOp::Sub => return self.plus(other.negated()),
            BinaryOp::Mul => return self.times(other),
            BinaryOp::Shl => {
                return shift.map_or(any, |by| self.times(Interval::exactly(bits, 1 << by)));
            }
            BinaryOp::LShr => shift.map(|by| (low >> by, high >> by)),
            BinaryOp::AShr => shift.map(|by| (signed_low >> by, signed_high >> by)),
            BinaryOp::UDiv => divisor.map(|by| (low / by, high / by)),
            BinaryOp::SDiv => positive.map(|by| (signed_low / by, signed_high / by)),
            // LLVM's range for any other remainder is often wider than it need be.
            BinaryOp::URem => (divisor.filter(|by| by.count_ones() == 1 || low == high))
                .map(|by| remainders(low, high, by)),
            BinaryOp::SRem => positive.map(|by| remainders(signed_low, signed_high, by)),
            BinaryOp::And => Some(exact.map_or((0, high.min(greatest)), |(a, b)| (a & b, a & b))),
            BinaryOp::Or => Some(exact.map_or((0, high + greatest), |(a, b)| (a | b, a | b))),
            BinaryOp::Xor => Some(exact.map_or((0, high + greatest), |(a, b)| (a ^ b, a ^ b))),
            _ => None,
        };
        ends.map_or(any, |(low, high)| Interval::new(bits, low, high))
    }

    fn times(self, other: Interval) -> Interval {
        let ((a, b), (c, d)) = (self.ends(true), other.ends(true));
        let corners = [a * d, b * c, b * d].into_iter();
        let (low, high) = corners.fold((a * c, a * c), |(low, high), x| (low.min(x), high.max(x)));
        Interval::new(self.bits, low, high)
    }
}

fn remainders(low: i128, high: i128, divisor: i128) -> (i128, i128) {
    match low == high {
        true => (low % divisor, low % divisor),
        false => (low.clamp(1 - divisor, 0), high.clamp(0, divisor - 1)),
    }
}

/// What an `icmp` asks of its left side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Order { signed: bool, below: bool, strict: bool },
}

impl Relation {
    /// What holds when the compare gives `result`.
    pub fn of(predicate: Predicate, result: bool) -> Relation {
        use Predicate::*;
        match predicate {
            Eq | Ne if (predicate == Eq) == result => Relation::Equal,
            Eq | Ne => Relation::Unequal,
            _ => Relation::Order {
                signed: matches!(predicate, Slt | Sle | Sgt | Sge),
                below: matches!(predicate, Slt | Sle | Ult | Ule) == result,
                strict: matches!(predicate, Slt | Sgt | Ult | Ugt) == result,
            },
        }
    }

    pub fn swapped(self) -> Relation {
        match self {
            Relation::Order { signed, below, strict } => {
                Relation::Order { signed, below: !below, strict }
            }
            symmetric => symmetric,
        }
    }

    /// `None` unless each side has one value.
    pub fn holds(self, left: Interval, right: Interval) -> Option<bool> {
        left.value().and(right.value())?;
        Some(match self {
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
            Relation::Order { strict, .. } if left == right => !strict,
            Relation::Order { signed, below, .. } => {
                (left.ends(signed) < right.ends(signed)) == below
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_lies_in_the_interval_of_its_operation() {
        use BinaryOp::*;
        let mut random = fastrand::Rng::with_seed(1);
        let mut pick = || {
            let (low, span) = (random.u8(..), random.u8(..) >> random.u8(..8));
            let interval = Interval::new(8, low.into(), i128::from(low) + i128::from(span));
            (interval, low.wrapping_add(random.u8(..=span)))
        };
        for _ in 0..20_000 {
            let ((left, a), (right, b)) = (pick(), pick());
            let signed = |op: fn(i8, i8) -> Option<i8>| op(a as i8, b as i8).map(|it| it as u8);
            let results = [
                (Add, Some(a.wrapping_add(b))),
                (Sub, Some(a.wrapping_sub(b))),
                (Mul, Some(a.wrapping_mul(b))),
                (Shl, a.checked_shl(b.into())),
                (LShr, a.checked_shr(b.into())),
                (AShr, signed(|a, b| a.checked_shr(b as u32))),
                (UDiv, a.checked_div(b)),
                (URem, a.checked_rem(b)),
                (SDiv, signed(i8::checked_div)),
                (SRem, signed(i8::checked_rem)),
                (And, Some(a & b)),
                (Or, Some(a | b)),
                (Xor, Some(a ^ b)),
            ];
            for (op, result) in results.into_iter().filter_map(|(op, it)| Some((op, it?))) {
                let Interval { low, high, .. } = left.binary(op, right);
                let above_low = (i128::from(result) - low).rem_euclid(256);
                assert!(above_low <= high - low, "{op:?} {a} {b} {left:?} {right:?}");
            }
        }
    }
}
