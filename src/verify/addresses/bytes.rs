//! Sets of offsets and of bytes, within a value or a region of memory.

/// Stands for "to the end", and keeps all sums far from overflow.
pub const FAR: i64 = 1 << 40;

/// From `first` to `last`, in steps of `stride`. That is 0 if there is only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offsets {
    pub first: i64,
    pub last: i64,
    pub stride: i64,
}

/// `len` bytes at one of the offsets, without knowing which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bytes {
    pub at: Offsets,
    pub len: i64,
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Offsets {
    pub const ANY: Offsets = Offsets { first: 0, last: FAR, stride: 1 };

    pub fn new(first: i64, last: i64, stride: i64) -> Offsets {
        let (first, last) = (first.clamp(-FAR, FAR), last.clamp(-FAR, FAR));
        match last <= first {
            true => Offsets { first, last: first, stride: 0 },
            false => Offsets { first, last, stride: stride.clamp(1, FAR) },
        }
    }

    pub fn at(offset: i64) -> Offsets {
        Offsets::new(offset, offset, 0)
    }

    pub fn exact(self) -> Option<i64> {
        (self.stride == 0).then_some(self.first)
    }

    pub fn plus(self, other: Offsets) -> Offsets {
        Offsets::new(
            self.first + other.first,
            self.last + other.last,
            gcd(self.stride, other.stride),
        )
    }

    pub fn join(self, other: Offsets) -> Offsets {
        let stride = gcd(gcd(self.stride, other.stride), self.first - other.first);
        Offsets::new(self.first.min(other.first), self.last.max(other.last), stride)
    }

    /// Like [`Offsets::join`], but a bound that moves goes all the way, so that a loop settles.
    pub fn widen(self, other: Offsets) -> Offsets {
        let Offsets { first, last, stride } = self.join(other);
        let first = if first < self.first { first.rem_euclid(stride) } else { first };
        Offsets::new(first.min(self.first), if last > self.last { FAR } else { last }, stride)
    }

    pub fn bytes(self, len: i64) -> Bytes {
        Bytes { at: self, len: len.clamp(0, FAR) }
    }
}

impl Bytes {
    pub const ALL: Bytes = Bytes { at: Offsets { first: 0, last: 0, stride: 0 }, len: FAR };

    pub fn new(start: i64, len: i64) -> Bytes {
        Offsets::at(start).bytes(len)
    }

    pub fn end(self) -> i64 {
        self.at.last + self.len
    }

    pub fn overlaps(self, other: Bytes) -> bool {
        let stride = gcd(self.at.stride, other.at.stride);
        let may_meet = || {
            let ahead = (other.at.first - self.at.first).rem_euclid(stride);
            ahead < self.len || stride - ahead < other.len
        };
        self.len > 0
            && other.len > 0
            && self.at.first < other.end()
            && other.at.first < self.end()
            && (stride == 0 || may_meet())
    }

    /// Where these bytes land in a value that is read from `window`, which they overlap.
    pub fn seen_through(self, window: Bytes) -> Bytes {
        let (stride, ahead) =
            (gcd(self.at.stride, window.at.stride), self.at.first - window.at.first);
        if stride == 0 {
            return Bytes::new(ahead.max(0), (ahead + self.len).min(window.len) - ahead.max(0));
        }
        match ahead.rem_euclid(stride) {
            first if first + self.len > stride.min(window.len) => Bytes::new(0, window.len),
            first => {
                let last = first + (window.len - 1 - first) / stride * stride;
                Offsets::new(first, last, stride).bytes(self.len)
            }
        }
    }

    /// The parts that lie before and after `hole`. Both must be exact.
    pub fn around(self, hole: Bytes) -> impl Iterator<Item = Bytes> {
        let before = Bytes::new(self.at.first, hole.at.first - self.at.first);
        let after = Bytes::new(hole.end(), self.end() - hole.end());
        [before, after].into_iter().filter(|part| part.len > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offsets(at: Offsets) -> impl Iterator<Item = i64> {
        (at.first..=at.last).step_by(at.stride.max(1) as usize)
    }

    #[test]
    fn every_byte_that_a_read_can_meet_is_accounted_for() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any = || {
            let (first, stride) = (random.i64(0..24), random.i64(1..13));
            Offsets::new(first, first + stride * random.i64(0..3), stride).bytes(random.i64(1..17))
        };
        for _ in 0..5000 {
            let (cell, window) = (any(), any());
            for (start, read) in
                offsets(cell.at).flat_map(|a| offsets(window.at).map(move |b| (a, b)))
            {
                for byte in start.max(read)..(start + cell.len).min(read + window.len) {
                    assert!(cell.overlaps(window), "{cell:?} {window:?}");
                    let seen = cell.seen_through(window);
                    assert!(seen.overlaps(Bytes::new(byte - read, 1)), "{cell:?} {window:?}");
                }
            }
        }
    }
}
