//! The `easy` bot: a beginner who only wants to be rid of the hand in the fewest plays.

use dizhu_rules::{Action, Phase, Play, Rank, View};

use crate::bidding;
use crate::split::Fewest;

pub(crate) fn decide(view: &View) -> Action {
    match view.board().phase() {
        Phase::Auction => Action::Bid(bidding::by_high_cards(view)),
        Phase::Doubling => Action::Double(false),
        Phase::Opening => Action::Open(false),
        _ => choose(view).into(),
    }
}

fn choose(view: &View) -> Option<Play> {
    let (board, hand) = (view.board(), view.hand());
    let mut fewest = Fewest::new(board.rules());
    let Some(owner) = board.trick_owner() else {
        return fewest.split(hand).into_iter().min_by_key(cheapness);
    };
    let from_partner = ![Some(owner), Some(view.seat())].contains(&board.landlord());
    let mut answers = view.moves().to_vec();
    let is_modest = |play: &Play| play.rank() < Rank::ACE && !play.kind().is_bomb();
    answers.retain(|play| !from_partner || play.cards() == hand || is_modest(play));
    answers.sort_by_key(cheapness);
    // An answer that shortens the split is best, but it passes only rather than lengthen it.
    let plays = fewest.count(hand);
    let mut leaving =
        |plays| answers.iter().copied().find(|play| fewest.fits(hand - play.cards(), plays));
    leaving(plays - 1).or_else(|| if from_partner { None } else { leaving(plays) })
}

fn cheapness(play: &Play) -> impl Ord + use<> {
    (play.kind().is_bomb(), play.rank(), play.kickers())
}
