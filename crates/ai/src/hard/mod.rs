//! The `hard` bot: small networks trained by self-play.

mod analysis;
mod certain;
mod evaluator;
mod features;
mod nets;
mod network;
mod ranking;
mod value;

use std::cell::RefCell;

use dizhu_rules::{Action, Phase, View};

pub use analysis::Candidate;
pub(crate) use analysis::certain_value;
use evaluator::{Choice, Evaluator};
pub(crate) use features::bombs;
use nets::{ByPart, Nets, Part};
pub use network::{Network, WeightsError};
pub(crate) use ranking::{Ranked, rank};
use value::{Scoring, Value};
pub(crate) use value::{headroom, is_capped};

use crate::Objective;

/// What the trainer and the engine share with play. It is not part of the stable API.
pub mod internals {
    pub use super::evaluator::{Choice, Critic, Evaluator, Reader, Verdict, best};
    pub use super::features::{FEATURES, HiddenHands, OpenPosition, Outcome, SeatFeatures, Shares};
    pub use super::nets::{ByPart, MAX_WIDTH, Nets, Part, is_valid_width};
    pub use super::value::{Scoring, Value, stake};
    pub use crate::rounding::rounded;
    pub use crate::solve::{Guide, Rating};

    /// Weights that were trained on `games` games under `rules`.
    pub fn network(nets: Nets, rules: dizhu_rules::Rules, games: u64) -> super::Network {
        super::Network { nets, rules, games }
    }

    /// The parts of some weights.
    pub fn nets(network: &super::Network) -> &Nets {
        &network.nets
    }
}

/// The chance of winning with the hand hidden from which the landlord shows it. Of 0.65, 0.75,
/// 0.85 and never, this scored best against farmers who use what they are shown.
const OPEN_FROM: f32 = 0.85;

thread_local! {
    // Kept by the thread, so that a bot costs nothing to make.
    static SPARE_EVALUATORS: RefCell<Vec<Evaluator>> = RefCell::default();
}

/// Lends `work` an evaluator that nothing else has, since a search's `stop` may run another bot.
pub(crate) fn with_evaluator<T>(work: impl FnOnce(&mut Evaluator) -> T) -> T {
    let mut evaluator = SPARE_EVALUATORS.with_borrow_mut(Vec::pop).unwrap_or_default();
    let result = work(&mut evaluator);
    SPARE_EVALUATORS.with_borrow_mut(|spare| spare.push(evaluator));
    result
}

/// The action for a view whose turn it is.
pub(crate) fn decide(network: &Network, view: &View, objective: Objective) -> Action {
    let board = view.board();
    match board.phase() {
        // Raising the stake cannot help to win.
        Phase::Doubling if objective == Objective::Win => Action::Double(false),
        Phase::Auction | Phase::Doubling => with_evaluator(|evaluator| {
            let mut choices = Vec::new();
            evaluator.compare_bids(&network.nets, *view, &mut choices);
            choices[evaluator::best(&choices, Scoring::before_play(board.rules(), objective))]
                .action
        }),
        Phase::Opening => {
            let can_gain = objective == Objective::Points && !is_capped(board);
            Action::Open(can_gain && analyze(network, view, objective)[0].win >= OPEN_FROM)
        }
        _ if view.moves().is_empty() => Action::Pass,
        _ => with_evaluator(|evaluator| {
            let features = evaluator.features(*view);
            ranking::rank(evaluator, &network.nets, &features, Scoring::new(board, objective))[0]
                .action
        }),
    }
}

/// Every move of a view that is to lead or follow, best first.
pub(crate) fn analyze(network: &Network, view: &View, objective: Objective) -> Vec<Candidate> {
    with_evaluator(|evaluator| analysis::analyze(evaluator, &network.nets, *view, objective))
}
