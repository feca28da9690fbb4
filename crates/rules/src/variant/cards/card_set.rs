use std::fmt;
use std::iter;
use std::ops::{Add, Sub};

use super::Pile;
use crate::{Card, Hand};

/// Physical cards, each there once or twice. `Display` writes them in ascending order.
///
/// The twins of two decks cannot be told apart, so a card says nothing of where its twin is.
/// `a - b` leaves out those of `b` that `a` holds, and `a + b` stops at two of each card.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet {
    pub(crate) once: crate::CardSet,
    /// Those of `once` that have their twin here.
    pub(crate) twice: crate::CardSet,
}

impl CardSet {
    /// No cards.
    pub const EMPTY: Self = Self { once: crate::CardSet::EMPTY, twice: crate::CardSet::EMPTY };

    /// How many cards there are.
    pub const fn len(self) -> usize {
        self.once.len() + self.twice.len()
    }

    /// Whether there are no cards.
    pub const fn is_empty(self) -> bool {
        self.once.is_empty()
    }

    /// How many times `card` is here.
    pub const fn count(self, card: Card) -> usize {
        self.once.contains(card) as usize + self.twice.contains(card) as usize
    }

    /// The same cards without their suits.
    #[inline]
    pub const fn pile(self) -> Pile {
        Pile(self.once.hand().0 + self.twice.hand().0)
    }

    /// The cards, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        self.once.iter().flat_map(move |card| iter::repeat_n(card, self.count(card)))
    }

    /// Cards of this set with the ranks of `wanted`, as far as it has them.
    #[inline]
    pub fn select(self, wanted: Pile) -> Self {
        let wanted = wanted & self.pile();
        if self.twice.is_empty() {
            return self.once.select(Hand(wanted.0)).into();
        }
        self.select_with_twins(wanted)
    }

    #[inline(never)]
    fn select_with_twins(self, wanted: Pile) -> Self {
        // From a fixed start, the suits of a play would betray which others the hand has.
        let luck = (self.pile().0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize;
        let mut selected = Self::EMPTY;
        for rank in wanted.ranks() {
            let of_rank = self.once.select(Hand::of(rank, 4));
            let cards = Self { once: of_rank, twice: of_rank & self.twice };
            let taken = cards.iter().cycle().skip(luck % cards.len()).take(wanted.count(rank));
            selected = selected + taken.collect();
        }
        selected
    }
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> Self {
        crate::CardSet::from(card).into()
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set + card.into())
    }
}

impl Add for CardSet {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let twice = self.twice | other.twice | (self.once & other.once);
        Self { once: self.once | other.once, twice }
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let once = (self.once - other.once) | (self.twice - other.twice);
        Self { once, twice: self.twice - other.once }
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|card| write!(f, "{card}"))
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CardSet({self})")
    }
}
