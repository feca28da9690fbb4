//! A set of hands for each key, in bounded memory.

use std::sync::Arc;

use dizhu_rules::Hand;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lattice::unite;

/// About what an entry takes, and a set besides its words, with the spare room of their maps.
const ENTRY_BYTES: usize = 128;
const SET_BYTES: usize = 64;

/// The hands of a position, and a number for the rest of it.
pub(super) type Key = ([Hand; 3], u32);

struct Entry {
    set: Arc<[u64]>,
    /// How many positions were visited to prove it.
    work: u32,
}

pub(super) struct Table {
    entries: FxHashMap<Key, Entry>,
    /// Many entries have the same set, so each is kept once.
    sets: FxHashSet<Arc<[u64]>>,
    bytes: usize,
    most_bytes: usize,
}

impl Table {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self { entries: FxHashMap::default(), sets: FxHashSet::default(), bytes: 0, most_bytes }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.most_bytes);
    }

    #[inline]
    pub(super) fn get(&self, key: &Key) -> Option<&[u64]> {
        self.entries.get(key).map(|entry| &*entry.set)
    }

    /// Adds `set` to the key's, and leaves their union in it.
    pub(super) fn add(&mut self, key: Key, set: &mut [u64], work: u64) {
        if self.bytes > self.most_bytes {
            self.make_room();
        }
        let mut work = u32::try_from(work).unwrap_or(u32::MAX);
        match self.entries.get(&key) {
            Some(old) => {
                unite(set, &old.set);
                work = work.saturating_add(old.work);
            }
            None => self.bytes += ENTRY_BYTES,
        }
        let set = self.sets.get(set).cloned().unwrap_or_else(|| {
            let set: Arc<[u64]> = Arc::from(&*set);
            self.bytes += SET_BYTES + size_of_val(&*set);
            self.sets.insert(set.clone());
            set
        });
        self.entries.insert(key, Entry { set, work });
    }

    /// Frees a quarter of the memory: first the sets that were outgrown, and then the entries that
    /// would be the least work to prove again.
    #[cold]
    fn make_room(&mut self) {
        let mut least_work = 1;
        loop {
            self.sets.retain(|set| Arc::strong_count(set) > 1);
            let sets = self.sets.iter().map(|set| SET_BYTES + size_of_val(&**set));
            self.bytes = ENTRY_BYTES * self.entries.len() + sets.sum::<usize>();
            if self.bytes <= self.most_bytes / 4 * 3 {
                return;
            }
            least_work *= 2;
            self.entries.retain(|_, entry| u64::from(entry.work) >= least_work);
        }
    }
}
