//! Plain arrays, for any CPU. The compiler vectorises them as far as the baseline allows.

use std::array;

use super::{Kernel, LANES, Lanes};
use crate::matrix::{Block, TOP_HALF};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Portable {
    #[inline(never)]
    pub(super) fn run(self, kernel: impl Kernel) {
        kernel.run(self);
    }
}

impl Lanes for Portable {
    type Vector = [f32; LANES];

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Vector {
        [value; LANES]
    }

    #[inline(always)]
    fn load(self, values: &[f32; LANES]) -> Self::Vector {
        *values
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> [f32; LANES] {
        vector
    }

    #[inline(always)]
    fn unpack(self, Block(words): &Block) -> [Self::Vector; 2] {
        [
            array::from_fn(|i| f32::from_bits(words[i] & TOP_HALF)),
            array::from_fn(|i| f32::from_bits(words[i] << 16)),
        ]
    }

    #[inline(always)]
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        array::from_fn(|i| a[i] * b[i] + c[i])
    }

    #[inline(always)]
    fn sum(self, vector: Self::Vector) -> f32 {
        vector.iter().sum()
    }
}
