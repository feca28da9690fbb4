use std::fmt;

use super::Kind;
use crate::{Hand, Language, Localize, Rank, RankSet};

/// Cards together with how they are read: a kind, and the length and lowest rank of the body.
///
/// Some cards read in several ways, and the reading binds the next player. A `Play` comes only from
/// [`Rules`](crate::Rules). `Display` writes its cards in ascending order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Play {
    pub(super) cards: Hand,
    pub(super) kind: Kind,
    pub(super) length: u8,
    pub(super) rank: Rank,
}

impl Play {
    pub(super) const ROCKET: Self =
        Self { cards: Hand::JOKERS, kind: Kind::Rocket, length: 1, rank: Rank::SMALL_JOKER };

    /// All the cards, kickers included.
    #[inline]
    pub const fn cards(self) -> Hand {
        self.cards
    }

    /// The kind.
    #[inline]
    pub const fn kind(self) -> Kind {
        self.kind
    }

    /// How many ranks the body has. The rocket counts as one.
    #[inline]
    pub const fn length(self) -> usize {
        self.length as usize
    }

    /// The lowest rank of the body.
    #[inline]
    pub const fn rank(self) -> Rank {
        self.rank
    }

    /// The highest rank of the body.
    #[inline]
    pub const fn top_rank(self) -> Rank {
        match self.kind {
            Kind::Rocket => Rank::BIG_JOKER,
            _ => Rank(self.rank.0 + self.length - 1),
        }
    }

    /// The cards that rank the play.
    #[inline]
    pub fn body(self) -> Hand {
        match self.kind.kicker_size() {
            0 => self.cards,
            _ => Hand::of_each(RankSet::run(self.rank, self.length()), self.kind.copies()),
        }
    }

    /// The cards attached to the body.
    #[inline]
    pub fn kickers(self) -> Hand {
        self.cards - self.body()
    }

    /// Whether this may be played over `other`.
    #[inline]
    pub fn beats(self, other: Self) -> bool {
        if self.kind == other.kind {
            self.length == other.length && self.rank > other.rank
        } else {
            self.kind.is_bomb() && other.kind != Kind::Rocket
        }
    }
}

/// The body and then the kickers, each from high to low: `888777666 997`.
impl Localize for Play {
    fn localize(&self, language: Language) -> String {
        let spell = |cards: Hand| -> String {
            cards.iter().rev().map(|rank| rank.localize(language)).collect()
        };
        match self.kickers() {
            Hand::EMPTY => spell(self.cards),
            kickers => format!("{} {}", spell(self.body()), spell(kickers)),
        }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards.fmt(f)
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Play({} {}:{}:{})", self.cards, self.kind, self.length, self.rank)
    }
}
