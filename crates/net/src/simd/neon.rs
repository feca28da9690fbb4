//! NEON.
//!
//! Every `unsafe` block here is sound for the same reasons: a `Neon` exists only once `detect` has
//! found the instructions, and each `transmute` is between plain numbers of one size.

use std::arch::aarch64::*;
use std::array;
use std::mem::transmute;

use super::{LANES, Lanes};
use crate::matrix::{Block, TOP_HALF};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Lanes for Neon {
    type Vector = [float32x4_t; 4];

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Vector {
        // SAFETY: see the top of the file.
        unsafe { [vdupq_n_f32(value); 4] }
    }

    #[inline(always)]
    fn load(self, values: &[f32; LANES]) -> Self::Vector {
        // SAFETY: see the top of the file.
        unsafe { transmute(*values) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> [f32; LANES] {
        // SAFETY: see the top of the file.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn unpack(self, block: &Block) -> [Self::Vector; 2] {
        // SAFETY: see the top of the file.
        unsafe {
            let words: [uint32x4_t; 4] = transmute(block.0);
            [
                words.map(|words| vreinterpretq_f32_u32(vandq_u32(words, vdupq_n_u32(TOP_HALF)))),
                words.map(|words| vreinterpretq_f32_u32(vshlq_n_u32::<16>(words))),
            ]
        }
    }

    #[inline(always)]
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        // SAFETY: see the top of the file.
        array::from_fn(|i| unsafe { vfmaq_f32(c[i], a[i], b[i]) })
    }

    #[inline(always)]
    fn sum(self, [a, b, c, d]: Self::Vector) -> f32 {
        // SAFETY: see the top of the file.
        unsafe { vaddvq_f32(vaddq_f32(vaddq_f32(a, b), vaddq_f32(c, d))) }
    }
}
