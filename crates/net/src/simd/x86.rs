//! AVX2 and AVX-512.
//!
//! Every `unsafe` block here is sound for the same reasons: an `Avx2` or `Avx512` exists only once
//! `detect` has found the instructions, and each `transmute` is between plain numbers of one size.

use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Kernel, LANES, Lanes};
use crate::matrix::{Block, ROUNDING, TOP_HALF};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    #[inline]
    pub(super) fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx2,fma,popcnt")]
        fn compiled(lanes: Avx2, kernel: impl Kernel) {
            kernel.run(lanes);
        }
        // SAFETY: see the top of the file.
        unsafe { compiled(self, kernel) }
    }
}

#[inline(always)]
fn prefetch(block: &Block) {
    // SAFETY: every x86-64 CPU has SSE, and a prefetch has no effect that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(block.0.as_ptr().cast()) }
}

/// `_mm256_fmadd_ps` with the total kept in its own register. Left to choose, the compiler moves
/// each total to another on every row, runs out of them, and keeps some on the stack.
#[inline]
#[target_feature(enable = "avx2,fma")]
fn add_product(a: __m256, b: __m256, mut total: __m256) -> __m256 {
    // SAFETY: the instruction touches only these registers, and the function is compiled for it.
    unsafe {
        asm!(
            "vfmadd231ps {total}, {a}, {b}",
            total = inout(ymm_reg) total,
            a = in(ymm_reg) a,
            b = in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    total
}

/// For each mask of eight lanes, the numbers of the lanes that are set, one to a byte.
static SET_LANES: [u64; 256] = {
    let mut table = [0; 256];
    let mut mask = 1usize;
    while mask < 256 {
        table[mask] = table[mask & (mask - 1)] << 8 | mask.trailing_zeros() as u64;
        mask += 1;
    }
    table
};

impl Lanes for Avx2 {
    type Vector = [__m256; 2];

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Vector {
        // SAFETY: see the top of the file.
        unsafe { [_mm256_set1_ps(value); 2] }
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
            let [a, b]: [__m256i; 2] = transmute(block.0);
            let top = _mm256_set1_epi32(TOP_HALF as i32);
            transmute([
                [_mm256_and_si256(a, top), _mm256_and_si256(b, top)],
                [_mm256_slli_epi32::<16>(a), _mm256_slli_epi32::<16>(b)],
            ])
        }
    }

    #[inline(always)]
    fn prefetch(self, block: &Block) {
        prefetch(block);
    }

    #[inline(always)]
    fn pack(self, values: &[[f32; LANES]; 2]) -> Block {
        // SAFETY: see the top of the file.
        unsafe {
            let [[a, b], [c, d]]: [[__m256i; 2]; 2] = transmute(*values);
            let (half, mask) =
                (_mm256_set1_epi32(ROUNDING as i32), _mm256_set1_epi32(TOP_HALF as i32));
            let a = _mm256_and_si256(_mm256_add_epi32(a, half), mask);
            let b = _mm256_and_si256(_mm256_add_epi32(b, half), mask);
            let c = _mm256_srli_epi32::<16>(_mm256_add_epi32(c, half));
            let d = _mm256_srli_epi32::<16>(_mm256_add_epi32(d, half));
            transmute([_mm256_or_si256(a, c), _mm256_or_si256(b, d)])
        }
    }

    #[inline(always)]
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        // SAFETY: see the top of the file.
        unsafe { [add_product(a[0], b[0], c[0]), add_product(a[1], b[1], c[1])] }
    }

    #[inline(always)]
    fn sum(self, [a, b]: Self::Vector) -> f32 {
        // SAFETY: see the top of the file.
        unsafe {
            let eight = _mm256_add_ps(a, b);
            let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }

    #[inline(always)]
    fn keep_positive(
        self,
        values: &[f32; LANES],
        first: u32,
        indices: &mut [u32; LANES],
        kept: &mut [f32; LANES],
    ) -> usize {
        let mut count = 0;
        let halves = self.load(values);
        for number in 0..2 {
            let (first, half) = (first + 8 * number, halves[number as usize]);
            // SAFETY: see the top of the file.
            let (mask, half_indices, half_kept): (i32, [u32; 8], [f32; 8]) = unsafe {
                let mask =
                    _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(half, _mm256_setzero_ps()));
                let lanes =
                    _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(SET_LANES[mask as usize] as i64));
                let indices = _mm256_add_epi32(lanes, _mm256_set1_epi32(first as i32));
                let kept = _mm256_permutevar8x32_ps(half, lanes);
                (mask, transmute::<__m256i, [u32; 8]>(indices), transmute::<__m256, [f32; 8]>(kept))
            };
            indices[count..count + 8].copy_from_slice(&half_indices);
            kept[count..count + 8].copy_from_slice(&half_kept);
            count += mask.count_ones() as usize;
        }
        count
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        Avx2::detect().and(is_x86_feature_detected!("avx512f").then_some(Self(())))
    }

    #[inline]
    pub(super) fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx512f,popcnt")]
        fn compiled(lanes: Avx512, kernel: impl Kernel) {
            kernel.run(lanes);
        }
        // SAFETY: see the top of the file.
        unsafe { compiled(self, kernel) }
    }
}

