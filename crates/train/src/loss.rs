//! The losses, each with its derivative with respect to a network's outputs.

use dizhu_ai::internals::{Shares, Value};
use dizhu_net::Output;

/// How much each output counts. Springs are rare, and their error would be mostly noise.
const IMPORTANCE: Output = [1.0, 1.0, 0.5];

/// For the critic and the judge: cross-entropy on the win, and squared error on what bombs and
/// springs add to it.
pub(crate) fn forecast_error(forecast: Value, target: Value) -> Output {
    let miss = forecast - target;
    weighted([miss.win, miss.points - miss.win, miss.spring], 1.0)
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
pub(crate) fn comparison_errors(compared: &[Compared]) -> impl Iterator<Item = (usize, Output)> {
    let total: f32 = compared.iter().map(|each| each.weight).sum();
    let share = move |each: &Compared| each.weight / total;
    let mean = compared
        .iter()
        .fold(Value::default(), |mean, each| mean + (each.score - each.target) * share(each));
    compared.iter().map(move |each| {
        let miss = each.score - each.target - mean;
        (each.alternative, weighted([miss.win, miss.points, miss.spring], share(each)))
    })
}

/// For the reader: cross-entropy on the share that the next player really has. `effects` is what
/// each output adds to the log-odds of each share.
pub(crate) fn share_error(chances: Shares, effects: [Output; 5], share: usize) -> Output {
    std::array::from_fn(|i| {
        let expected: f32 = chances.iter().zip(effects).map(|(p, effect)| p * effect[i]).sum();
        expected - effects[share][i]
    })
}

fn weighted(miss: Output, weight: f32) -> Output {
    std::array::from_fn(|i| weight * IMPORTANCE[i] * miss[i])
}

#[cfg(test)]
mod tests {
    use dizhu_ai::internals::HiddenHands;
    use dizhu_rules::{Deal, Game, Rules, Seat};

    use super::*;

    const TARGET: Value = Value { win: 0.4, points: 1.1, spring: -0.2 };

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
        let output = [-0.3, 0.2, 0.5];
        assert_is_slope(
            forecast_error(Value::from_forecast(output), TARGET),
            output,
            |[odds, bombs, spring]| {
                let (p, y) = ((odds.tanh() + 1.0) / 2.0, (TARGET.win + 1.0) / 2.0);
                let cross_entropy = -(y * p.ln() + (1.0 - y) * (1.0 - p).ln());
                cross_entropy + (bombs - 0.7).powi(2) / 2.0 + (spring + 0.2).powi(2) / 4.0
            },
        );
    }

    #[test]
    fn the_share_error_is_the_slope_of_its_loss() {
        let game = Game::new(Rules::douzero(), Deal::from_seed(1));
        let hands = game.hands();
        let hidden = HiddenHands::of_game(&game.view(Seat::FIRST), &hands);
        let rank = game.view(Seat::FIRST).unseen().at_least(3).highest().unwrap();
        let output = [0.4, -0.7, 0.2];
        for share in 0..=3 {
            let error = share_error(hidden.shares(rank, output), hidden.effects(rank), share);
            assert_is_slope(error, output, |output| -hidden.shares(rank, output)[share].ln());
        }
    }

    #[test]
    fn the_comparison_error_is_the_slope_of_its_loss() {
        let other =
            Compared { alternative: 1, score: TARGET, target: Value::default(), weight: 3.0 };
        let output = [0.1, -0.6, 0.3];
        let compared = [
            Compared {
                alternative: 0,
                score: Value::from_scores(output),
                target: TARGET,
                weight: 1.0,
            },
            other,
        ];
        assert_is_slope(comparison_errors(&compared).next().unwrap().1, output, |output| {
            // The variance of two values with shares 1/4 and 3/4 is 3/16 of their squared distance.
            let gap = Value::from_scores(output) - TARGET - TARGET;
            3.0 / 32.0 * (gap.win.powi(2) + gap.points.powi(2) + gap.spring.powi(2) / 2.0)
        });
    }
}
