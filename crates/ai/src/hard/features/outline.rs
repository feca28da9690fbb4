//! A quick split of a hand, as a hint to the networks.
//!
//! It is not [`crate::split`]: it ignores the rules' switches so that it takes nanoseconds, and it
//! must never change, because weights depend on it.

use std::hash::BuildHasher;

use dizhu_net::Sparse;
use dizhu_rules::variant::Pile;
use dizhu_rules::{Rank, RankSet};
use rustc_hash::FxBuildHasher;

use super::Deck;
use super::layout::{Field, HAND_SIZES, LARGE_SIZES, RANKS, layout};

const CACHE_SLOTS: usize = 1 << 12;
/// The cards of each rank in a straight and in a pair chain, and the fewest ranks.
const CHAINS: [(usize, usize); 2] = [(1, 5), (2, 3)];

/// A hand as some straights and pair chains, and the rest.
#[derive(Clone, Copy, Debug, Default)]
struct Division {
    rest: Pile,
    chains: u8,
    /// Lower is better: few plays, and then few small ones.
    cost: u16,
}

/// Splits hands, remembering recent answers. What it remembers never changes an answer.
#[derive(Clone, Debug)]
pub(crate) struct Outliner {
    /// By the hand, and whether it is from two decks.
    cache: Vec<((Pile, bool), Division)>,
}

impl Default for Outliner {
    fn default() -> Self {
        Self { cache: vec![Default::default(); CACHE_SLOTS] }
    }
}

impl Outliner {
    /// The outline of a hand whose player wins on holding `keep` cards.
    #[inline]
    pub(super) fn outline(&mut self, deck: Deck, hand: Pile, keep: usize) -> Outline {
        let division = self.divide(deck, deck.naturals(hand));
        let mut outline = Outline::new(deck, hand, division, keep);
        if deck.wilds(hand) > 0 {
            outline.saved_by_a_wild = outline.plays - self.plays_with_a_wild(&outline, keep);
        }
        outline
    }

    /// The plays that a hand needs if one wild card goes into a chain.
    fn plays_with_a_wild(&mut self, outline: &Outline, keep: usize) -> usize {
        let (deck, naturals) = (outline.deck, outline.deck.naturals(outline.hand));
        let mut fewest = outline.plays;
        for (copies, length) in CHAINS {
            let held = naturals.at_least(copies);
            for rank in naturals.exactly(copies - 1) & RankSet::below(Rank::TWO) {
                if (held | RankSet::of(rank)).chain_starts(length) != held.chain_starts(length) {
                    let division = self.divide(deck, naturals + Pile::of(rank, 1));
                    fewest = fewest.min(Outline::new(deck, outline.hand, division, keep).plays);
                }
            }
        }
        fewest
    }

