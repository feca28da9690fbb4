use std::fmt;
use std::iter;
use std::ops::{Add, AddAssign, BitAnd, Sub, SubAssign};

use super::{ONES, Rank, RankSet};
use crate::variant::Pile;
use crate::{Language, Localize};

/// The top bit of each rank's four. A count never reaches it, so it can catch a borrow.
const GUARDS: u64 = ONES << 3;

/// Cards without their suits: how many there are of each rank, never more than the deck has.
///
/// `a - b` leaves out those of `b` that `a` holds, `a + b` stops at what the deck has, and `a & b`
/// is what they have in common. `Display` writes the ranks in ascending order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hand(pub(crate) u64);

impl Hand {
    /// No cards.
    pub const EMPTY: Self = Self(0);
    /// The whole deck.
    pub const DECK: Self = Self(0x0114_4444_4444_4444);
    /// The two jokers.
    pub const JOKERS: Self = Self(RankSet::JOKERS.0);

    /// `copies` cards of one rank, or as many as the deck has.
    #[inline]
    pub fn of(rank: Rank, copies: usize) -> Self {
        Self::of_each(RankSet::of(rank), copies)
    }

    /// `copies` cards of each of the ranks, or as many as the deck has.
    #[inline]
    pub fn of_each(ranks: RankSet, copies: usize) -> Self {
        Self(ranks.0 * copies.min(4) as u64) & Self::DECK
    }

    /// How many cards there are.
    #[inline]
    pub const fn len(self) -> usize {
        let bytes = (self.0 & 0x0f0f_0f0f_0f0f_0f0f) + (self.0 >> 4 & 0x0f0f_0f0f_0f0f_0f0f);
        (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }

    /// Whether there are no cards.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many cards there are of `rank`.
    #[inline]
    pub const fn count(self, rank: Rank) -> usize {
        (self.0 >> rank.shift() & 0xf) as usize
    }

    /// Whether every card of `other` is here.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        ((self.0 | GUARDS) - other.0) & GUARDS == GUARDS
    }

    /// Both lots of cards together, unless that is more of some rank than the deck has.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        (Self::DECK - self).contains(other).then_some(Self(self.0 + other.0))
    }

    /// The ranks of which there are at least `copies` cards.
    #[inline]
    pub fn at_least(self, copies: usize) -> RankSet {
        RankSet(((self.0 | GUARDS) - ONES * copies.min(8) as u64) >> 3 & ONES)
    }

    /// The ranks of which there are exactly `copies` cards.
    #[inline]
    pub fn exactly(self, copies: usize) -> RankSet {
        self.at_least(copies) - self.at_least(copies.saturating_add(1))
    }

    /// The ranks of which there is any card.
    #[inline]
    pub fn ranks(self) -> RankSet {
        self.at_least(1)
    }

    /// Only the cards of these ranks.
    #[inline]
    pub const fn only(self, ranks: RankSet) -> Self {
        Self(self.0 & (ranks.0 * 0xf))
    }

    /// The rank of each card, lowest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Rank> + Clone {
        self.ranks().into_iter().flat_map(move |rank| iter::repeat_n(rank, self.count(rank)))
    }
}

impl Sub for Hand {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let difference = (self.0 | GUARDS) - other.0;
        let unborrowed = difference & GUARDS;
        Self(difference & (unborrowed - (unborrowed >> 3)))
    }
}

impl Add for Hand {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(Self::DECK.0 - (Self(Self::DECK.0 - self.0) - other).0)
    }
}

impl BitAnd for Hand {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 - (self - other).0)
    }
}

impl SubAssign for Hand {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl AddAssign for Hand {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// The cards from high to low with a space between ranks, as a player holds them.
impl Localize for Hand {
    fn localize(&self, language: Language) -> String {
        Pile::from(*self).localize(language)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Rank::symbol).collect::<String>())
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hand({self})")
    }
}
