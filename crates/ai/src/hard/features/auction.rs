//! The inputs of the bidder: one seat's view of the auction or the doubling, and one action.

use dizhu_net::Sparse;
use dizhu_rules::{Action, Auction, Phase, Seat, View};

use super::layout::{CARDS, Field, ROLES, layout};
use super::outline::{CONTROL, OUTLINE, Outliner, Threat};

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
});

/// Encodes a view in the auction or the doubling.
#[derive(Clone, Copy)]
pub(crate) struct AuctionFeatures<'a>(pub View<'a>);

impl AuctionFeatures<'_> {
    /// How many inputs there are.
    pub(crate) const INPUTS: usize = INPUTS;
    /// Bidding points, saying yes or no to being landlord, and doubling.
    pub(crate) const HEADS: usize = 3;

    /// Which of the network's heads serves this question.
    pub(crate) fn head(&self) -> usize {
        (self.question() / 2).min(2)
    }

    /// The inputs that all answers share.
    pub(crate) fn position(&self, inputs: &mut Sparse, outliner: &mut Outliner) {
        let (view, board) = (self.0, self.0.board());
        QUESTION.set(inputs, self.question());
        HAND.set_cards(inputs, view.hand());
        let outline = outliner.outline(view.hand());
        outline.set(HAND_OUTLINE, inputs);
        outline.set_control(HAND_CONTROL, inputs, Threat::new(view.unseen(), usize::MAX));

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
                FORCED.set(inputs, Seat::FIRST.role(view.seat()) as usize);
            }
            if board.rules().doubling {
                DOUBLING_FOLLOWS.set(inputs, 0);
            }
            return;
        };
        if view.seat() != landlord {
            KITTY.set_counts(inputs, board.kitty());
        }
        for seat in Seat::all() {
            let role = seat.role(landlord) as usize;
            if let Some((_, bid)) = latest_first.clone().find(|(bidder, _)| *bidder == seat) {
                LAST_BID.part(BIDS, yes_or_no * ROLES + role).set(inputs, bid);
            }
            if board.stakes().doubled[seat] {
                DOUBLED.set(inputs, role);
            }
        }
    }

    /// The inputs of one bid, or of doubling or not.
    pub(crate) fn of_action(&self, inputs: &mut Sparse, action: Action) {
        let answer = match action {
            Action::Bid(bid) => bid.value().into(),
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
            _ => 4 + self.0.role().map_or(0, |role| role as usize),
        }
    }
}
