//! What the trainer and the engine share with play. It is not part of the stable API.

use dizhu_rules::variant::Setup;

use crate::Network;
pub use crate::hard::{
    ByPart, Choice, Critic, Evaluator, Generation, HiddenHands, MAX_WIDTH, Nets, OpenPosition,
    Outcome, Part, Reader, Scoring, SeatFeatures, Shares, Split, Value, Verdict, best,
    is_valid_width, share_weights, stake,
};
pub use crate::rounding::rounded;
pub use crate::solve::{Guide, Rating};

/// Weights that were trained on `games` games of `setup`.
pub fn network(nets: Nets, setup: Setup, games: u64) -> Network {
    Network { nets, generation: Generation::Second, setup, games }
}

/// The parts of some weights.
pub fn nets(network: &Network) -> &Nets {
    &network.nets
}
