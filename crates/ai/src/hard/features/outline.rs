//! A quick split of a hand, as a hint to the networks.
//!
//! It is not [`crate::split`]: it ignores the rules' switches so that it takes nanoseconds, and it
//! must never change, because weights depend on it.

use std::hash::{Hash, Hasher};

use dizhu_net::Sparse;
use dizhu_rules::{Hand, RankSet};

use super::layout::{Field, HAND_SIZES, RANKS, bombs, layout};

const CACHE_BITS: u32 = 12;

/// A hand as some straights and pair chains, and the rest.
#[derive(Clone, Copy, Debug, Default)]
struct Division {
    rest: Hand,
    chains: u8,
    /// Lower is better: few plays, and then few small ones.
    cost: u16,
}

/// Splits hands, remembering recent answers. What it remembers never changes an answer.
#[derive(Clone, Debug)]
pub(crate) struct Outliner {
    cache: Vec<(Hand, Division)>,
}

impl Default for Outliner {
    fn default() -> Self {
        Self { cache: vec![Default::default(); 1 << CACHE_BITS] }
    }
}

impl Outliner {
    #[inline]
    pub(super) fn outline(&mut self, hand: Hand) -> Outline {
        let division = self.divide(hand);
        Outline::new(hand, division.rest, division.chains.into())
    }

    fn divide(&mut self, hand: Hand) -> Division {
        let chain_starts = [(1, 5), (2, 3)]
            .map(|(copies, length)| (copies, length, hand.at_least(copies).chain_starts(length)));
        if chain_starts.iter().all(|(_, _, starts)| starts.is_empty()) {
            return without_chains(hand);
        }
        let slot = slot(hand);
        if self.cache[slot].0 == hand {
            return self.cache[slot].1;
        }
        let mut best = without_chains(hand);
        for (copies, mut length, mut starts) in chain_starts {
            while !starts.is_empty() {
                for start in starts {
                    let rest =
                        self.divide(hand - Hand::of_each(RankSet::run(start, length), copies));
                    if rest.cost + PLAY_COST < best.cost {
                        best = Division {
                            chains: rest.chains + 1,
                            cost: rest.cost + PLAY_COST,
                            ..rest
                        };
                    }
                }
                (starts, length) = (starts.chain_starts(2), length + 1);
            }
        }
        self.cache[slot] = (hand, best);
        best
    }
}

const PLAY_COST: u16 = 64;

#[inline]
fn without_chains(hand: Hand) -> Division {
    let (solos, pairs, trios) = groups(hand);
    let loose = (solos | pairs).len().saturating_sub(trios.len());
    let lowest = solos.lowest().map_or(0, |rank| RANKS - rank.index());
    let broken_bombs = 5 - bombs(hand).min(5);
    let small = 3 * solos.len() + pairs.len() + lowest / 2;
    let cost = (loose + trio_plays(trios) + broken_bombs) * usize::from(PLAY_COST) + small;
    Division { rest: hand, chains: 0, cost: cost as u16 }
}

/// The ranks held once (but for the rocket), twice and three times.
#[inline]
fn groups(hand: Hand) -> (RankSet, RankSet, RankSet) {
    let rocket = if hand.contains(Hand::JOKERS) { RankSet::JOKERS } else { RankSet::EMPTY };
    (hand.exactly(1) - rocket, hand.exactly(2), hand.exactly(3))
}

/// Trios in a row go out together, as a plane.
#[inline]
fn trio_plays(trios: RankSet) -> usize {
    trios.len() - trios.chain_starts(2).len()
}

fn slot(hand: Hand) -> usize {
    struct Multiply(u64);
    impl Hasher for Multiply {
        fn write(&mut self, bytes: &[u8]) {
            bytes.iter().for_each(|byte| self.write_u64((*byte).into()));
        }
        fn write_u64(&mut self, word: u64) {
            self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        fn finish(&self) -> u64 {
            self.0
        }
    }
    let mut hasher = Multiply(0);
    hand.hash(&mut hasher);
    (hasher.finish() >> (u64::BITS - CACHE_BITS)) as usize
}

/// How a hand would go out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    pub hand: Hand,
    /// The plays that it needs, bombs apart.
    pub plays: usize,
    chains: usize,
    /// The solos and pairs that are left once each trio has taken the lowest as its kicker.
    solos: RankSet,
    pairs: RankSet,
    trios: RankSet,
}

layout!(pub(super) OUTLINE {
    SIZE: HAND_SIZES,
    PLAYS: 12,
    CHAINS_AND_BOMBS: 3 * 3,
    SOLOS_AND_PAIRS: 7 * 5,
    LOWEST_SOLO: RANKS,
    SECOND_SOLO: RANKS,
    LOWEST_PAIR: RANKS,
});

layout!(pub(super) CONTROL {
    LOSERS_AND_WINNERS: 8 * 5,
    BALANCE: 11,
});

impl Outline {
    #[inline]
    fn new(hand: Hand, rest: Hand, chains: usize) -> Self {
        let (solos, pairs, trios) = groups(rest);
        let first_loose = (solos | pairs).get(trios.len());
        let loose =
            first_loose.map_or(RankSet::EMPTY, |rank| (solos | pairs) - RankSet::below(rank));
        let plays = chains + trio_plays(trios) + loose.len();
        Self { hand, plays, chains, solos: solos & loose, pairs: pairs & loose, trios }
    }

    /// Takes [`OUTLINE`] inputs.
    #[inline]
    pub(super) fn set(&self, group: Field, inputs: &mut Sparse) {
        SIZE.within(group).set(inputs, self.hand.len());
        PLAYS.within(group).set(inputs, self.plays);
        CHAINS_AND_BOMBS.within(group).part(3, self.chains.min(2)).set(inputs, bombs(self.hand));
        SOLOS_AND_PAIRS
            .within(group)
            .part(5, self.solos.len().min(6))
            .set(inputs, self.pairs.len());
        LOWEST_SOLO.within(group).set_rank(inputs, self.solos.lowest());
        SECOND_SOLO.within(group).set_rank(inputs, self.solos.get(1));
        LOWEST_PAIR.within(group).set_rank(inputs, self.pairs.lowest());
    }

    /// How many of the hand's solos, pairs and trios can be beaten in kind, and how many cannot.
    /// Takes [`CONTROL`] inputs.
    #[inline]
    pub(super) fn set_control(&self, group: Field, inputs: &mut Sparse, threat: Threat) {
        let losers =
            (self.solos & threat.0[0]) | (self.pairs & threat.0[1]) | (self.trios & threat.0[2]);
        let winners = ((self.solos | self.pairs | self.trios) - losers).len();
        let losers = losers.len();
        LOSERS_AND_WINNERS.within(group).part(5, losers.min(7)).set(inputs, winners);
        BALANCE.within(group).set(inputs, (losers + 3).saturating_sub(winners + bombs(self.hand)));
    }
}

/// The ranks at which the other side could beat a solo, a pair and a trio.
#[derive(Clone, Copy)]
pub(super) struct Threat([RankSet; 3]);

impl Threat {
    /// From opponents who each hold at most `most` cards out of `pool`.
    #[inline]
    pub(super) fn new(pool: Hand, most: usize) -> Self {
        Self([1, 2, 3].map(|copies| {
            let highest = pool.at_least(copies).highest().filter(|_| copies <= most);
            highest.map_or(RankSet::EMPTY, RankSet::below)
        }))
    }

    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self([0, 1, 2].map(|i| self.0[i] | other.0[i]))
    }
}
