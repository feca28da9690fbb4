//! The losses, each with its derivative with respect to a network's outputs.

use dizhu_ai::internals::{Split, Value};
use dizhu_net::Output;

/// How much each output counts. Springs are rare, and their error would be mostly noise.
const IMPORTANCE: [f32; 4] = [1.0, 1.0, 0.5, 0.1];
/// A run of bombs that nobody foresaw can make any error. No more than this is learned from.
const LARGEST_ERROR: f32 = 8.0;

/// For the critic and the judge: cross-entropy on the win, squared error on what bombs and springs
/// add to it, and the gamma deviance of the size.
pub(crate) fn forecast_error(forecast: Value, target: Value) -> Output {
    let miss = (forecast - target).in_units_of(forecast.unit());
    weighted([miss.win, miss.points - miss.win, miss.spring, size_error(forecast, target)], 1.0)
}

fn size_error(forecast: Value, target: Value) -> f32 {
    1.0 - target.size / forecast.size
}

/// One of the alternatives in a comparison.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compared {
    /// Its number in the network's trace.
    pub alternative: usize,
    pub score: Value,
    pub target: Value,
    pub weight: f32,
}

/// For the actor and the bidder: the weighted variance of the errors, halved. An error that all
/// alternatives share costs nothing, which takes most of the luck of the deal out of the target.
/// Each also learns the size of the position, which is the first one's target.
pub(crate) fn comparison_errors(
    compared: &[Compared],
    output: impl Fn(usize) -> Output,
) -> impl Iterator<Item = (usize, Output)> {
    let total: f32 = compared.iter().map(|each| each.weight).sum();
    let share = move |each: &Compared| each.weight / total;
    let mean = compared
        .iter()
        .fold(Value::default(), |mean, each| mean + (each.score - each.target) * share(each));
    compared.iter().map(move |each| {
        let miss = (each.score - each.target - mean).in_units_of(each.score.unit());
        let size = size_error(Value::from_scores(output(each.alternative)), compared[0].target);
        (each.alternative, weighted([miss.win, miss.points, miss.spring, size], share(each)))
    })
}

/// For the reader: cross-entropy on the share that a holder really has.
pub(crate) fn share_error(split: Split, output: Output, share: usize) -> Output {
    let mut error = split.effect(share).map(|effect| -effect);
    for (share, chance) in split.shares(output).into_iter().enumerate() {
        error.iter_mut().zip(split.effect(share)).for_each(|(sum, effect)| *sum += chance * effect);
    }
    error
}

fn weighted(miss: [f32; 4], weight: f32) -> Output {
    let mut error = Output::default();
    for ((error, miss), importance) in error.iter_mut().zip(miss).zip(IMPORTANCE) {
        *error = weight * importance * miss.clamp(-LARGEST_ERROR, LARGEST_ERROR);
    }
    error
}

#[cfg(test)]
mod tests {
    use dizhu_ai::internals::HiddenHands;
    use dizhu_rules::variant::{Deal, Dealing, Game, Pile, Seat, Setup, Variant};

    use super::*;

    const TARGET: Value = Value { win: 0.4, points: 1.1, spring: -0.2, size: 2.0 };

    fn size_loss(log_size: f32) -> f32 {
        0.1 * (log_size + TARGET.size / log_size.exp())
    }

    fn assert_is_slope(error: Output, at: Output, loss: impl Fn(Output) -> f32) {
        for (i, error) in error.into_iter().enumerate() {
            let moved =
                |step: f32| loss(std::array::from_fn(|j| at[j] + if i == j { step } else { 0.0 }));
            let slope = (moved(0.01) - moved(-0.01)) / 0.02;
            assert!((slope - error).abs() < 1e-3, "output {i}: {error} for {slope}");
        }
    }

    #[test]
    fn the_forecast_error_is_the_slope_of_its_loss() {
        let output = [-0.3, 0.2, 0.5, 0.4, 0.0, 0.0];
        assert_is_slope(
            forecast_error(Value::from_forecast(output), TARGET),
            output,
            |[odds, bombs, spring, log_size, ..]| {
                let (p, y) = ((odds.tanh() + 1.0) / 2.0, (TARGET.win + 1.0) / 2.0);
                let cross_entropy = -(y * p.ln() + (1.0 - y) * (1.0 - p).ln());
                cross_entropy
                    + (bombs - 0.7).powi(2) / 2.0
                    + (spring + 0.2).powi(2) / 4.0
                    + size_loss(log_size)
            },
        );
    }

    #[test]
    fn the_share_error_is_the_slope_of_its_loss() {
        let setup = Setup::new(Variant::FourPlayer, Dealing::Fair).without_auction();
        let game = Game::new(Deal::from_seed(setup, 1));
        let view = game.view(Seat::FIRST);
        let mut hidden = HiddenHands::of_game(&view, &game.hands(), Pile::EMPTY);
        let output = [0.4, -0.7, 0.2, -0.3, 0.1, 0.6];
        let mut splits = 0;
        hidden.share_out(view.unseen().at_least(5).highest().unwrap(), |_, split| {
            for share in 0..=3 {
                let error = share_error(split, output, share);
                assert_is_slope(error, output, |output| -split.shares(output)[share].ln());
            }
            splits += 1;
            1
        });
        assert_eq!(splits, 2);
    }

    #[test]
    fn the_comparison_error_is_the_slope_of_its_loss() {
        let other =
            Compared { alternative: 1, score: TARGET, target: Value::default(), weight: 3.0 };
        let output = [0.1, -0.6, 0.3, 0.4, 0.0, 0.0];
        let compared = [
            Compared {
                alternative: 0,
                score: Value::from_scores(output),
                target: TARGET,
                weight: 1.0,
            },
            other,
        ];
        assert_is_slope(
            comparison_errors(&compared, |_| output).next().unwrap().1,
            output,
            |output| {
                // The variance of two values with shares 1/4 and 3/4 is 3/16 of their squared distance.
                let gap = Value::from_scores(output) - TARGET - TARGET;
                3.0 / 32.0 * (gap.win.powi(2) + gap.points.powi(2) + gap.spring.powi(2) / 2.0)
                    + size_loss(output[3]) / 4.0
            },
        );
    }
}
