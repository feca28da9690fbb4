//! The `random` bot.

use dizhu_rules::Phase;
use dizhu_rules::variant::{Action, Factor, View};
use rand::Rng;

/// Picks uniformly among the legal actions.
#[inline(always)]
pub(crate) fn decide(view: &View, rng: &mut impl Rng) -> Action {
    let board = view.board();
    match board.phase() {
        Phase::Auction => {
            let bids = board.legal_bids();
            Action::Bid(view.forced_bid().unwrap_or_else(|| bids[below(bids.len(), rng)]))
        }
        Phase::Doubling if board.setup().house().secret_doubling => {
            Action::Factor(Factor::ALL[below(Factor::ALL.len(), rng)])
        }
        Phase::Doubling => Action::Double(rng.random()),
        Phase::Opening => Action::Open(rng.random()),
        _ => view.moves().choose(|plays| move_index(plays, board.to_beat().is_some(), rng)).into(),
    }
}

/// The same draws on the classic types, since converting a view takes longer than a random move.
#[inline(always)]
pub(crate) fn decide_classic(view: &dizhu_rules::View, rng: &mut impl Rng) -> dizhu_rules::Action {
    use dizhu_rules::Action;

    let board = view.board();
    match board.phase() {
        Phase::Auction => {
            let bids = board.legal_bids();
            Action::Bid(bids[below(bids.len(), rng)])
        }
        Phase::Doubling => Action::Double(rng.random()),
        Phase::Opening => Action::Open(rng.random()),
        _ => view.moves().choose(|plays| move_index(plays, board.to_beat().is_some(), rng)).into(),
    }
}

/// The index past the last play is the pass.
#[inline(always)]
fn move_index(plays: usize, may_pass: bool, rng: &mut impl Rng) -> usize {
    below((plays + usize::from(may_pass)).max(1), rng)
}

/// Drawn as a `u32`, which no count of moves outgrows and which spares `rand` a branch.
#[inline(always)]
fn below(bound: usize, rng: &mut impl Rng) -> usize {
    rng.random_range(0..bound as u32) as usize
}
