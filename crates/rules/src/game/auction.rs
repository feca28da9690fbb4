//! The auctions, as one small state machine.

use super::{Bid, SEATS, Seat};
use crate::Auction;

/// What has been said so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bidding {
    /// The highest bid, which is 1 once somebody has called.
    pub highest: Bid,
    /// Who would be landlord if it ended now.
    pub leader: Option<Seat>,
    pub robs: u8,
    /// The first to bid or call.
    caller: Option<Seat>,
    spoken: u8,
    passes_in_a_row: u8,
}

impl Bidding {
    /// The bids that may be made next, lowest first.
    #[inline]
    pub(super) fn choices(self, auction: Auction) -> &'static [Bid] {
        match (auction, self.highest) {
            (Auction::Rob | Auction::Call | Auction::None, _) => &[Bid::PASS, Bid::ONE],
            (_, Bid::PASS) => &[Bid::PASS, Bid::ONE, Bid::TWO, Bid::THREE],
            (_, Bid::ONE) => &[Bid::PASS, Bid::TWO, Bid::THREE],
            _ => &[Bid::PASS, Bid::THREE],
        }
    }

    /// Takes a legal bid, and returns who speaks next unless the auction is over.
    pub(super) fn hear(&mut self, auction: Auction, seat: Seat, bid: Bid) -> Option<Seat> {
        self.spoken += 1;
        if bid == Bid::PASS {
            self.passes_in_a_row += 1;
        } else {
            self.robs += u8::from(auction == Auction::Rob && self.leader.is_some());
            self.caller = self.caller.or(Some(seat));
            (self.highest, self.leader, self.passes_in_a_row) = (bid, Some(seat), 0);
        }
        let spoken = usize::from(self.spoken);
        let goes_on = match auction {
            _ if bid == Bid::THREE => false,
            Auction::Open if self.leader.is_some() => usize::from(self.passes_in_a_row) < SEATS - 1,
            Auction::Call if self.leader.is_some() => false,
            Auction::Rob if spoken == SEATS && self.robs > 0 => return self.caller,
            _ => spoken < SEATS,
        };
        goes_on.then_some(seat.next())
    }
}
