//! The `random` bot.

use dizhu_rules::{Action, Phase, View};
use rand::Rng;

/// Picks uniformly among the legal actions, without listing the plays.
#[inline(always)]
pub(crate) fn decide(view: &View, rng: &mut impl Rng) -> Action {
    let board = view.board();
    match board.phase() {
        Phase::Auction => {
            let bids = board.legal_bids();
            Action::Bid(bids[below(bids.len(), rng)])
        }
        Phase::Doubling => Action::Double(rng.random()),
        Phase::Opening => Action::Open(rng.random()),
        _ => {
            // The index past the last play is the pass.
            let passes = usize::from(board.to_beat().is_some());
            view.moves().choose(|plays| below((plays + passes).max(1), rng)).into()
        }
    }
}

/// Drawn as a `u32`, which no count of moves outgrows and which spares `rand` a branch.
#[inline(always)]
fn below(bound: usize, rng: &mut impl Rng) -> usize {
    rng.random_range(0..bound as u32) as usize
}
