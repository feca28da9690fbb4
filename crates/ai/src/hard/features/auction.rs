//! The inputs of the bidder: one seat's view of the auction or the doubling, and one action.

use dizhu_net::Sparse;
use dizhu_rules::variant::{Action, Factor, Seat, View};
use dizhu_rules::{Auction, Phase};

use super::Deck;
use super::layout::{
    ACROSS, ALL_ROLES, CARDS, CardFields, Field, GAME, MORE_CARDS, ROLES, layout, role, role_at,
    set_game, set_headroom,
};
use super::outline::{CONTROL, MORE_OUTLINE, OUTLINE, Outliner, Threat};
use crate::hard::value::headroom;

/// The four auctions, the doubling for each role.
const QUESTIONS: usize = 4 + ROLES;
const BIDS: usize = 4;
/// The most recent bids, which between them hold all that matters.
const RECENT: usize = 4;

layout!(INPUTS {
    QUESTION: QUESTIONS,
    HAND: CARDS,
    HAND_OUTLINE: OUTLINE,
    HAND_CONTROL: CONTROL,
    KITTY: CARDS,
    BIDS_MADE: 6,
    // In the auction, by how long ago they were said.
    RECENT_BIDS: 2 * RECENT * BIDS,
    // In the doubling, each role's last bid and whether it has doubled.
    LAST_BID: 2 * ROLES * BIDS,
    DOUBLED: ROLES,
    // If all pass, seat 0 must be landlord: who that is, counted from me.
    FORCED: ROLES,
    DOUBLING_FOLLOWS: 1,
    ANSWER: QUESTIONS * BIDS,
    // The second generation's inputs start here.
    THE_GAME: GAME,
    MORE_HAND: MORE_CARDS,
    MORE_HAND_OUTLINE: MORE_OUTLINE,
    MORE_KITTY: MORE_CARDS,
    I_AM_ACROSS: 1,
    ACROSS_LAST_BID: 2 * BIDS,
    ACROSS_DOUBLED: 1,
    KITTY_COMES_LATER: 1,
    BOMB_LIMITS: 1,
    SECRET_DOUBLING: 1,
    // In a secret doubling, the answer for each role.
    FACTOR: ALL_ROLES * Factor::ALL.len(),
});

/// Encodes a view in the auction or the doubling.
#[derive(Clone, Copy)]
pub(crate) struct AuctionFeatures<'a>(pub View<'a>);

impl AuctionFeatures<'_> {
    /// How many inputs each generation has.
    pub(crate) const INPUTS: [usize; 2] = [ANSWER.end(), INPUTS];
    /// How many heads: for bidding points, saying yes or no to being landlord, and doubling.
    pub(crate) const HEADS: [usize; 2] = [3, 3];

    /// Which of the network's heads serves this question.
    pub(crate) fn head(&self) -> usize {
        (self.question() / 2).min(2)
    }

    /// The inputs that all answers share.
    pub(crate) fn position(&self, inputs: &mut Sparse, outliner: &mut Outliner) {
        let (view, board) = (self.0, self.0.board());
        QUESTION.set(inputs, self.question());
        set_game(THE_GAME, inputs, board);
        set_headroom(THE_GAME, inputs, headroom(board));
        let house = board.setup().house();
        KITTY_COMES_LATER.flag(inputs, house.kitty_after_doubling);
        BOMB_LIMITS.flag(inputs, house.bomb_limits);
        SECRET_DOUBLING.flag(inputs, house.secret_doubling);
        let deck = Deck::new(board.plays());
        CardFields(HAND, MORE_HAND).set_cards(inputs, deck, view.hand());
        let outline = outliner.outline(deck, view.hand(), board.may_keep(view.seat()));
        outline.set(HAND_OUTLINE, inputs);
        outline.set_more(MORE_HAND_OUTLINE, inputs);
        let threat = Threat::new(deck.naturals(view.unseen()), usize::MAX);
        outline.set_control(HAND_CONTROL, inputs, threat);

        let yes_or_no = usize::from(matches!(board.rules().auction, Auction::Rob | Auction::Call));
        let latest_first = board.history().iter().rev().filter_map(|event| match event.action {
            Action::Bid(bid) => Some((event.seat, usize::from(bid.value()))),
            _ => None,
        });
        let Some(landlord) = board.landlord() else {
            BIDS_MADE.set(inputs, board.history().len());
            for (age, (_, bid)) in latest_first.take(RECENT).enumerate() {
                RECENT_BIDS.part(BIDS, yes_or_no * RECENT + age).set(inputs, bid);
            }
            if board.rules().forced_landlord {
                let turns = board.turns_between(view.seat(), Seat::FIRST);
                FORCED.set(inputs, role_at(turns, board.seats().len()));
            }
            return DOUBLING_FOLLOWS.flag(inputs, board.setup().has_doubling());
        };
        if view.seat() != landlord {
            CardFields(KITTY, MORE_KITTY).set_counts(inputs, deck, board.kitty());
        }
        I_AM_ACROSS.flag(inputs, role(board, view.seat()) == ACROSS);
        for seat in board.seats() {
            let (last_bid, doubled) = match role(board, seat) {
                ACROSS => (ACROSS_LAST_BID.part(BIDS, yes_or_no), ACROSS_DOUBLED),
                role => (LAST_BID.part(BIDS, yes_or_no * ROLES + role), DOUBLED.part(1, role)),
            };
            if let Some((_, bid)) = latest_first.clone().find(|(bidder, _)| *bidder == seat) {
                last_bid.set(inputs, bid);
            }
            doubled.flag(inputs, board.stakes().doubled[seat]);
        }
    }

    /// The inputs of one bid, or of doubling or not.
    pub(crate) fn of_action(&self, inputs: &mut Sparse, action: Action) {
        let answer = match action {
            Action::Bid(bid) => bid.value().into(),
            Action::Factor(factor) => {
                let role = role(self.0.board(), self.0.seat());
                FACTOR.part(Factor::ALL.len(), role).set(inputs, factor.value().ilog2() as usize);
                usize::from(factor != Factor::One)
            }
            other => usize::from(other == Action::Double(true)),
        };
        ANSWER.part(BIDS, self.question()).set(inputs, answer);
    }

    fn question(&self) -> usize {
        match (self.0.board().phase(), self.0.board().rules().auction) {
            (Phase::Auction, Auction::Open) => 1,
            (Phase::Auction, Auction::Rob) => 2,
            (Phase::Auction, Auction::Call) => 3,
            (Phase::Auction, _) => 0,
            _ => 4 + role(self.0.board(), self.0.seat()).min(ROLES - 1),
        }
    }
}
