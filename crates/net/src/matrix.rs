//! Matrices of bfloat16: the top half of an `f32`.

use std::fmt;

use crate::simd::{LANES, Pack, Simd};

/// A matrix's number of columns is a multiple of this.
pub const BLOCK: usize = 2 * LANES;

/// [`BLOCK`] columns in one cache line. Word `i` has column `i` in its top half and column
/// `LANES + i` in its bottom half, so a mask and a shift turn it into two vectors of `f32`.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Block(pub [u32; LANES]);

pub(crate) const TOP_HALF: u32 = 0xffff_0000;
/// Added to an `f32`'s bits so that dropping the bottom half rounds to the nearest.
pub(crate) const ROUNDING: u32 = 0x8000;

/// A row-major matrix in the layout that the kernels read.
#[derive(Clone, PartialEq)]
pub struct Matrix {
    pub(crate) blocks: Vec<Block>,
    pub(crate) blocks_per_row: usize,
    rows: usize,
}

impl Matrix {
    pub(crate) fn zeroed(rows: usize, columns: usize) -> Self {
        assert!(
            columns > 0 && columns.is_multiple_of(BLOCK),
            "{columns} columns are not whole blocks"
        );
        let blocks_per_row = columns / BLOCK;
        Self { blocks: vec![Block::default(); rows * blocks_per_row], blocks_per_row, rows }
    }

    /// The number of rows, which is one for each input.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns, which is one for each output.
    pub fn columns(&self) -> usize {
        self.blocks_per_row * BLOCK
    }

    /// Sets every entry from row-major values, each rounded to the nearest bfloat16.
    pub fn fill(&mut self, values: &[f32]) {
        assert_eq!(values.len(), self.blocks.len() * BLOCK);
        Simd::best().run(Pack { values, out: &mut self.blocks });
    }

    /// The entries in row-major order.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.blocks.iter().flat_map(|Block(words)| {
            let (first, second) = (words.map(|word| word & TOP_HALF), words.map(|word| word << 16));
            first.into_iter().chain(second).map(f32::from_bits)
        })
    }
}

/// Values as little-endian bfloat16, which holds those of a [`Matrix`] exactly.
pub fn values_to_bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| ((value.to_bits() >> 16) as u16).to_le_bytes()).collect()
}

/// The values that [`values_to_bytes`] wrote.
pub fn values_from_bytes(bytes: &[u8]) -> Vec<f32> {
    let widen = |pair: &[u8; 2]| f32::from_bits(u32::from(u16::from_le_bytes(*pair)) << 16);
    bytes.as_chunks().0.iter().map(widen).collect()
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix({} x {})", self.rows(), self.columns())
    }
}
