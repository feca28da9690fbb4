//! Vectors that are mostly zero.

use std::ops::Range;

/// A list of (index, value) entries. An index may repeat, and then its values add up.
#[derive(Clone, Debug, Default)]
pub struct Sparse {
    // Both stay longer than `len`, so that a kernel can store a whole register past the end.
    indices: Vec<u32>,
    values: Vec<f32>,
    len: usize,
}

/// A run of entries.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    pub indices: &'a [u32],
    pub values: &'a [f32],
}

impl Sparse {
    /// Adds an entry.
    #[inline]
    pub fn push(&mut self, index: usize, value: f32) {
        let (indices, values) = self.spare(1);
        (indices[0], values[0]) = (index as u32, value);
        self.len += 1;
    }

    /// The entries in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        self.indices.iter().zip(&self.values).take(self.len).map(|(i, v)| (*i as usize, *v))
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    #[inline]
    pub(crate) fn entries(&self, range: Range<usize>) -> Entries<'_> {
        Entries { indices: &self.indices[range.clone()], values: &self.values[range] }
    }

    /// Room for `count` more entries, to be claimed with [`set_len`](Self::set_len).
    #[inline]
    pub(crate) fn spare(&mut self, count: usize) -> (&mut [u32], &mut [f32]) {
        let range = self.len..self.len + count;
        if range.end > self.indices.len() {
            self.grow(2 * range.end);
        }
        (&mut self.indices[range.clone()], &mut self.values[range])
    }

    #[cold]
    fn grow(&mut self, capacity: usize) {
        self.indices.resize(capacity, 0);
        self.values.resize(capacity, 0.0);
    }
}