    /// Takes every card as natural.
    fn divide(&mut self, deck: Deck, hand: Pile) -> Division {
        let chain_starts = CHAINS
            .map(|(copies, length)| (copies, length, hand.at_least(copies).chain_starts(length)));
        if chain_starts.iter().all(|(_, _, starts)| starts.is_empty()) {
            return without_chains(deck, hand);
        }
        let key = (hand, deck.is_double());
        let slot = FxBuildHasher.hash_one(key) as usize % CACHE_SLOTS;
        if self.cache[slot].0 == key {
            return self.cache[slot].1;
        }
        let mut best = without_chains(deck, hand);
        for (copies, mut length, mut starts) in chain_starts {
            while !starts.is_empty() {
                for start in starts {
                    let rest = self
                        .divide(deck, hand - Pile::of_each(RankSet::run(start, length), copies));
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
        self.cache[slot] = (key, best);
        best
    }
}

const PLAY_COST: u16 = 64;

#[inline]
fn without_chains(deck: Deck, hand: Pile) -> Division {
    let (solos, pairs, trios) = groups(deck, hand);
    let loose = (solos | pairs).len() - kickers(deck, solos, pairs).len().min(trios.len());
    let lowest = solos.lowest().map_or(0, |rank| RANKS - rank.index());
    let broken_bombs = 5 - (hand.at_least(4).len() + usize::from(deck.has_rocket(hand))).min(5);
    let small = 3 * solos.len() + pairs.len() + lowest / 2;
    let cost = (loose + trio_plays(trios) + broken_bombs) * usize::from(PLAY_COST) + small;
    Division { rest: hand, chains: 0, cost: cost as u16 }
}

/// The ranks held once, twice and three times, but for the rocket.
#[inline]
fn groups(deck: Deck, hand: Pile) -> (RankSet, RankSet, RankSet) {
    let hand = if deck.has_rocket(hand) { hand.without(RankSet::JOKERS) } else { hand };
    (hand.exactly(1), hand.exactly(2), hand.exactly(3))
}

/// The ranks that a trio may carry.
#[inline]
fn kickers(deck: Deck, solos: RankSet, pairs: RankSet) -> RankSet {
    if deck.is_double() { pairs } else { solos | pairs }
}

/// All but the `count` lowest.
#[inline]
fn after_lowest(ranks: RankSet, count: usize) -> RankSet {
    ranks.get(count).map_or(RankSet::EMPTY, |rank| ranks - RankSet::below(rank))
}

/// Trios in a row go out together, as a plane.
#[inline]
fn trio_plays(trios: RankSet) -> usize {
    trios.len() - trios.chain_starts(2).len()
}

/// How a hand would go out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outline {
    pub hand: Pile,
    deck: Deck,
    cards_to_go: usize,
    /// The plays that its natural cards need, bombs apart.
    pub plays: usize,
    saved_by_a_wild: usize,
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

layout!(pub(super) MORE_OUTLINE {
    LARGE_SIZE: LARGE_SIZES,
    MORE_PLAYS: 4,
    BOMBS: 6,
    TOP_BOMB: RANKS,
    LONGEST_BOMB: 5,
    // For one, two and more wild cards: how many plays one of them saves in a chain.
    WILD_IN_CHAIN: 3 * 5,
});

layout!(pub(super) CONTROL {
    LOSERS_AND_WINNERS: 8 * 5,
    BALANCE: 11,
});

impl Outline {
    #[inline]
    fn new(deck: Deck, hand: Pile, division: Division, keep: usize) -> Self {
        let (mut solos, mut pairs, trios) = groups(deck, division.rest);
        if keep > 0 {
            pairs = after_lowest(pairs, keep.saturating_sub(solos.len()) / 2);
            solos = after_lowest(solos, keep);
        }
        let kickers = kickers(deck, solos, pairs);
        let loose = (solos | pairs) - (kickers - after_lowest(kickers, trios.len()));
        let chains = usize::from(division.chains);
        Self {
            hand,
            deck,
            cards_to_go: hand.len().saturating_sub(keep),
            plays: chains + trio_plays(trios) + loose.len(),
            saved_by_a_wild: 0,
            chains,
            solos: solos & loose,
            pairs: pairs & loose,
            trios,
        }
    }

    /// Takes [`MORE_OUTLINE`] inputs.
    #[inline]
    pub(super) fn set_more(&self, group: Field, inputs: &mut Sparse) {
        let Self { deck, hand, .. } = *self;
        LARGE_SIZE.within(group).set_from(inputs, HAND_SIZES, self.cards_to_go);
        MORE_PLAYS.within(group).set_from(inputs, 12, self.plays);
        BOMBS.within(group).set_from(inputs, 1, deck.bombs(hand));
        TOP_BOMB.within(group).set_rank(inputs, deck.naturals(hand).at_least(4).highest());
        if deck.has_long_bombs() {
            LONGEST_BOMB.within(group).set_from(inputs, 5, deck.longest_bomb(hand));
        }
        if let wilds @ 1.. = deck.wilds(hand) {
            WILD_IN_CHAIN.within(group).part(5, wilds.min(3) - 1).set(inputs, self.saved_by_a_wild);
        }
    }

    /// Takes [`OUTLINE`] inputs.
    #[inline]
    pub(super) fn set(&self, group: Field, inputs: &mut Sparse) {
        SIZE.within(group).set(inputs, self.cards_to_go);
        PLAYS.within(group).set(inputs, self.plays);
        CHAINS_AND_BOMBS
            .within(group)
            .part(3, self.chains.min(2))
            .set(inputs, self.deck.natural_bombs(self.hand));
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
        BALANCE
            .within(group)
            .set(inputs, (losers + 3).saturating_sub(winners + self.deck.natural_bombs(self.hand)));
    }
}

/// The ranks at which the other side could beat a solo, a pair and a trio.
#[derive(Clone, Copy)]
pub(super) struct Threat([RankSet; 3]);

impl Threat {
    /// From opponents who each hold at most `most` cards out of `pool`.
    #[inline]
    pub(super) fn new(pool: Pile, most: usize) -> Self {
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
