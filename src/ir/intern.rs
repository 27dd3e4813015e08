//! Stores each distinct value once, so that equality is a comparison of ids.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;
use std::sync::{Mutex, MutexGuard};

use hashbrown::HashTable;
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

/// It only ever grows, so adding to it takes `&self`, and a module can be shared while passes run.
#[derive(Debug)]
pub struct Interner<T> {
    /// Those that were there at the last [`Interner::settle`]. They are found without a lock.
    settled: Vec<T>,
    settled_ids: Ids,
    added: boxcar::Vec<T>,
    added_ids: Mutex<Ids>,
}

/// Each index with its value's hash, which spares a look at the value on most misses and on growing.
type Ids = HashTable<(u32, u32)>;

fn short_hash(value: &(impl Hash + ?Sized)) -> u32 {
    FxBuildHasher.hash_one(value) as u32
}

/// The table wants good bits at both ends.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn insert(ids: &mut Ids, entry: (u32, u32)) {
    ids.insert_unique(widened(entry.0), entry, |&(hash, _)| widened(hash));
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let (settled, settled_ids, added, added_ids) = Default::default();
        Interner { settled, settled_ids, added, added_ids }
    }
}

impl<T: Hash + Eq> Interner<T> {
    /// The given values get the first ids, in order.
    pub fn with(first: impl IntoIterator<Item = T>) -> Self {
        let mut interner = Interner::default();
        first.into_iter().for_each(|value| _ = interner.intern(value));
        interner.settle();
        interner
    }

    pub fn intern(&self, value: T) -> Idx<T> {
        self.intern_with(value, |value| value)
    }

    /// Changes what `id` stands for, wherever it is used, unless `value` has an id already.
    pub fn replace(&mut self, id: Idx<T>, value: T) {
        self.settle();
        let hash = short_hash(&value);
        if self.find(&self.settled_ids, hash, &value).is_none() {
            // The old entry stays, but matches nothing any more.
            insert(&mut self.settled_ids, (hash, id.index() as u32));
            self.settled[id.index()] = value;
        }
    }
}

impl<T> Interner<T> {
    /// Calls `own` only if the value is new.
    #[inline]
    pub fn intern_with<K: Hash>(&self, key: K, own: impl FnOnce(K) -> T) -> Idx<T>
    where
        T: PartialEq<K>,
    {
        let hash = short_hash(&key);
        self.find(&self.settled_ids, hash, &key).unwrap_or_else(|| {
            let mut ids = self.lock();
            self.find(&ids, hash, &key).unwrap_or_else(|| {
                let index = self.settled.len() + self.added.push(own(key));
                insert(&mut ids, (hash, index as u32));
                Idx::from_index(index)
            })
        })
    }

    /// Gives `value` an id of its own, which no lookup finds.
    pub fn add_unlisted(&self, value: T) -> Idx<T> {
        Idx::from_index(self.settled.len() + self.added.push(value))
    }

    pub fn get<K: Hash>(&self, key: K) -> Option<Idx<T>>
    where
        T: PartialEq<K>,
    {
        let hash = short_hash(&key);
        let among_added = || self.find(&self.lock(), hash, &key);
        let found = self.find(&self.settled_ids, hash, &key);
        if found.is_some() || self.added.is_empty() { found } else { among_added() }
    }

    fn lock(&self) -> MutexGuard<'_, Ids> {
        self.added_ids.lock().expect("a panic ends the program")
    }

    #[inline]
    fn find<K>(&self, ids: &Ids, hash: u32, key: &K) -> Option<Idx<T>>
    where
        T: PartialEq<K>,
    {
        let id = |&(_, index): &(u32, u32)| Idx::from_index(index as usize);
        ids.find(widened(hash), |entry| entry.0 == hash && self[id(entry)] == *key).map(id)
    }

    /// Makes all that has been added quick to find. No id changes.
    pub fn settle(&mut self) {
        if !self.added.is_empty() {
            self.settled.extend(std::mem::take(&mut self.added));
            let mut ids = std::mem::take(&mut *self.lock());
            if ids.len() > self.settled_ids.len() {
                std::mem::swap(&mut ids, &mut self.settled_ids);
            }
            ids.into_iter().for_each(|entry| insert(&mut self.settled_ids, entry));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Idx<T>, &T)> {
        (0..self.settled.len() + self.added.count()).map(Idx::from_index).map(|id| (id, &self[id]))
    }
}

impl<T: Clone> Clone for Interner<T> {
    fn clone(&self) -> Self {
        let (settled, settled_ids) = (self.settled.clone(), self.settled_ids.clone());
        let added_ids = self.lock();
        Interner {
            settled,
            settled_ids,
            added: self.added.clone(),
            added_ids: added_ids.clone().into(),
        }
    }
}

impl<T> Index<Idx<T>> for Interner<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Idx<T>) -> &T {
        let settled = self.settled.get(id.index());
        settled.unwrap_or_else(|| &self.added[id.index() - self.settled.len()])
    }
}
