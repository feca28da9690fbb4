//! How the rule bots bid, rob and double.

use dizhu_rules::{Auction, Bid, Hand, Rank, Side, View};

use crate::split::{Appraiser, Worth};

/// The least strength at which to bid 1, 2 and 3. A landlord of strength 0 wins about half the time.
const BIDS: [f32; 3] = [-1.0, -0.1, 0.8];
/// What each seat that has passed takes off those, since the high cards are less likely to be there.
const PER_PASS: f32 = 0.6;
/// The least high-card points at which `easy` bids 1, 2 and 3.
const HIGH_CARD_BIDS: [f32; 3] = [5.0, 7.0, 9.0];
/// What a high-card point adds to a hand's value: a landlord needs control more than a farmer does.
const PER_HIGH_CARD: f32 = 0.3;
/// What each rob so far adds to the strength that another needs.
const PER_ROB: f32 = 2.0;
/// The least strength at which a farmer doubles, and the landlord redoubles.
const DOUBLE: f32 = 3.5;
const REDOUBLE: f32 = 4.5;
/// The least chance of going out from the first lead at which to show the hand.
const OPEN: f32 = 0.7;

pub(crate) fn by_value(view: &View) -> Bid {
    let history = view.board().history();
    let unopposed = view.board().stakes().bid == Bid::PASS;
    let passes = if unopposed { history.len() } else { 0 };
    bid(view, strength(view) + PER_PASS * passes as f32, BIDS)
}

pub(crate) fn by_high_cards(view: &View) -> Bid {
    bid(view, high_cards(view.hand()), HIGH_CARD_BIDS)
}

pub(crate) fn doubles(view: &View) -> bool {
    let is_landlord = view.role().is_some_and(|role| role.side() == Side::Landlord);
    strength(view) >= if is_landlord { REDOUBLE } else { DOUBLE }
}

pub(crate) fn opens(view: &View) -> bool {
    let worth = Worth::at_the_deal(view.hand());
    Appraiser::new(view.board().rules(), &worth).of(view.hand()).run_out >= OPEN
}

/// The highest legal bid that the strength reaches. A first rob asks as much as a bid of 3.
fn bid(view: &View, strength: f32, needed: [f32; 3]) -> Bid {
    let board = view.board();
    let robbing = board.rules().auction == Auction::Rob && board.stakes().bid != Bid::PASS;
    let reaches = |bid: &Bid| match usize::from(bid.value()) {
        0 => true,
        _ if robbing => strength >= needed[2] + PER_ROB * f32::from(board.stakes().robs),
        points => strength >= needed[points - 1],
    };
    board.legal_bids().iter().copied().rfind(reaches).unwrap_or(Bid::PASS)
}

fn strength(view: &View) -> f32 {
    let (hand, worth) = (view.hand(), Worth::at_the_deal(view.hand()));
    Appraiser::new(view.board().rules(), &worth).of(hand).leads + PER_HIGH_CARD * high_cards(hand)
}

/// The count that beginners are taught: 4 and 3 for the jokers, 2 for a two and 6 for a bomb.
fn high_cards(hand: Hand) -> f32 {
    let cards = [(Rank::BIG_JOKER, 4), (Rank::SMALL_JOKER, 3), (Rank::TWO, 2)];
    let points: usize = cards.into_iter().map(|(rank, points)| points * hand.count(rank)).sum();
    (points + 6 * (hand - Hand::of(Rank::TWO, 4)).at_least(4).len()) as f32
}
