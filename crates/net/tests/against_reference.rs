//! Every SIMD path that this CPU has, against a plain network in `f64`.

use dizhu_net::{Gradient, Net, OUTPUTS, Output, Shape, Simd, Trace};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

// Between them the widths take every size of tile, from 1 block to 4.
const SHAPE: Shape = Shape { inputs: 40, hidden: [224, 64, 32], heads: 2 };

type Inputs = Vec<(usize, f32)>;

struct Case {
    shared: Inputs,
    /// Each alternative's head, own inputs, and the weights of its outputs in the loss.
    alternatives: Vec<(usize, Inputs, Output)>,
}

fn random_net_and_case(seed: u64) -> (Net, Case) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut net = Net::zeroed(SHAPE);
    for layer in net.layers_mut() {
        let bound = 2.0 / (layer.rows() as f32).sqrt();
        let size = layer.rows() * layer.columns();
        layer.fill(&(0..size).map(|_| rng.random_range(-bound..bound)).collect::<Vec<_>>());
    }
    let mut inputs = |count| -> Inputs {
        (0..count)
            .map(|_| (rng.random_range(0..SHAPE.inputs), rng.random_range(-1.0..1.0)))
            .collect()
    };
    let shared = inputs(12);
    let alternatives = [
        (0, [1.0, -0.5, 0.3, 0.3, 1.0, -0.5]),
        (1, [0.2, 0.9, -1.0, -1.0, 0.2, 0.9]),
        (0, [-0.4, 0.1, 0.7, 0.7, -0.4, 0.1]),
    ]
    .map(|(head, weights)| (head, inputs(4), weights));
    (net, Case { shared, alternatives: alternatives.into() })
}

fn plain_weights(net: &Net) -> Vec<Vec<f64>> {
    net.layers().iter().map(|layer| layer.values().map(f64::from).collect()).collect()
}

fn plain_forward(weights: &[Vec<f64>], head: usize, shared: &Inputs, own: &Inputs) -> Vec<f64> {
    let times = |input: &[f64], matrix: &[f64]| -> Vec<f64> {
        let columns = matrix.len() / input.len();
        (0..columns)
            .map(|c| input.iter().enumerate().map(|(r, x)| x * matrix[r * columns + c]).sum())
            .collect()
    };
    let mut input = vec![0.0; SHAPE.inputs];
    input.push(1.0);
    shared.iter().chain(own).for_each(|&(index, value)| input[index] += f64::from(value));
    let mut values = times(&input, &weights[0]);
    for matrix in &weights[1 + 3 * head..][..3] {
        let input: Vec<f64> = values.iter().map(|value| value.max(0.0)).chain([1.0]).collect();
        values = times(&input, matrix);
    }
    values[..OUTPUTS].to_vec()
}

fn plain_loss(weights: &[Vec<f64>], case: &Case) -> f64 {
    let term = |(head, own, loss_weights): &(usize, Inputs, Output)| {
        let outputs = plain_forward(weights, *head, &case.shared, own);
        outputs.iter().zip(loss_weights).map(|(o, w)| o * f64::from(*w)).sum::<f64>()
    };
    case.alternatives.iter().map(term).sum()
}

fn run(net: &Net, case: &Case, trace: &mut Trace) -> Vec<Output> {
    net.begin(trace, |inputs| case.shared.iter().for_each(|&(i, v)| inputs.push(i, v)));
    let evaluate = |(head, own, _): &(usize, Inputs, Output)| {
        net.evaluate(trace, *head, |inputs| own.iter().for_each(|&(i, v)| inputs.push(i, v)))
    };
    case.alternatives.iter().map(evaluate).collect()
}

#[test]
fn every_path_gives_the_plain_networks_outputs() {
    for seed in 0..5 {
        let (mut net, case) = random_net_and_case(seed);
        let weights = plain_weights(&net);
        for simd in Simd::available() {
            net.set_simd(simd);
            for (got, (head, own, _)) in
                run(&net, &case, &mut Trace::default()).iter().zip(&case.alternatives)
            {
                let wanted = plain_forward(&weights, *head, &case.shared, own);
                assert!(wanted.iter().any(|value| value.abs() > 0.01));
                for (got, wanted) in got.iter().zip(wanted) {
                    assert!(
                        (f64::from(*got) - wanted).abs() < 1e-5,
                        "{}: {got} for {wanted}",
                        simd.name()
                    );
                }
            }
        }
    }
}

#[test]
fn every_paths_gradient_matches_finite_differences() {
    // Enough repeats to fill each layer's queue more than once.
    const REPEATS: usize = 500;
    const STEP: f64 = 1e-7;
    let (mut net, case) = random_net_and_case(9);
    let weights = plain_weights(&net);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for simd in Simd::available() {
        net.set_simd(simd);
        let (mut trace, mut gradient) = (Trace::default(), Gradient::new(&net));
        run(&net, &case, &mut trace);
        for _ in 0..REPEATS {
            gradient.add(
                &net,
                &trace,
                case.alternatives.iter().map(|(_, _, error)| *error).enumerate(),
            );
        }
        for (layer, sums) in gradient.sums().enumerate() {
            // The slope along a random direction tests every weight of the layer at once.
            for _ in 0..3 {
                let direction: Vec<f64> =
                    sums.iter().map(|_| rng.random_range(-1.0..1.0)).collect();
                let loss_at = |step: f64| {
                    let mut moved = weights.clone();
                    moved[layer].iter_mut().zip(&direction).for_each(|(w, d)| *w += step * d);
                    plain_loss(&moved, &case)
                };
                let wanted = (loss_at(STEP) - loss_at(-STEP)) / (2.0 * STEP);
                let mean = sums.iter().map(|sum| f64::from(*sum) / REPEATS as f64);
                let got: f64 = mean.clone().zip(&direction).map(|(g, d)| g * d).sum();
                let norm = mean.map(|g| g * g).sum::<f64>().sqrt();
                // Errors are queued as bfloat16, which keeps 8 bits.
                assert!(
                    (got - wanted).abs() < norm / 200.0,
                    "{} layer {layer}: {got} for {wanted}",
                    simd.name()
                );
            }
        }
    }
}

#[test]
fn a_matrix_rounds_to_the_nearest_bfloat16_and_keeps_its_order() {
    let mut net = Net::zeroed(Shape { inputs: 1, hidden: [64, 32, 32], heads: 1 });
    let mut values: Vec<f32> = (0..128).map(|i| i as f32 - 64.0).collect();
    let exact = values.clone();
    (values[127], values[1]) = (62.95, -63.1);
    net.layers_mut()[0].fill(&values);
    assert_eq!(net.layers()[0].values().collect::<Vec<_>>(), exact);
}
