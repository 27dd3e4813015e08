//! Which operations cancel the dependence on an address. Any that is not known to, keeps it.

use super::bits::{ALIGNMENT, Address, Bits, Doubt, Kind};
use crate::ir::{BinaryOp, Predicate};

/// Bits from this one up are no part of an address.
const FIRST_TAG_BIT: u32 = 48;
/// The bits of a word that can change when its object moves.
const MOVING: i128 = (1 << FIRST_TAG_BIT) - ALIGNMENT as i128;

/// What is left of `address`, the operand at `side`, if the other operand is no address.
/// `literal` is that operand's value, if it is a constant.
pub fn apply(
    op: BinaryOp,
    side: usize,
    address: Address,
    literal: Option<i128>,
) -> Option<Address> {
    use BinaryOp::*;
    if op == And && literal.is_some_and(|mask| mask >> address.fixed_bits() == 0) {
        return None;
    }
    let Some(scale) = address.scale else {
        return Some(Address { keeps_tag: keeps_tag(op, &[address]), ..address });
    };
    let is_whole = scale.abs() == ALIGNMENT;
    let divided = |by: i128| (by > 0 && i128::from(scale) % by == 0).then(|| scale / by as i64);
    let multiplied =
        |by: i128| scale.checked_mul(by.try_into().ok()?).filter(|it| it.abs() < 1 << 32);
    let power = |shift: i128| 1 << shift.clamp(0, 100);
    let scale = match (op, side, literal) {
        // What is taken off an unknown word is an amount, not a second candidate for an address.
        (Sub, 1, _) if address.kind == Kind::Unknown => return None,
        // A number that is shifted and tagged is a small integer.
        (Add | Or, _, Some(1..4)) if address.kind == Kind::Unknown && matches!(scale, 16 | 32) => {
            return None;
        }
        (Add, ..) | (Sub, 0, _) => Some(scale),
        (Sub, ..) | (Xor, _, Some(-1)) => Some(-scale),
        (And, _, Some(mask)) if is_whole && mask & MOVING == 0 => return None,
        (And, _, Some(mask)) if is_whole && mask & MOVING == MOVING => Some(scale),
        (And, _, Some(8..16)) if is_whole => {
            return Some(address.opaque().doubted(Doubt::MaybeCancelled));
        }
        (Or | Xor, _, Some(tag)) if is_whole && tag & MOVING == 0 => Some(scale),
        (Mul, _, Some(0)) => return None,
        (Mul, _, Some(factor)) => multiplied(factor),
        (Shl, 0, Some(shift)) => multiplied(power(shift)),
        (LShr | AShr, 0, Some(shift)) if is_whole && shift >= FIRST_TAG_BIT.into() => return None,
        (LShr | AShr, 0, Some(shift)) => divided(power(shift)),
        (UDiv | SDiv, 0, Some(divisor)) => divided(divisor),
        (URem | SRem, 0, Some(divisor)) if divided(divisor).is_some() => return None,
        _ => None,
    };
    Some(Address { scale, keeps_tag: scale.is_none() && keeps_tag(op, &[address]), ..address })
}

/// These operations make the low bits of their result from the low bits of their operands alone.
fn keeps_tag(op: BinaryOp, operands: &[Address]) -> bool {
    use BinaryOp::*;
    matches!(op, Add | Sub | Mul | And | Or | Xor)
        && operands.iter().all(|it| it.fixed_bits() >= ALIGNMENT.trailing_zeros())
}

/// What is left of `address` in its lowest `bits` bits.
pub fn truncate(address: Address, bits: u32) -> Option<Address> {
    (address.fixed_bits() < bits).then_some(address)
}

pub enum Combined {
    Independent,
    /// The two are from either side of a safepoint, so their difference is how far the object moved.
    Mixed(Address),
    Dependent(Address),
}

/// The stale one of two addresses that are not known to be of one generation.
fn older(left: Address, right: Address) -> Option<Address> {
    match (left.stale, right.stale) {
        (None, None) => None,
        (Some(_), None) => Some(left),
        (None, Some(_)) => Some(right),
        (Some(a), Some(b)) => match a.generation.zip(b.generation) {
            Some((a, b)) if a == b => None,
            Some((a, b)) => Some(if a < b { left } else { right }),
            None => Some(left.doubted(Doubt::MaybeCancelled)),
        },
    }
}

/// An operation on two addresses.
pub fn combine(op: BinaryOp, left: Address, right: Address) -> Combined {
    let dependent = Combined::Dependent(Address {
        keeps_tag: keeps_tag(op, &[left, right]),
        ..raw_mix(left, right)
    });
    let scales = left.scale.zip(right.scale);
    let (a, b) = match (op, scales) {
        (BinaryOp::Add, Some(scales)) => scales,
        (BinaryOp::Sub, Some((a, b))) => (a, -b),
        // As a test for equality.
        (BinaryOp::Xor, Some((a, b)))
            if left.object == right.object && older(left, right).is_some() =>
        {
            (a, -b)
        }
        _ => return dependent,
    };
    match older(left, right) {
        Some(stale) if a + b == 0 => Combined::Mixed(stale),
        None if left.object == right.object && a + b == 0 => Combined::Independent,
        _ => dependent,
    }
}

/// The address that a result of unknown form gets from two.
pub fn raw_mix(left: Address, right: Address) -> Address {
    let (first, second) = if left.kind == Kind::Raw { (left, right) } else { (right, left) };
    Address { kind: Kind::Raw, ..first.join(second, None).opaque() }
}

/// A compare of two addresses.
pub fn compare(predicate: Predicate, left: Address, right: Address) -> Combined {
    let is_equality = matches!(predicate, Predicate::Eq | Predicate::Ne);
    let is_alike = left.scale.is_some() && left.scale == right.scale;
    match older(left, right) {
        Some(stale) => Combined::Mixed(stale),
        None if left.kind == Kind::Managed && right.kind == Kind::Managed => Combined::Independent,
        None if is_alike && (is_equality || left.object == right.object) => Combined::Independent,
        None => Combined::Dependent(raw_mix(left, right).doubted(Doubt::MaybeCancelled)),
    }
}

/// Whether a compare with `literal` asks only for null, an immediate or a tag, which no move changes.
pub fn ignores_moves(address: Address, literal: Option<i128>) -> bool {
    let high = MOVING & !0xfff;
    address.scale.is_some() && literal.is_some_and(|literal| [0, high].contains(&(literal & high)))
}

/// A result that depends on its inputs in an unknown way.
pub fn blend(len: i64, inputs: &[Bits]) -> Bits {
    let all = || inputs.iter().flat_map(Bits::addresses);
    let real = all().filter(Address::is_real).map(|it| raw_mix(it, it)).reduce(raw_mix);
    let others =
        all().filter(|it| matches!(it.kind, Kind::Input(_)) || (real.is_none() && !it.is_real()));
    Bits::of(len, real.into_iter().chain(others.map(Address::opaque)))
}