impl Lanes for Avx512 {
    type Vector = __m512;

    const ROOMY: bool = true;

    #[inline(always)]
    fn splat(self, value: f32) -> __m512 {
        // SAFETY: see the top of the file.
        unsafe { _mm512_set1_ps(value) }
    }

    #[inline(always)]
    fn load(self, values: &[f32; LANES]) -> __m512 {
        // SAFETY: see the top of the file.
        unsafe { transmute(*values) }
    }

    #[inline(always)]
    fn store(self, vector: __m512) -> [f32; LANES] {
        // SAFETY: see the top of the file.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn unpack(self, block: &Block) -> [__m512; 2] {
        // SAFETY: see the top of the file.
        unsafe {
            let words: __m512i = transmute(block.0);
            let top = _mm512_set1_epi32(TOP_HALF as i32);
            transmute([_mm512_and_si512(words, top), _mm512_slli_epi32::<16>(words)])
        }
    }

    #[inline(always)]
    fn prefetch(self, block: &Block) {
        prefetch(block);
    }

    #[inline(always)]
    fn pack(self, values: &[[f32; LANES]; 2]) -> Block {
        // SAFETY: see the top of the file.
        unsafe {
            let [top, bottom]: [__m512i; 2] = transmute(*values);
            let (half, mask) =
                (_mm512_set1_epi32(ROUNDING as i32), _mm512_set1_epi32(TOP_HALF as i32));
            let top = _mm512_and_si512(_mm512_add_epi32(top, half), mask);
            transmute(_mm512_or_si512(top, _mm512_srli_epi32::<16>(_mm512_add_epi32(bottom, half))))
        }
    }

    #[inline(always)]
    fn mul_add(self, a: __m512, b: __m512, c: __m512) -> __m512 {
        // SAFETY: see the top of the file.
        unsafe { _mm512_fmadd_ps(a, b, c) }
    }

    #[inline(always)]
    fn sum(self, vector: __m512) -> f32 {
        // SAFETY: see the top of the file.
        unsafe { _mm512_reduce_add_ps(vector) }
    }

    #[inline(always)]
    fn keep_positive(
        self,
        values: &[f32; LANES],
        first: u32,
        indices: &mut [u32; LANES],
        kept: &mut [f32; LANES],
    ) -> usize {
        let values = self.load(values);
        // SAFETY: see the top of the file.
        unsafe {
            let mask = _mm512_cmp_ps_mask::<_CMP_GT_OQ>(values, _mm512_setzero_ps());
            let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let all = _mm512_add_epi32(lanes, _mm512_set1_epi32(first as i32));
            *indices =
                transmute::<__m512i, [u32; LANES]>(_mm512_mask_compress_epi32(all, mask, all));
            *kept = self.store(_mm512_mask_compress_ps(values, mask, values));
            mask.count_ones() as usize
        }
    }
}
