//! The few good ways to take chains out of a hand. What is left needs only counting.

use std::ops::Range;

use dizhu_rules::{Hand, Kind, Rank, RankSet, Rules};
use rustc_hash::FxHashMap;

/// Each bare chain with its shortest length.
pub(super) const CHAINS: [(Kind, usize); 3] =
    [(Kind::Straight, 5), (Kind::PairChain, 3), (Kind::Plane, 2)];
const MOST_CHAINS: usize = 3;
/// How many layouts a hand keeps, and how many more plays than the best they may take.
const KEPT: usize = 5;
const SLACK: u8 = 2;
/// The hands that are remembered before all are forgotten.
const MOST_HANDS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Chain {
    pub copies: u8,
    pub length: u8,
    pub rank: Rank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Layout {
    /// About how many plays the whole hand takes.
    pub plays: u8,
    /// The cards that are in none of the chains.
    pub rest: Hand,
    chains: [Option<Chain>; MOST_CHAINS],
}

impl Layout {
    fn new(rest: Hand, mut chains: [Option<Chain>; MOST_CHAINS]) -> Self {
        chains.sort_unstable_by(|a, b| b.cmp(a));
        let mut layout = Self { plays: 0, rest, chains };
        let planes = layout.chains().filter(|chain| chain.copies == 3);
        let slots =
            rest.exactly(3).len() + planes.map(|plane| plane.length as usize).sum::<usize>();
        let kickers = slots.min((rest.ranks() - rest.at_least(3)).len());
        layout.plays = (layout.chains().count() + rest.ranks().len() - kickers) as u8;
        layout
    }

    #[inline]
    pub(super) fn chains(&self) -> impl Iterator<Item = Chain> {
        self.chains.iter().map_while(|chain| *chain)
    }
}

#[derive(Default)]
pub(super) struct Layouts {
    known: FxHashMap<Hand, (u32, u32)>,
    layouts: Vec<Layout>,
}

impl Layouts {
    /// At least one layout of the hand, those with the fewest plays first.
    #[inline]
    pub(super) fn of(&mut self, rules: &Rules, hand: Hand) -> &[Layout] {
        if self.known.len() > MOST_HANDS {
            self.known.clear();
            self.layouts.clear();
        }
        let range = self.find(rules, hand);
        &self.layouts[range]
    }

    #[inline]
    fn find(&mut self, rules: &Rules, hand: Hand) -> Range<usize> {
        let (start, end) = self.known.get(&hand).copied().unwrap_or_else(|| self.add(rules, hand));
        start as usize..end as usize
    }

    #[cold]
    fn add(&mut self, rules: &Rules, hand: Hand) -> (u32, u32) {
        let mut found = vec![Layout::new(hand, [None; MOST_CHAINS])];
        for (chain, cards) in chains(rules, hand) {
            for index in self.find(rules, hand - cards) {
                let Layout { rest, mut chains, .. } = self.layouts[index];
                if chains[MOST_CHAINS - 1].replace(chain).is_none() {
                    found.push(Layout::new(rest, chains));
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        let (start, most) = (self.layouts.len() as u32, found[0].plays + SLACK);
        self.layouts.extend(found.into_iter().take(KEPT).filter(|layout| layout.plays <= most));
        let range = (start, self.layouts.len() as u32);
        self.known.insert(hand, range);
        range
    }
}

/// Every bare chain that the rules allow in a hand, with its cards.
fn chains(rules: &Rules, hand: Hand) -> impl Iterator<Item = (Chain, Hand)> {
    CHAINS.into_iter().filter(|(kind, _)| !rules.banned.contains(*kind)).flat_map(
        move |(kind, shortest)| {
            let copies = kind.copies();
            let starts = (shortest..)
                .map(move |length| (length, hand.at_least(copies).chain_starts(length)));
            starts.take_while(|(_, starts)| !starts.is_empty()).flat_map(move |(length, starts)| {
                starts.into_iter().map(move |rank| {
                    let chain = Chain { copies: copies as u8, length: length as u8, rank };
                    (chain, Hand::of_each(RankSet::run(rank, length), copies))
                })
            })
        },
    )
}
