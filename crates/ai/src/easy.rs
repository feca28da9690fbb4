//! The `easy` bot: a beginner who only wants to be rid of the hand in the fewest plays.

use dizhu_rules::variant::{Action, Play, View};
use dizhu_rules::{Kind, Phase, Rank};

use crate::bidding;
use crate::split::{Fewest, for_each_candidate};

pub(crate) fn decide(view: &View) -> Action {
    let board = view.board();
    match board.phase() {
        Phase::Auction => Action::Bid(bidding::by_high_cards(view)),
        Phase::Play if board.to_beat().is_none() => lead(view).into(),
        Phase::Play => answer(view).into(),
        _ => board.refusal().unwrap_or(Action::Pass),
    }
}

fn lead(view: &View) -> Option<Play> {
    let mut plays = Fewest::new(&view.plays()).split(view.hand());
    plays.sort_by_key(cheapness);
    if let Some(last) = plays.iter().find(|play| goes_out(view, play)) {
        return Some(*last);
    }
    // With a handicap, the cheapest plays need never be made.
    let mut may_keep = view.board().may_keep(view.seat());
    plays.into_iter().find(|play| {
        let left = may_keep.checked_sub(play.cards().len());
        may_keep = left.unwrap_or(0);
        left.is_none()
    })
}

fn answer(view: &View) -> Option<Play> {
    let (board, hand, rules) = (view.board(), view.hand(), view.plays());
    let mut answers = Vec::new();
    for_each_candidate(&rules, hand, board.to_beat(), |play| answers.push(play));
    answers.sort_by_key(cheapness);
    if let Some(last) = answers.iter().find(|play| goes_out(view, play)) {
        return Some(*last);
    }
    let from_partner = board.trick_owner().is_some_and(|owner| board.side(owner) == view.side());
    answers.retain(|play| !from_partner || is_modest(play));
    if answers.is_empty() {
        return None;
    }
    // An answer that shortens the split is best, but it passes only rather than lengthen it.
    let mut fewest = Fewest::new(&rules);
    let plays = fewest.count(hand);
    let mut leaving = |plays, may_be_wild: bool| {
        let affordable = answers.iter().filter(|play| may_be_wild || play.wild_cards().is_empty());
        affordable.copied().find(|play| fewest.fits(hand - play.cards(), plays))
    };
    leaving(plays - 1, true).or_else(|| if from_partner { None } else { leaving(plays, false) })
}

fn goes_out(view: &View, play: &Play) -> bool {
    play.cards().len() >= view.board().cards_to_go(view.seat())
}

fn is_modest(play: &Play) -> bool {
    play.rank() < Rank::ACE && !play.kind().is_bomb() && play.wild_cards().is_empty()
}

fn cheapness(play: &Play) -> impl Ord + use<> {
    let bomb_size = play.kind().is_bomb().then(|| play.cards().len());
    let is_rocket = play.kind() == Kind::Rocket;
    (is_rocket, bomb_size, play.wild_cards().len(), play.rank(), play.kickers())
}
