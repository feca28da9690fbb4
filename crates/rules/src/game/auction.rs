//! The auctions, as one small state machine.

use super::Bid;
use crate::Auction;

/// Two players rob in turn until one declines, or this many times.
pub(crate) const MOST_ROBS_OF_TWO: u8 = 4;

/// What has been said so far. Both referees use it, so its seats are plain numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bidding {
    /// The highest bid, which is 1 once somebody has called.
    pub highest: Bid,
    /// Who would be landlord if it ended now.
    pub leader: Option<u8>,
    pub robs: u8,
    /// The first to bid or call.
    caller: Option<u8>,
    spoken: u8,
    passes_in_a_row: u8,
}

impl Bidding {
    /// The bids that may be made next, lowest first.
    #[inline]
    pub(crate) fn choices(self, auction: Auction) -> &'static [Bid] {
        match (auction, self.highest) {
            (Auction::Rob | Auction::Call | Auction::None, _) => &[Bid::PASS, Bid::ONE],
            (_, Bid::PASS) => &[Bid::PASS, Bid::ONE, Bid::TWO, Bid::THREE],
            (_, Bid::ONE) => &[Bid::PASS, Bid::TWO, Bid::THREE],
            _ => &[Bid::PASS, Bid::THREE],
        }
    }

    /// Takes a legal bid, and returns who speaks next unless the auction is over.
    pub(crate) fn hear(
        &mut self,
        auction: Auction,
        seats: usize,
        seat: u8,
        bid: Bid,
    ) -> Option<u8> {
        self.spoken += 1;
        if bid == Bid::PASS {
            self.passes_in_a_row += 1;
        } else {
            self.robs += u8::from(auction == Auction::Rob && self.leader.is_some());
            self.caller = self.caller.or(Some(seat));
            self.highest = bid;
            self.leader = Some(seat);
            self.passes_in_a_row = 0;
        }
        let spoken = usize::from(self.spoken);
        let goes_on = match auction {
            _ if bid == Bid::THREE => false,
            Auction::Open if self.leader.is_some() => usize::from(self.passes_in_a_row) < seats - 1,
            Auction::Call if self.leader.is_some() => false,
            Auction::Rob if seats == 2 && self.leader.is_some() => {
                let other_has_declined = spoken == 2 && self.robs == 0;
                bid != Bid::PASS && !other_has_declined && self.robs < MOST_ROBS_OF_TWO
            }
            Auction::Rob if spoken == seats && self.robs > 0 => return self.caller,
            _ => spoken < seats,
        };
        goes_on.then_some(if usize::from(seat) + 1 < seats { seat + 1 } else { 0 })
    }
}
