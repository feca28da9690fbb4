//! The `random` bot.

use dizhu_rules::{Action, Phase, View};
use rand::Rng;

/// Picks uniformly among the legal actions, without listing the plays.
#[inline]
pub(crate) fn decide(view: &View, rng: &mut impl Rng) -> Action {
    let board = view.board();
    match board.phase() {
        Phase::Auction => {
            let bids = board.legal_bids();
            Action::Bid(bids[rng.random_range(0..bids.len())])
        }
        Phase::Doubling => Action::Double(rng.random()),
        Phase::Opening => Action::Open(rng.random()),
        _ => {
            let moves = view.moves();
            // The index past the last play is the pass.
            let choices = moves.len() + usize::from(board.to_beat().is_some());
            moves.get(rng.random_range(0..choices)).into()
        }
    }
}
