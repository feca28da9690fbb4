use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::{ONES, Rank};

/// A set of ranks, such as those of which a hand holds a pair.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RankSet(pub(crate) u64);

impl RankSet {
    /// No rank.
    pub const EMPTY: Self = Self(0);
    /// Every rank.
    pub const ALL: Self = Self(ONES);
    /// The two jokers.
    pub const JOKERS: Self = Self::above(Rank::TWO);
    /// The ranks that a chain may use: three to ace.
    pub(crate) const CHAINABLE: Self = Self::below(Rank::TWO);

    /// One rank alone.
    #[inline]
    pub const fn of(rank: Rank) -> Self {
        Self(1 << rank.shift())
    }

    /// The ranks higher than `rank`.
    #[inline]
    pub const fn above(rank: Rank) -> Self {
        Self((ONES << 4 << rank.shift()) & ONES)
    }

    /// The ranks lower than `rank`.
    #[inline]
    pub const fn below(rank: Rank) -> Self {
        Self(((1 << rank.shift()) - 1) & ONES)
    }

    /// `length` ranks in a row from `lowest`, stopping at the big joker.
    #[inline]
    pub fn run(lowest: Rank, length: usize) -> Self {
        Self((ONES >> (4 * (Rank::COUNT - length.min(Rank::COUNT))) << lowest.shift()) & ONES)
    }

    /// How many ranks the set has.
    #[inline]
    pub const fn len(self) -> usize {
        // One multiply adds up the nibbles; baseline x86-64 has no `popcnt`.
        (self.0.wrapping_mul(0x1111_1111_1111_1111) >> 60) as usize
    }

    /// Whether the set has no rank.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has `rank`.
    #[inline]
    pub const fn contains(self, rank: Rank) -> bool {
        self.0 >> rank.shift() & 1 == 1
    }

    /// The lowest rank.
    #[inline]
    pub const fn lowest(self) -> Option<Rank> {
        if self.is_empty() { None } else { Some(Rank(self.0.trailing_zeros() as u8 / 4)) }
    }

    /// The highest rank.
    #[inline]
    pub const fn highest(self) -> Option<Rank> {
        if self.is_empty() { None } else { Some(Rank(self.0.ilog2() as u8 / 4)) }
    }

    /// The rank that has `index` others of the set below it.
    #[inline]
    pub const fn get(self, index: usize) -> Option<Rank> {
        if index >= self.len() {
            return None;
        }
        // The product's nibbles count the ranks so far. The first that equals `index + 1` becomes
        // zero, and so is the first to borrow.
        let differs = self.0.wrapping_mul(ONES) ^ ((index as u64 + 1) * ONES);
        let borrowed = differs.wrapping_sub(ONES) & !differs & (ONES << 3);
        Some(Rank(borrowed.trailing_zeros() as u8 / 4))
    }

    /// The ranks at which a chain of `length` ranks of this set starts, within three to ace.
    #[inline]
    pub fn chain_starts(self, length: usize) -> Self {
        let mut starts = self.0 & Self::CHAINABLE.0;
        for _ in 1..length.min(Rank::COUNT) {
            starts &= starts >> 4;
        }
        Self(starts)
    }
}

impl BitAnd for RankSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for RankSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for RankSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl IntoIterator for RankSet {
    type Item = Rank;
    type IntoIter = Ranks;

    #[inline]
    fn into_iter(self) -> Ranks {
        Ranks(self)
    }
}

impl fmt::Debug for RankSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The ranks of a [`RankSet`], lowest first.
#[derive(Clone, Debug)]
pub struct Ranks(RankSet);

impl Iterator for Ranks {
    type Item = Rank;

    #[inline]
    fn next(&mut self) -> Option<Rank> {
        let rank = self.0.lowest()?;
        self.0.0 &= self.0.0 - 1;
        Some(rank)
    }
}

impl DoubleEndedIterator for Ranks {
    #[inline]
    fn next_back(&mut self) -> Option<Rank> {
        let rank = self.0.highest()?;
        self.0 = self.0 - RankSet::of(rank);
        Some(rank)
    }
}
