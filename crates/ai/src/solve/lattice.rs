//! Sets of hands as bit sets.
//!
//! The low cards of the losing side are numbered like the digits of a counter, a digit for each
//! rank, so that each way to hold some of them is one bit. Making a play then lowers the number of
//! every hand by the same amount, and a shift makes it in all of them at once.

use dizhu_rules::{Hand, Rank};
use rustc_hash::FxHashMap;

use super::position::Position;

const WORD: usize = u64::BITS as usize;

type Set = Vec<u64>;

/// The numbering for some of the roles.
pub(super) struct Lattice {
    parts: Vec<Part>,
    words: usize,
}

/// The digits of one role.
struct Part {
    role: usize,
    /// All that the role started with of its low ranks.
    low: Hand,
    /// What one card of each rank adds to a hand's number.
    strides: [usize; Rank::COUNT],
    /// The hands in which it holds certain low cards, worked out as they are needed.
    holding: FxHashMap<Hand, Set>,
    /// The hands in which it holds at least 0, 1, 2… low cards, and at last none.
    at_least: Vec<Set>,
}

impl Lattice {
    /// For as many of the lowest cards of `roles` as make at most `most_hands` hands.
    pub(super) fn new(hands: [Hand; 3], roles: &[usize], most_hands: usize) -> Self {
        let mut parts: Vec<Part> = roles.iter().map(|role| Part::new(*role)).collect();
        let mut size = 1;
        for rank in Rank::all() {
            for part in &mut parts {
                let copies = hands[part.role].count(rank);
                if size * (copies + 1) <= most_hands {
                    part.low += Hand::of(rank, copies);
                    part.strides[rank.index()] = size;
                    size *= copies + 1;
                }
            }
        }
        parts.iter_mut().for_each(|part| part.list_sets(size));
        Self { parts, words: size.div_ceil(WORD) }
    }

    /// The position with all the low cards back in hand, which stands for the whole set.
    #[inline]
    pub(super) fn widen(&self, mut position: Position) -> Position {
        for part in &self.parts {
            position.hands[part.role] += part.low - position.hands[part.role];
        }
        position
    }

    /// The number of a position's hands.
    #[inline]
    pub(super) fn number(&self, position: &Position) -> usize {
        self.parts.iter().map(|part| part.number(position.hands[part.role])).sum()
    }

    /// Those of a role's cards that are numbered.
    #[inline]
    pub(super) fn low(&self, role: usize, cards: Hand) -> Hand {
        let part = self.parts.iter().find(|part| part.role == role);
        part.map_or(Hand::EMPTY, |part| cards & part.low)
    }

    pub(super) fn make_empty(&self, set: &mut Set) {
        set.clear();
        set.resize(self.words, 0);
    }

    /// Makes `set` the hands of a wide position in which each role holds over `cards` cards.
    pub(super) fn make_longer_than(&self, set: &mut Set, wide: &Position, cards: usize) {
        set.clear();
        set.resize(self.words, u64::MAX);
        for part in &self.parts {
            let high = (wide.hands[part.role] - part.low).len();
            let needed = (cards + 1).saturating_sub(high).min(part.at_least.len() - 1);
            intersect(set, &part.at_least[needed]);
        }
    }

    /// Takes out of `set` each hand in which `role` can play `low` and so leave the set `after`.
    pub(super) fn keep_refuted(
        &mut self,
        set: &mut Set,
        role: usize,
        low: Hand,
        after: Option<&[u64]>,
    ) {
        let Some(part) = self.parts.iter_mut().find(|part| part.role == role) else { return };
        let (shift, holding) = (part.number(low), part.holding(low));
        let Some(after) = after else {
            return set.iter_mut().zip(holding).for_each(|(word, holds)| *word &= !holds);
        };
        let (skip, bits) = (shift / WORD, shift % WORD);
        set[skip] &= !holding[skip] | after[0] << bits;
        let words = set[skip + 1..].iter_mut().zip(&holding[skip + 1..]);
        for ((word, holds), (upper, lower)) in words.zip(after[1..].iter().zip(after)) {
            *word &= !holds | upper << bits | lower >> 1 >> (WORD - 1 - bits);
        }
    }
}

impl Part {
    fn new(role: usize) -> Self {
        let (holding, at_least) = Default::default();
        Self { role, low: Hand::EMPTY, strides: [0; Rank::COUNT], holding, at_least }
    }

    /// Lists the hands by their count of each rank, and by their count of all.
    fn list_sets(&mut self, size: usize) {
        let empty = vec![0; size.div_ceil(WORD)];
        let mut totals = vec![0; size];
        for rank in self.low.ranks() {
            let (stride, copies) = (self.strides[rank.index()], self.low.count(rank));
            let mut sets = vec![empty.clone(); copies + 1];
            let counts = (0..=copies).cycle().flat_map(|count| std::iter::repeat_n(count, stride));
            for (number, (total, count)) in totals.iter_mut().zip(counts).enumerate() {
                insert(&mut sets[count], number);
                *total += count;
            }
            accumulate(&mut sets);
            self.holding.extend((0..).map(|count| Hand::of(rank, count)).zip(sets).skip(1));
        }
        self.at_least = vec![empty; self.low.len() + 2];
        for (number, total) in totals.into_iter().enumerate() {
            insert(&mut self.at_least[total], number);
        }
        accumulate(&mut self.at_least);
    }

    #[inline]
    fn number(&self, hand: Hand) -> usize {
        let ranks = hand.ranks() & self.low.ranks();
        ranks.into_iter().map(|rank| hand.count(rank) * self.strides[rank.index()]).sum()
    }

    #[inline]
    fn holding(&mut self, low: Hand) -> &Set {
        if !self.holding.contains_key(&low) {
            let mut set = self.at_least[0].clone();
            for rank in low.ranks() {
                intersect(&mut set, &self.holding[&Hand::of(rank, low.count(rank))]);
            }
            self.holding.insert(low, set);
        }
        &self.holding[&low]
    }
}

/// Adds to each set all those after it.
fn accumulate(sets: &mut [Set]) {
    sets.iter_mut().rev().reduce(|later, set| {
        unite(set, later);
        set
    });
}

#[inline]
pub(super) fn contains(set: &[u64], number: usize) -> bool {
    set[number / WORD] >> (number % WORD) & 1 == 1
}

#[inline]
pub(super) fn insert(set: &mut [u64], number: usize) {
    set[number / WORD] |= 1 << (number % WORD);
}

#[inline]
pub(super) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

#[inline]
fn intersect(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word &= other);
}
