use std::fmt;
use std::iter;
use std::ops::{Add, AddAssign, BitAnd, Sub, SubAssign};

use crate::{Hand, Language, Localize, Rank, RankSet};

const ONES: u64 = RankSet::ALL.0;
/// The bit of each rank that only a count of eight sets.
const EIGHTS: u64 = ONES << 3;

/// Cards without their suits: how many there are of each rank, never more than two decks have.
///
/// `a - b` leaves out those of `b` that `a` holds, `a + b` stops at what two decks have, and `a & b`
/// is what they have in common. `Display` writes the ranks in ascending order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pile(pub(crate) u64);

impl Pile {
    /// No cards.
    pub const EMPTY: Self = Self(0);
    pub(crate) const TWO_DECKS: Self = Self(2 * Hand::DECK.0);

    /// `copies` cards of one rank, or as many as two decks have.
    #[inline]
    pub fn of(rank: Rank, copies: usize) -> Self {
        Self::of_each(RankSet::of(rank), copies)
    }

    /// `copies` cards of each of the ranks, or as many as two decks have.
    #[inline]
    pub fn of_each(ranks: RankSet, copies: usize) -> Self {
        let suited = (ranks - RankSet::JOKERS).0 * copies.min(8) as u64;
        let jokers = (ranks & RankSet::JOKERS).0 * copies.min(2) as u64;
        Self(suited + jokers)
    }

    /// How many cards there are.
    #[inline]
    pub const fn len(self) -> usize {
        Hand(self.0).len()
    }

    /// Whether there are no cards.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many cards there are of `rank`.
    #[inline]
    pub const fn count(self, rank: Rank) -> usize {
        Hand(self.0).count(rank)
    }

    /// Whether every card of `other` is here.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The ranks of which there are at least `copies` cards.
    #[inline]
    pub fn at_least(self, copies: usize) -> RankSet {
        match copies {
            0 => RankSet::ALL,
            1..=8 => RankSet((self.0 + ONES * (8 - copies as u64)) >> 3 & ONES),
            _ => RankSet::EMPTY,
        }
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

    /// Only the cards of the other ranks.
    #[inline]
    pub const fn without(self, ranks: RankSet) -> Self {
        Self(self.0 & !(ranks.0 * 0xf))
    }

    /// The `count` lowest cards, or all if there are fewer.
    #[inline]
    pub fn lowest(self, count: usize) -> Self {
        let mut taken = Self::EMPTY;
        let mut wanted = count;
        for rank in self.ranks() {
            if wanted == 0 {
                break;
            }
            let copies = self.count(rank).min(wanted);
            taken.0 += (copies as u64) << rank.shift();
            wanted -= copies;
        }
        taken
    }

    /// The rank of each card, lowest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Rank> + Clone {
        self.ranks().into_iter().flat_map(move |rank| iter::repeat_n(rank, self.count(rank)))
    }

    /// The cards from high to low with a space between ranks, as records have them.
    pub(crate) fn spell(self, language: Language) -> String {
        let group = |rank: Rank| rank.localize(language).repeat(self.count(rank));
        self.ranks().into_iter().rev().map(group).collect::<Vec<_>>().join(" ")
    }

    /// The ranks of which there is an odd number of cards.
    #[inline]
    pub(crate) fn odd_ranks(self) -> RankSet {
        RankSet(self.0 & ONES)
    }
}

/// Spelled cards with `10 10` for `1010`, which does not look like a pair.
pub(crate) fn part_tens(cards: &str) -> String {
    cards.replace("01", "0 1")
}

/// Subtracts the counts in the low half of each byte, and stops each at zero.
#[inline]
fn subtract_low_halves(from: u64, amount: u64) -> u64 {
    const HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    const GUARDS: u64 = 0x1010_1010_1010_1010;
    let difference = (from & HALVES | GUARDS) - (amount & HALVES);
    let unborrowed = difference & GUARDS;
    difference & (unborrowed - (unborrowed >> 4))
}

impl Sub for Pile {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        // A hand catches a borrow in the bit that a count of eight needs.
        if (self.0 | other.0) & EIGHTS == 0 {
            return Self((Hand(self.0) - Hand(other.0)).0);
        }
        let even = subtract_low_halves(self.0, other.0);
        let odd = subtract_low_halves(self.0 >> 4, other.0 >> 4);
        Self(even | odd << 4)
    }
}

impl Add for Pile {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let room = Self(Self::TWO_DECKS.0 - self.0);
        Self(Self::TWO_DECKS.0 - (room - other).0)
    }
}

impl BitAnd for Pile {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 - (self - other).0)
    }
}

impl SubAssign for Pile {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl AddAssign for Pile {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl FromIterator<Rank> for Pile {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> Self {
        ranks.into_iter().fold(Self::EMPTY, |pile, rank| pile + Self::of(rank, 1))
    }
}

/// The cards from high to low with a space between ranks, as a player holds them.
impl Localize for Pile {
    fn localize(&self, language: Language) -> String {
        part_tens(&self.spell(language))
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Rank::symbol).collect::<String>())
    }
}

impl fmt::Debug for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pile({self})")
    }
}
