//! Which floating-point literals a type can hold. LLVM rounds none but those of type `double`.

use crate::ir::FloatKind;

pub fn fits(literal: &str, kind: FloatKind) -> bool {
    let Some(digits) = literal.strip_prefix("0x") else {
        return literal.parse().is_ok_and(|value| holds_exactly(kind, value));
    };
    let named = match digits.as_bytes()[0] {
        b'H' => FloatKind::Half,
        b'R' => FloatKind::Bfloat,
        b'K' => FloatKind::X86Fp80,
        b'L' => FloatKind::Fp128,
        b'M' => FloatKind::PpcFp128,
        _ => {
            let bits = u64::from_str_radix(digits, 16);
            return bits.is_ok_and(|bits| holds_exactly(kind, f64::from_bits(bits)));
        }
    };
    named == kind && digits.len() > 1 && digits[1..].bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn holds_exactly(kind: FloatKind, value: f64) -> bool {
    let (fraction_bits, max_exponent) = match kind {
        FloatKind::Half => (10, 15),
        FloatKind::Bfloat => (7, 127),
        FloatKind::Float => (23, 127),
        FloatKind::Double => return true,
        FloatKind::X86Fp80 | FloatKind::Fp128 | FloatKind::PpcFp128 => return false,
    };
    let exponent = (value.to_bits() >> 52 & 0x7FF) as i32 - 1023;
    let last_place = exponent.clamp(1 - max_exponent, max_exponent) - fraction_bits;
    !value.is_finite() || exponent <= max_exponent && (value / 2f64.powi(last_place)).fract() == 0.0
}
