//! The values that are within reach at one place.

use std::rc::Rc;

use fastrand::Rng;

use super::{PAIR, REF};

/// What is known of a pointer. Each class includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// The start of an object, so it may be stored, passed and returned.
    Object,
    /// A multiple of 16 bytes into an object, so it may be dereferenced.
    Interior,
    /// May also be null or another constant, or be derived from one.
    Anything,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Pointer(Class),
    /// A vector of two pointers.
    Pair(Class),
    Number,
    Flag,
}

impl Kind {
    pub fn ty(self) -> &'static str {
        match self {
            Kind::Pointer(_) => REF,
            Kind::Pair(_) => PAIR,
            Kind::Number => "i64",
            Kind::Flag => "i1",
        }
    }

    fn fits(self, wanted: Kind) -> bool {
        match (self, wanted) {
            (Kind::Pointer(class), Kind::Pointer(wanted))
            | (Kind::Pair(class), Kind::Pair(wanted)) => class <= wanted,
            _ => self == wanted,
        }
    }

    fn constants(self) -> &'static [&'static str] {
        match self {
            Kind::Pointer(Class::Anything) => &[
                "null",
                "null",
                "null",
                "undef",
                "@pinned",
                "getelementptr (i8, ptr addrspace(1) @pinned, i64 16)",
            ],
            Kind::Pair(Class::Anything) => {
                &["zeroinitializer", "poison", "<ptr addrspace(1) @pinned, ptr addrspace(1) null>"]
            }
            Kind::Number => &["0", "1", "-3", "40"],
            Kind::Flag => &["true", "false"],
            Kind::Pointer(_) | Kind::Pair(_) => &[],
        }
    }

    /// Now and then, a constant of this kind.
    pub fn rare_constant(self, rng: &mut Rng) -> Option<Rc<str>> {
        let constant = rng.choice(self.constants())?;
        (rng.usize(..6) == 0).then(|| Rc::from(*constant))
    }
}

/// A fixed row of slots, each holding a definition that dominates the place. A new value takes the
/// slot of an old one, so the number of slots bounds the number of live values.
#[derive(Clone, Default)]
pub struct Pool {
    pub slots: Vec<(Kind, Rc<str>)>,
}

impl Pool {
    pub fn pick(&self, rng: &mut Rng, wanted: Kind) -> Rc<str> {
        self.slots[self.find(rng, |kind| kind.fits(wanted))].1.clone()
    }

    pub fn keep(&mut self, rng: &mut Rng, kind: Kind, value: Rc<str>) {
        let slot = self.find(rng, |slot| kind.fits(slot));
        self.slots[slot].1 = value;
    }

    fn find(&self, rng: &mut Rng, suits: impl Fn(Kind) -> bool) -> usize {
        let suitable = (0..self.slots.len()).filter(|&slot| suits(self.slots[slot].0));
        rng.choice(suitable.collect::<Vec<_>>()).expect("every kind in use has a slot")
    }
}
