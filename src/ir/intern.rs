//! Stores each distinct value once, so that equality is a comparison of ids.

use std::hash::Hash;
use std::ops::Index;

use la_arena::{Idx, RawIdx};
use rustc_hash::FxBuildHasher;

pub type IndexSet<T> = indexmap::IndexSet<T, FxBuildHasher>;
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, FxBuildHasher>;

/// An id as a position in a dense side table.
pub trait DenseId: Copy {
    fn index(self) -> usize;
    fn from_index(index: usize) -> Self;
}

impl<T> DenseId for Idx<T> {
    fn index(self) -> usize {
        self.into_raw().into_u32() as usize
    }

    fn from_index(index: usize) -> Self {
        Idx::from_raw(RawIdx::from_u32(index as u32))
    }
}

pub(super) const fn fixed_id<T>(index: u32) -> Idx<T> {
    Idx::from_raw(RawIdx::from_u32(index))
}

#[derive(Clone, Debug)]
pub struct Interner<T>(IndexSet<T>);

impl<T: Hash + Eq> Interner<T> {
    /// The given values get the first ids, in order.
    pub fn with(first: impl IntoIterator<Item = T>) -> Self {
        Interner(first.into_iter().collect())
    }

    pub fn intern(&mut self, value: T) -> Idx<T> {
        Idx::from_index(self.0.insert_full(value).0)
    }

    /// Changes what `id` stands for, wherever it is used, unless `value` has an id already.
    pub fn replace(&mut self, id: Idx<T>, value: T) {
        self.0.replace_index(id.index(), value).ok();
    }

    pub fn iter(&self) -> impl Iterator<Item = (Idx<T>, &T)> {
        self.0.iter().enumerate().map(|(index, value)| (Idx::from_index(index), value))
    }
}

impl<T> Index<Idx<T>> for Interner<T> {
    type Output = T;

    fn index(&self, id: Idx<T>) -> &T {
        &self.0[id.index()]
    }
}
