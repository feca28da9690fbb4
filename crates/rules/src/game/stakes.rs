//! What a game is worth.

use std::num::NonZeroU32;

use super::{Bid, BySeat, Seat, Side};

/// A game won with the other side shut out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spring {
    /// 春天: the landlord won and no farmer played a card.
    Landlord,
    /// 反春, the anti-spring: the farmers won and the landlord played only once.
    Farmers,
}

/// The bid and everything that has doubled it. What the rules do not count is not counted here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stakes {
    /// The highest bid so far: 1 after a call, or when there is no auction.
    pub bid: Bid,
    /// How many times the landlord was robbed.
    pub robs: u8,
    /// Which farmers doubled.
    pub doubled: BySeat<bool>,
    /// Whether the landlord redoubled, which counts only against those who doubled.
    pub redoubled: bool,
    /// Whether the landlord showed the hand.
    pub open_hand: bool,
    /// How many bombs and rockets were played.
    pub bombs: u8,
    /// The spring, if the game ended in one.
    pub spring: Option<Spring>,
    /// The most that a multiplier can reach.
    pub cap: Option<NonZeroU32>,
}

impl Stakes {
    /// The multiplier that applies to everybody: all but the farmers' doubles and the redouble.
    pub fn multiplier(&self) -> u32 {
        self.multiplier_with(0)
    }

    /// The multiplier between the landlord and this farmer.
    pub fn multiplier_for(&self, farmer: Seat) -> u32 {
        self.multiplier_with(u32::from(self.doubled[farmer]) * (1 + u32::from(self.redoubled)))
    }

    /// What this farmer wins from the landlord or loses: the bid times the multiplier.
    pub fn stake_for(&self, farmer: Seat) -> i64 {
        i64::from(self.bid.value()) * i64::from(self.multiplier_for(farmer))
    }

    fn multiplier_with(&self, extra_doublings: u32) -> u32 {
        let shared = [self.robs, self.bombs, self.open_hand.into(), self.spring.is_some().into()];
        let doublings = shared.into_iter().map(u32::from).sum::<u32>() + extra_doublings;
        let uncapped = 1u32.checked_shl(doublings).unwrap_or(u32::MAX);
        uncapped.min(self.cap.map_or(u32::MAX, NonZeroU32::get))
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settlement {
    /// The side that went out first, or `None` if all passed in the auction.
    pub winner: Option<Side>,
    /// What made up the stake.
    pub stakes: Stakes,
    /// What each seat won or lost. The sum is zero.
    pub scores: BySeat<i64>,
}

impl Settlement {
    #[inline]
    pub(super) fn new(result: Option<(Seat, Side)>, stakes: Stakes) -> Self {
        let mut scores = BySeat::default();
        if let Some((landlord, winner)) = result {
            let sign = if winner == Side::Landlord { 1 } else { -1 };
            for farmer in [landlord.next(), landlord.previous()] {
                let payment = sign * stakes.stake_for(farmer);
                scores[landlord] += payment;
                scores[farmer] -= payment;
            }
        }
        Self { winner: result.map(|(_, winner)| winner), stakes, scores }
    }
}
