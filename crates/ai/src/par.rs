//! What an ordinary hand is in each game, so that the rule bots' bids mean the same in all.
//!
//! The auction's scales match the spread of the hands that are dealt, moved a little towards the hand
//! that wins half its games as landlord. The doubling's match the chance of winning in self-play.
//! A change to a [`Style`](crate::style::Style) moves them: see `bids` in the `rule_bots` benchmark.

use dizhu_rules::variant::{Dealing, Setup, Variant};

/// Turns a measure of a hand into the one that means as much in the classic game.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    zero: f32,
    unit: f32,
}

impl Scale {
    pub(crate) fn to_classic(self, measure: f32) -> f32 {
        (measure - self.zero) / self.unit
    }
}

/// The scale of each measure that the bots go by.
#[derive(Clone, Copy)]
pub(crate) struct Par {
    /// The high-card points at the auction, which is before the last wild rank is shown.
    pub high_cards: Scale,
    /// The strength at the auction.
    pub auction: Scale,
    /// A farmer's strength at the doubling.
    pub farmer: Scale,
    /// The landlord's.
    pub landlord: Scale,
}

impl Par {
    pub(crate) fn of(setup: &Setup) -> Self {
        use Dealing::{Clumped, Fair};
        use Variant::{DoubleWild, FourPlayer, TwoPlayer, Wild};

        let scales = match (setup.variant(), setup.dealing()) {
            (Wild, Fair) => [(0.0, 1.0), (0.5, 1.07), (0.6, 0.82), (4.8, 0.66)],
            (Wild, Clumped) => [(3.8, 1.6), (7.1, 1.63), (5.4, 2.28), (11.8, 1.07)],
            (DoubleWild, Fair) => [(2.0, 1.2), (3.0, 1.24), (3.4, 0.94), (7.4, 0.65)],
            (DoubleWild, Clumped) => [(5.9, 1.75), (8.5, 1.62), (7.5, 1.8), (13.7, 0.75)],
            (TwoPlayer, Fair) => [(-1.6, 1.06), (0.9, 1.19), (5.2, 1.04), (-3.3, 1.85)],
            (TwoPlayer, Clumped) => [(1.3, 1.6), (6.0, 1.7), (12.1, 2.0), (1.2, 2.64)],
            (FourPlayer, Fair) => [(3.8, 1.84), (5.6, 1.59), (4.7, 1.86), (9.5, 2.6)],
            (FourPlayer, Clumped) => [(31.3, 1.92), (18.0, 1.53), (11.0, 2.0), (28.2, 1.1)],
            (_, Clumped) => [(3.9, 1.6), (7.1, 1.61), (3.7, 2.2), (9.6, 1.58)],
            _ => [(0.0, 1.0); 4],
        };
        let [high_cards, auction, farmer, landlord] =
            scales.map(|(zero, unit)| Scale { zero, unit });
        Self { high_cards, auction, farmer, landlord }
    }
}
