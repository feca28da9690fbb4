//! What a play is with wild cards and with two decks.
//!
//! A wild card goes where it is needed: the natural cards fill the body first, and the wild ones
//! what is left of the body and of the kickers. So cards and a reading are all that a play needs.

mod classify;
mod errors;
mod generate;
mod moves;
mod play;

pub(crate) use classify::diagnose_naturals;
pub use errors::{PlayError, ReadingError};
pub use moves::Moves;
pub use play::{Grade, Play};

use super::{Pile, Variant, Wilds};
use crate::{Kind, RankSet, Rules};

/// What a bomb of four multiplies the stake by if it has a grade above soft.
const STRONG_BOMB_FACTOR: u32 = 4;

/// What is a play in one game: its variant, its rules and the wild ranks that have been shown.
///
/// It comes from [`Setup::plays`](super::Setup::plays) or [`Board::plays`](super::Board::plays).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayRules {
    pub(crate) rules: Rules,
    pub(crate) variant: Variant,
    pub(crate) wilds: Wilds,
}

impl PlayRules {
    /// The switches.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The variant.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The wild ranks.
    #[inline]
    pub fn wilds(&self) -> RankSet {
        self.wilds.ranks()
    }

    /// Whether the variant has plays of `kind`, and the rules do not ban them.
    #[inline]
    pub fn has_kind(&self, kind: Kind) -> bool {
        let needs_solo_kickers = kind.kicker_size() == 1 || kind == Kind::FourPairs;
        self.rules.has_kind(kind) && (self.variant.spec().has_solo_kickers || !needs_solo_kickers)
    }

    /// What a play multiplies the stake by.
    #[inline]
    pub fn factor(&self, play: Play) -> u32 {
        if !play.kind().is_bomb() || !self.rules.bombs_double {
            return 1;
        }
        let spec = self.variant.spec();
        match play.cards().len() {
            _ if play.kind() == Kind::Rocket => spec.rocket_factor,
            4 if play.grade() > Some(Grade::Soft) => STRONG_BOMB_FACTOR,
            size => spec.bomb_factors.get(size - 4).copied().unwrap_or(1),
        }
    }

    /// The bomb or the rocket that these cards are, even if the rules ban it.
    fn bomb(&self, cards: Pile) -> Option<Play> {
        if cards == self.variant.rocket() {
            return Some(Play::new(self, cards, Kind::Rocket, 1, crate::Rank::SMALL_JOKER));
        }
        if !(4..=self.variant.longest_bomb()).contains(&cards.len()) {
            return None;
        }
        let naturals = cards.ranks() - self.wilds();
        let wilds = cards.ranks() & self.wilds();
        let grade = match (naturals.len(), wilds.len()) {
            (1, 0) => Grade::Hard,
            (1, _) => Grade::Soft,
            (0, 1) => Grade::Wild,
            (0, _) => Grade::Mixed,
            _ => return None,
        };
        let rank = naturals.highest().or(wilds.highest()).filter(|rank| !rank.is_joker())?;
        let grade = (self.variant.wild_ranks() > 0).then_some(grade);
        Some(Play { grade, ..Play::new(self, cards, Kind::Bomb, 1, rank) })
    }
}
