//! Vectors of `f32` that start on a cache line, so that no SIMD load straddles two.

use std::ops::{Deref, DerefMut};

const LINE: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Dense {
    storage: Vec<f32>,
    start: usize,
    len: usize,
}

impl Dense {
    pub(crate) fn zeroed(len: usize) -> Self {
        let storage = vec![0.0; len + LINE / size_of::<f32>()];
        let start = storage.as_ptr().addr().wrapping_neg() % LINE / size_of::<f32>();
        Self { storage, start, len }
    }

    /// Changes the length. The values are then arbitrary, and must all be written before use.
    #[inline]
    pub(crate) fn reuse(&mut self, len: usize) -> &mut [f32] {
        if self.start + len > self.storage.len() {
            *self = Self::zeroed(len);
        }
        self.len = len;
        self
    }
}

impl Deref for Dense {
    type Target = [f32];

    #[inline]
    fn deref(&self) -> &[f32] {
        &self.storage[self.start..self.start + self.len]
    }
}

impl DerefMut for Dense {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.start..self.start + self.len]
    }
}
