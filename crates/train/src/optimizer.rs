//! One layer's full-precision weights and how a gradient moves them.
//!
//! The method is Muon: momentum, with the update's singular values all brought close to one. The
//! inputs are strongly correlated, so a plain update would spend itself on a few directions.

use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, linalg::general_mat_mul};
use rand::Rng;

const MOMENTUM: f32 = 0.9;
/// Times the learning rate.
const WEIGHT_DECAY: f32 = 0.2;
/// How quickly a row's record of its gradient's size forgets.
const ROW_MEMORY: f32 = 0.99;
/// Columns are made orthogonal in groups of this many, which costs far less than all at once.
const GROUP: usize = 128;

/// A layer as the optimiser keeps it. Each vector is saved in a checkpoint.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layer {
    pub weights: Vec<f32>,
    pub momentum: Vec<f32>,
    /// The recent mean square of each row's gradient.
    pub row_power: Vec<f32>,
}

impl Layer {
    /// Random weights below `bound` in the first `live_columns` columns, and zero in the others.
    pub(crate) fn new(
        (rows, columns): (usize, usize),
        live_columns: usize,
        bound: f32,
        rng: &mut impl Rng,
    ) -> Self {
        let weight = |index| {
            if index % columns < live_columns { rng.random_range(-bound..bound) } else { 0.0 }
        };
        Self::from_weights((0..rows * columns).map(weight).collect(), rows)
    }

    pub(crate) fn from_weights(weights: Vec<f32>, rows: usize) -> Self {
        Self { momentum: vec![0.0; weights.len()], row_power: vec![0.0; rows], weights }
    }

    /// The last row.
    pub(crate) fn bias(&mut self) -> &mut [f32] {
        let columns = self.weights.len() / self.row_power.len();
        let start = self.weights.len() - columns;
        &mut self.weights[start..]
    }

    /// Moves each weight by about `rate`, against the gradient, and sets the gradient to zero.
    pub(crate) fn step(&mut self, gradient: &mut [f32], rate: f32) {
        let rows = self.row_power.len();
        let columns = gradient.len() / rows;
        let by_row =
            gradient.chunks_exact_mut(columns).zip(self.momentum.chunks_exact_mut(columns));
        for ((gradient, momentum), power) in by_row.zip(&mut self.row_power) {
            *power = ROW_MEMORY * *power + (1.0 - ROW_MEMORY) * (sum_of_squares(gradient) + 1e-12);
            // Rare inputs get a louder voice, though not an equal one: their gradients are noisier.
            let scale = power.sqrt().sqrt().recip();
            for (gradient, momentum) in gradient.iter_mut().zip(momentum) {
                *momentum = flush_to_zero(MOMENTUM * *momentum + *gradient);
                *gradient = scale * (*gradient + MOMENTUM * *momentum);
            }
        }
        let update = ArrayView2::from_shape((rows, columns), &*gradient).expect("whole rows");
        let mut weights =
            ArrayViewMut2::from_shape((rows, columns), &mut self.weights).expect("whole rows");
        let groups = update
            .axis_chunks_iter(Axis(1), GROUP)
            .zip(weights.axis_chunks_iter_mut(Axis(1), GROUP));
        for (update, mut weights) in groups {
            let size = rate * (rows.max(update.ncols()) as f32).sqrt();
            general_mat_mul(
                -size,
                &update,
                &whitener(update),
                1.0 - rate * WEIGHT_DECAY,
                &mut weights,
            );
        }
        self.weights.iter_mut().for_each(|weight| *weight = flush_to_zero(*weight));
        gradient.fill(0.0);
    }
}

/// Keeps what decays for ever from becoming subnormal, which is very slow to compute with.
fn flush_to_zero(value: f32) -> f32 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}

fn sum_of_squares(values: &[f32]) -> f32 {
    let values = ndarray::aview1(values);
    values.dot(&values)
}

/// The square matrix by which to multiply `update` to bring its singular values close to one:
/// Muon's quintic Newton-Schulz iteration, carried out on the small Gram matrix.
fn whitener(update: ArrayView2<f32>) -> Array2<f32> {
    const STEPS: usize = 4;
    const COEFFICIENTS: (f32, f32, f32) = (3.4445, -4.7750, 2.0315);
    let mut gram = update.t().dot(&update);
    // This norm bounds the largest eigenvalue, which must start at 1 or less.
    let norm = gram.iter().map(|x| f64::from(*x).powi(2)).sum::<f64>().sqrt() as f32 + 1e-20;
    gram /= norm;
    let mut whitener = Array2::eye(gram.nrows()) / norm.sqrt();
    for step in 1..=STEPS {
        let (a, b, c) = COEFFICIENTS;
        let mut factor = gram.clone();
        general_mat_mul(c, &gram, &gram, b, &mut factor);
        factor.diag_mut().map_inplace(|x| *x += a);
        whitener = whitener.dot(&factor);
        if step < STEPS {
            gram = factor.dot(&gram).dot(&factor);
        }
    }
    whitener
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn whitening_evens_out_columns_of_very_different_sizes() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let update = Array2::from_shape_fn((300, 16), |(_, column)| {
            (1 + column) as f32 * rng.random_range(-1.0..1.0)
        });
        let white = update.dot(&whitener(update.view()));
        for ((row, column), product) in white.t().dot(&white).indexed_iter() {
            let range = if row == column { 0.4..1.5 } else { -0.3..0.3 };
            assert!(range.contains(product), "{row}, {column}: {product}");
        }
    }

    #[test]
    fn steps_reach_the_minimum_of_a_quadratic() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
        let [mut layer, target] = [0; 2].map(|_| Layer::new((50, 32), 32, 0.1, &mut rng));
        let error = |layer: &Layer| -> Vec<f32> {
            layer.weights.iter().zip(&target.weights).map(|(w, t)| w - t).collect()
        };
        let before = sum_of_squares(&error(&layer));
        for step in 0..200 {
            layer.step(&mut error(&layer), 4e-3 * (1.0 - step as f32 / 200.0));
        }
        assert!(sum_of_squares(&error(&layer)) < before / 1000.0);
    }
}
