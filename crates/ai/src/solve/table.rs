//! The positions that have been proved, in bounded memory.

use super::key::KEY_BITS;

/// The buckets of a new table. It grows only while it fills, so small solves stay quick.
const FIRST_BUCKETS: usize = 256;
const GROWTH: usize = 4;

/// Under its whole key, an entry has the logarithm of the work that it took and then the verdict.
const KEY_SHIFT: u32 = u128::BITS - KEY_BITS;

/// The entries that share a cache line. A free one is 0.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([u128; 4]);

pub(super) struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    entries: usize,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        let most_buckets = (bytes / size_of::<Bucket>()).max(1);
        let buckets = vec![Bucket::default(); FIRST_BUCKETS.min(most_buckets)];
        Self { buckets, most_buckets, entries: 0 }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.most_buckets * size_of::<Bucket>());
    }

    /// Whether the mover's side wins, if that is known.
    #[inline]
    pub(super) fn get(&self, key: u128) -> Option<bool> {
        let entries = &self.buckets[self.index(key)].0;
        entries.iter().find(|entry| **entry >> KEY_SHIFT == key).map(|entry| entry & 1 == 1)
    }

    pub(super) fn insert(&mut self, key: u128, wins: bool, work: u64) {
        if self.entries > 2 * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        self.place(key << KEY_SHIFT | u128::from((work + 1).ilog2()) << 1 | u128::from(wins));
    }

    /// Puts an entry in place of the one that would be the least work to prove again.
    fn place(&mut self, entry: u128) {
        let index = self.index(entry >> KEY_SHIFT);
        let entries = self.buckets[index].0.iter_mut();
        if let Some(cheapest) = entries.min_by_key(|old| **old as u32 % (1 << KEY_SHIFT)) {
            self.entries += usize::from(*cheapest == 0);
            *cheapest = entry;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Bucket::default(); (self.buckets.len() * GROWTH).min(self.most_buckets)];
        let old = std::mem::replace(&mut self.buckets, larger);
        self.entries = 0;
        for entry in old.iter().flat_map(|bucket| bucket.0).filter(|entry| *entry != 0) {
            self.place(entry);
        }
    }

    #[inline]
    fn index(&self, key: u128) -> usize {
        let folded = (key as u64) ^ ((key >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let hash = (folded ^ folded >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }
}
