//! The numbers in which the rule bots' play differs from one game to another.
//!
//! They were measured in self-play. Judge any change by `cargo bench --bench rule_bots`.

use dizhu_rules::variant::{Dealing, Variant};

/// How `normal` values bombs and wild cards, in leads, and what a strong hand is.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// The lowest bomb of four. It is worth less where bombs are common.
    pub bomb: f32,
    /// What a bomb gains by being the highest that is left.
    pub top_bomb: f32,
    /// How much cheaper it is to bomb an opponent for each lead that the hand has to spare.
    pub spare_lead: f32,
    /// A wild card that has no use yet.
    pub wild: f32,
    /// The strengths at the auction, which is before the last wild rank is shown.
    pub auction: Scale,
    /// A farmer's strengths at the doubling.
    pub farmer: Scale,
    /// The landlord's.
    pub landlord: Scale,
    /// The high-card points that `easy` bids by.
    pub high_cards: Scale,
}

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

const fn scale(zero: f32, unit: f32) -> Scale {
    Scale { zero, unit }
}

const CLASSIC: Style = Style {
    bomb: 2.12,
    top_bomb: 0.0,
    spare_lead: 0.0,
    wild: 0.9,
    auction: scale(0.0, 1.0),
    farmer: scale(0.0, 1.0),
    landlord: scale(0.0, 1.0),
    high_cards: scale(0.0, 1.0),
};

const MANY_BOMBS: Style = Style { bomb: 1.5, top_bomb: 0.6, spare_lead: 0.3, ..CLASSIC };

impl Style {
    pub(crate) fn of(variant: Variant, dealing: Dealing) -> Self {
        match (variant, dealing) {
            (Variant::Classic | Variant::TwoPlayer, Dealing::Fair) => CLASSIC,
            _ => MANY_BOMBS,
        }
    }
}
