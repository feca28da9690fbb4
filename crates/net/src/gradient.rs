//! The backward pass.

use crate::dense::Dense;
use crate::matrix::{BLOCK, Matrix};
use crate::net::{DEPTH, Net, OUTPUTS, Output, Trace, layer_index};
use crate::simd::{Accumulate, Dots, Pack, Simd, Start};
use crate::sparse::{Entries, Sparse};

/// How many samples a layer queues. Their errors should stay in the second-level cache.
const QUEUE: usize = 384;

/// The gradient of a loss with respect to a [`Net`]'s weights, summed over samples.
#[derive(Debug)]
pub struct Gradient {
    layers: Vec<LayerGradient>,
    simd: Simd,
    /// How often each unit of the first layer was active, in so many samples.
    firings: Vec<u32>,
    samples: u32,
    error: Dense,
    error_below: Dense,
    shared_error: Dense,
}

impl Gradient {
    /// A gradient of zero.
    pub fn new(net: &Net) -> Self {
        Self {
            layers: net.shape().layers().map(LayerGradient::new).collect(),
            simd: net.simd,
            firings: vec![0; net.shape().hidden[0]],
            samples: 0,
            error: Dense::default(),
            error_below: Dense::default(),
            shared_error: Dense::zeroed(net.shape().hidden[0]),
        }
    }

    /// Adds the gradient for some of a trace's alternatives, each given by its number and the
    /// derivative of the loss with respect to its outputs.
    pub fn add(
        &mut self,
        net: &Net,
        trace: &Trace,
        errors: impl IntoIterator<Item = (usize, Output)>,
    ) {
        self.shared_error.fill(0.0);
        for (number, output_error) in errors {
            let alternative = &trace.alternatives[number];
            self.error.reuse(BLOCK).fill(0.0);
            self.error[..OUTPUTS].copy_from_slice(&output_error);
            for depth in (0..=DEPTH).rev() {
                let layer = layer_index(alternative.head, depth);
                let inputs = trace.entries.entries(alternative.inputs[depth].clone());
                self.layers[layer].queue(self.simd, inputs, &self.error);
                if depth > 0 {
                    let matrix = &net.layers()[layer];
                    // The last input is the bias, which has no unit behind it.
                    let rows = &inputs.indices[..inputs.indices.len() - 1];
                    let out = self.error_below.reuse(matrix.rows() - 1);
                    out.fill(0.0);
                    self.simd.run(Dots { out, matrix, rows, vector: &self.error });
                    std::mem::swap(&mut self.error, &mut self.error_below);
                }
            }
            self.shared_error.iter_mut().zip(&*self.error).for_each(|(sum, error)| *sum += error);
        }
        if let Some(alternative) = trace.alternatives.last() {
            let units = alternative.inputs[1].start..alternative.inputs[1].end - 1;
            trace
                .entries
                .entries(units)
                .indices
                .iter()
                .for_each(|unit| self.firings[*unit as usize] += 1);
            self.samples += 1;
        }
        self.layers[0].queue(
            self.simd,
            trace.entries.entries(trace.shared.clone()),
            &self.shared_error,
        );
    }

    /// The sums so far for each layer, in row-major order. Whoever uses them sets them to zero.
    pub fn sums(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.layers.iter_mut().map(|layer| {
            layer.flush(self.simd);
            &mut layer.sum[..]
        })
    }

    /// For each unit of the first layer, the share of samples since the last call in which it was
    /// active. Empty if there were none.
    pub fn take_activity(&mut self) -> Vec<f32> {
        let samples = std::mem::take(&mut self.samples);
        let share = |firings: &mut u32| std::mem::take(firings) as f32 / samples as f32;
        self.firings.iter_mut().filter(|_| samples > 0).map(share).collect()
    }
}

/// One layer's sum. Adding each sample to its rows at once would read and write them all the time,
/// so samples are queued and sorted by row; then each row is written once, by the forward kernel.
#[derive(Debug)]
struct LayerGradient {
    sum: Dense,
    /// The error at the layer's outputs, a row for each queued sample.
    errors: Matrix,
    inputs: Sparse,
    /// Where each queued sample's inputs end.
    ends: Vec<usize>,
    by_row: Sparse,
    row_cursors: Vec<u32>,
}

impl LayerGradient {
    fn new((rows, columns): (usize, usize)) -> Self {
        Self {
            sum: Dense::zeroed(rows * columns),
            errors: Matrix::zeroed(QUEUE, columns),
            inputs: Sparse::default(),
            ends: Vec::new(),
            by_row: Sparse::default(),
            row_cursors: vec![0; rows],
        }
    }

    fn queue(&mut self, simd: Simd, inputs: Entries, error: &[f32]) {
        let stride = self.errors.blocks_per_row;
        simd.run(Pack {
            values: error,
            out: &mut self.errors.blocks[self.ends.len() * stride..][..stride],
        });
        let (indices, values) = self.inputs.spare(inputs.indices.len());
        indices.copy_from_slice(inputs.indices);
        values.copy_from_slice(inputs.values);
        self.inputs.set_len(self.inputs.len() + inputs.indices.len());
        self.ends.push(self.inputs.len());
        if self.ends.len() == QUEUE {
            self.flush(simd);
        }
    }

    fn flush(&mut self, simd: Simd) {
        self.sort_by_row();
        let mut start = 0;
        for (sum, &end) in self.sum.chunks_exact_mut(self.errors.columns()).zip(&self.row_cursors) {
            let end = end as usize;
            if end > start {
                simd.run(Accumulate {
                    sum,
                    start: Start::Itself,
                    matrix: &self.errors,
                    entries: self.by_row.entries(start..end),
                });
            }
            start = end;
        }
        self.inputs.set_len(0);
        self.ends.clear();
    }

    /// A counting sort, which leaves each row's cursor at the end of its (sample, value) entries.
    fn sort_by_row(&mut self) {
        let cursors = &mut self.row_cursors[..];
        cursors.fill(0);
        for &row in self.inputs.entries(0..self.inputs.len()).indices {
            cursors[row as usize] += 1;
        }
        let mut total = 0;
        for cursor in cursors.iter_mut() {
            total += std::mem::replace(cursor, total);
        }
        let (samples, values) = self.by_row.spare(self.inputs.len());
        let mut start = 0;
        for (sample, &end) in (0..).zip(&self.ends) {
            let inputs = self.inputs.entries(start..end);
            for (&row, &value) in inputs.indices.iter().zip(inputs.values) {
                let cursor = &mut cursors[row as usize];
                (samples[*cursor as usize], values[*cursor as usize]) = (sample, value);
                *cursor += 1;
            }
            start = end;
        }
    }
}
