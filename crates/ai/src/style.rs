//! The numbers in which the rule bots' play differs from one game to another.
//!
//! They were tuned together by self-play (SPSA). Judge any change by `cargo bench --bench rule_bots`.

use dizhu_rules::variant::{Dealing, Variant};

/// How `normal` values bombs and wild cards and how hard it fights, in leads.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// The lowest bomb of four.
    pub bomb: f32,
    /// What a bomb gains by being the highest that is left, which matters where bombs are common.
    pub top_bomb: f32,
    /// Bombing an opponent, for each lead that the hand has to spare afterwards.
    pub spare_lead: f32,
    /// Answering an opponent, divided by the cards that the opponent has to go. Where a few bombs can
    /// be a whole hand, an opponent is dangerous much sooner.
    pub pressure: f32,
    /// What a farmer gains by answering the landlord, beyond what it does in the classic game.
    pub farmer_zeal: f32,
    /// What the seat before the landlord gains by leaving a solo or a pair that is dear to beat.
    pub guard: f32,
}

const CLASSIC: Style = Style {
    bomb: 2.12,
    top_bomb: 0.0,
    spare_lead: 0.0,
    pressure: 4.44,
    farmer_zeal: 0.0,
    guard: 0.53,
};

const WILD_CARDS: Style = Style {
    bomb: 1.6,
    top_bomb: 1.2,
    spare_lead: 0.35,
    pressure: 16.0,
    farmer_zeal: 0.5,
    guard: 1.1,
};

const TWO_PLAYERS: Style = Style {
    bomb: 2.2,
    top_bomb: 1.2,
    spare_lead: 0.45,
    pressure: 11.0,
    farmer_zeal: -0.3,
    guard: 0.3,
};

const TWO_DECKS: Style = Style {
    bomb: 1.9,
    top_bomb: 1.2,
    spare_lead: 0.15,
    pressure: 22.0,
    farmer_zeal: 1.2,
    guard: 1.9,
};

const CLUMPED: Style = Style {
    bomb: 1.3,
    top_bomb: 2.3,
    spare_lead: 0.3,
    pressure: 25.0,
    farmer_zeal: 1.1,
    guard: 1.7,
};

impl Style {
    pub(crate) fn of(variant: Variant, dealing: Dealing) -> Self {
        match (variant, dealing) {
            (Variant::TwoPlayer, Dealing::Clumped) => {
                Self { farmer_zeal: -0.3, guard: 0.3, ..CLUMPED }
            }
            (Variant::FourPlayer, Dealing::Clumped) => {
                Self { bomb: 0.5, farmer_zeal: 2.3, ..CLUMPED }
            }
            (_, Dealing::Clumped) => CLUMPED,
            (Variant::Wild | Variant::DoubleWild, _) => WILD_CARDS,
            (Variant::TwoPlayer, _) => TWO_PLAYERS,
            (Variant::FourPlayer, _) => TWO_DECKS,
            _ => CLASSIC,
        }
    }
}
