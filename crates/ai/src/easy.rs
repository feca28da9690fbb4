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
    let split = fewest.split(hand);
    let Some(owner) = board.trick_owner() else { return split.into_iter().min_by_key(cheapness) };
    let from_partner = ![Some(owner), Some(view.seat())].contains(&board.landlord());
    let mut answers = view.moves().to_vec();
    answers.retain(|play| !from_partner || play.cards() == hand || play.rank() < Rank::ACE);
    answers.retain(|play| !from_partner || play.cards() == hand || !play.kind().is_bomb());
    answers.sort_by_key(cheapness);
    answers.into_iter().find(|play| fewest.within(hand - play.cards(), split.len() - 1).is_some())
}

fn cheapness(play: &Play) -> impl Ord + use<> {
    (play.kind().is_bomb(), play.rank(), play.kickers())
}
