//! What a whole hand is worth: the best choice of chains, with the rest grouped by rank.

use dizhu_rules::{Hand, Kind, Play, Rank, RankSet, Rules, SoloCopies};
use rustc_hash::FxHashMap;

use super::worth::{Standing, Worth, wastes_cards};
use crate::odds::Body;

/// The kinds of chain that take no kickers, each with its least length.
const CHAINS: [(Kind, usize); 2] = [(Kind::Straight, 5), (Kind::PairChain, 3)];

/// More than sums of the same worths in different orders can differ by.
const ROUNDING: f32 = 1e-4;

/// A summary of some plays.
#[derive(Clone, Copy)]
pub(crate) struct Appraisal {
    /// Their total worth.
    pub leads: f32,
    /// The chance of playing them all from one lead, the weakest last.
    pub run_out: f32,
    weakest: f32,
}

impl Appraisal {
    const NOTHING: Self = Self { leads: 0.0, run_out: 1.0, weakest: 1.0 };

    fn with(self, play: Standing) -> Self {
        Self {
            leads: self.leads + play.leads,
            run_out: self.run_out * self.weakest.max(play.safe),
            weakest: self.weakest.min(play.safe),
        }
    }

    /// The better of two splits by each measure: the strongest need not be the surest to run out.
    fn or(self, other: Self) -> Self {
        let is_surer = (other.run_out, other.weakest) > (self.run_out, self.weakest);
        Self { leads: self.leads.max(other.leads), ..if is_surer { other } else { self } }
    }
}

/// Appraises the parts of one hand, and remembers them.
pub(crate) struct Appraiser<'a> {
    rules: &'a Rules,
    worth: &'a Worth,
    known: FxHashMap<Hand, Appraisal>,
    chains: FxHashMap<Hand, Standing>,
}

impl<'a> Appraiser<'a> {
    pub(crate) fn new(rules: &'a Rules, worth: &'a Worth) -> Self {
        Self { rules, worth, known: FxHashMap::default(), chains: FxHashMap::default() }
    }

    /// Takes one legal play after another, each leaving the most. Only the choice rests on the
    /// appraisal, so the split is legal even where that overlooks a kicker switch.
    pub(crate) fn split(&mut self, mut hand: Hand) -> Vec<Play> {
        let (rules, mut plays) = (self.rules, Vec::new());
        loop {
            // Among the plays that keep the hand's worth the largest wins, so a plane stays whole.
            let (enough, mut best) = (self.of(hand).leads - ROUNDING, None);
            rules.moves(hand, None).for_each(|play| {
                let leads = self.worth.of_play(play).leads + self.of(hand - play.cards()).leads;
                let merit = (leads.min(enough), play.cards().len(), leads);
                if !wastes_cards(play, hand) && best.is_none_or(|(most, _)| merit > most) {
                    best = Some((merit, play));
                }
            });
            let Some((_, play)) = best else { return plays };
            hand -= play.cards();
            plays.push(play);
        }
    }

    pub(crate) fn of(&mut self, hand: Hand) -> Appraisal {
        let starts = CHAINS.map(|(kind, least)| match self.allows(kind) {
            true => hand.at_least(kind.copies()).chain_starts(least),
            false => RankSet::EMPTY,
        });
        if starts.iter().all(|starts| starts.is_empty()) {
            return self.of_groups(hand);
        }
        if let Some(known) = self.known.get(&hand) {
            return *known;
        }
        let mut best = self.of_groups(hand);
        for ((kind, mut length), mut starts) in CHAINS.into_iter().zip(starts) {
            while !starts.is_empty() {
                for rank in starts {
                    let body = Body { copies: kind.copies(), length, rank };
                    best = best.or(self.of(hand - body.cards()).with(self.of_chain(body)));
                }
                (starts, length) = (starts.chain_starts(2), length + 1);
            }
        }
        self.known.insert(hand, best);
        best
    }

    fn of_chain(&mut self, body: Body) -> Standing {
        *self.chains.entry(body.cards()).or_insert_with(|| self.worth.of_body(body))
    }

    /// The hand with no straight or pair chain. Planes and trios carry off its lowest cards.
    fn of_groups(&mut self, mut hand: Hand) -> Appraisal {
        let mut total = Appraisal::NOTHING;
        if hand.contains(Hand::JOKERS) && self.allows(Kind::Rocket) {
            (total, hand) = (total.with(Worth::of_rocket()), hand - Hand::JOKERS);
        }
        let mut trios = hand.exactly(3);
        while let Some(rank) = trios.chain_starts(2).lowest().or(trios.lowest()) {
            let in_a_row = |length: &usize| trios.chain_starts(*length).contains(rank);
            let length = (2..).take_while(in_a_row).last().unwrap_or(1);
            let body = Body { copies: 3, length, rank };
            trios = trios - RankSet::run(rank, length);
            if let Some(kickers) = self.kickers(hand - body.cards(), length) {
                hand = hand - body.cards() - kickers;
                total = total.with(match length {
                    1 => self.worth.of_group(3, rank),
                    _ => self.of_chain(body),
                });
            }
        }
        hand.ranks().into_iter().fold(total, |total, rank| self.add_rank(total, rank, hand))
    }

    /// Adds all of a rank, as one play or, where that is banned or weaker, as smaller ones.
    fn add_rank(&self, mut total: Appraisal, rank: Rank, hand: Hand) -> Appraisal {
        let worth = |copies| self.worth.of_group(copies, rank);
        let mut left = hand.count(rank);
        while left > 0 {
            let kind = [Kind::Solo, Kind::Pair, Kind::Trio, Kind::Bomb][left - 1];
            let weaker = left == 2 && 2.0 * worth(1).leads > worth(2).leads;
            let copies = if self.allows(kind) && !weaker { left } else { 1 };
            (total, left) = (total.with(worth(copies)), left - copies);
        }
        total
    }

    /// The best riddance for a body of `length` trios, or `None` if no form of it is allowed.
    fn kickers(&self, hand: Hand, length: usize) -> Option<Hand> {
        let [bare, with_solos, with_pairs] = match length {
            1 => [Kind::Trio, Kind::TrioSolo, Kind::TrioPair],
            _ => [Kind::Plane, Kind::PlaneSolos, Kind::PlanePairs],
        };
        let mut best = self.allows(bare).then_some((0.0, Hand::EMPTY));
        let mut consider = |kind, solos: usize, pairs: usize| {
            let (mut lost, mut cards) = (0.0, Hand::EMPTY);
            for (copies, wanted) in [(1, solos), (2, pairs)] {
                for rank in (hand.exactly(copies) - RankSet::JOKERS).into_iter().take(wanted) {
                    lost += self.worth.of_group(copies, rank).leads;
                    cards += Hand::of(rank, copies);
                }
            }
            let complete = cards.len() == solos + 2 * pairs && self.allows(kind);
            if complete && best.is_none_or(|(least, _)| lost < least) {
                best = Some((lost, cards));
            }
        };
        consider(with_solos, length, 0);
        consider(with_pairs, 0, length);
        if length > 1 && self.rules.solo_copies > SoloCopies::One {
            consider(with_solos, length - 2, 1);
        }
        best.map(|(_, cards)| cards)
    }

    fn allows(&self, kind: Kind) -> bool {
        !self.rules.banned.contains(kind)
    }
}
