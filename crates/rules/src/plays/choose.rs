//! Counting a hand's plays and picking one by its number, without making the others.
//!
//! A random game spends its time on branches that the processor guessed wrong. So the common kinds
//! are counted by arithmetic alone, and only the rare ones are left to the generator's loops.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::generate::Batch;
use super::{Kind, MAX_CARDS, Moves, Play};
use crate::{Hand, RankSet};

/// The kinds that are counted without asking whether the rules have them.
const COUNTED_BY_ARITHMETIC: &[Kind] = &[
    Kind::Pair,
    Kind::Trio,
    Kind::TrioSolo,
    Kind::TrioPair,
    Kind::Straight,
    Kind::PairChain,
    Kind::Bomb,
    Kind::Rocket,
];

impl Moves<'_> {
    /// How many plays there are. This is much quicker than visiting them.
    #[inline]
    pub fn len(&self) -> usize {
        let mut len = 0;
        self.choose(|count| {
            len = count;
            count
        });
        len
    }

    /// The play that comes after `index` others.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Play> {
        self.choose(|_| index)
    }

    /// `self.get(pick(self.len()))` in half the time, for drawing a play at random.
    #[inline(always)]
    pub fn choose(&self, pick: impl FnOnce(usize) -> usize) -> Option<Play> {
        if self.rules.banned.intersects(COUNTED_BY_ARITHMETIC) {
            return self.choose_by_visiting(pick);
        }
        let bombs = self.bombs();
        let pick = |others| pick(others + bombs.len());
        let found = match self.over {
            None => self.choose_lead(pick),
            Some(over) => self.choose_answer(over, pick),
        };
        match found {
            Break(play) => Some(play),
            Continue(index) => bombs.get(index).map(Play::bomb),
        }
    }

    #[cold]
    fn choose_by_visiting(self, pick: impl FnOnce(usize) -> usize) -> Option<Play> {
        let mut count = 0;
        self.for_each(|_| count += 1);
        let mut index = pick(count);
        let found = self.try_for_each(|play| {
            index = index.checked_sub(1).map_or(Break(play), Continue)?;
            Continue(())
        });
        found.break_value()
    }

    /// Breaks with the chosen play, or continues with its number among the bombs.
    #[inline(always)]
    fn choose_answer(
        &self,
        over: Play,
        pick: impl FnOnce(usize) -> usize,
    ) -> ControlFlow<Play, usize> {
        // Most answers are to these, and they need none of the generator's machinery.
        if over.kind() <= Kind::Trio {
            let ranks = self.hand.at_least(over.kind().copies()) & RankSet::above(over.rank());
            return Batch::bare(over.kind(), 1, ranks).get(pick(ranks.len()));
        }
        let (kind, length, starts) = (over.kind(), over.length(), self.higher_bodies(over));
        match kind {
            Kind::Straight | Kind::PairChain | Kind::Bomb | Kind::Rocket => {
                Batch::bare(kind, length, starts).get(pick(starts.len()))
            }
            Kind::TrioSolo | Kind::TrioPair => {
                self.get_trio(kind, starts, pick(self.count_trios(kind, starts)))
            }
            _ => {
                let mut count = 0;
                let _ = self.bodies(kind, length, starts, &mut counting(&mut count));
                let mut index = pick(count);
                self.bodies(kind, length, starts, &mut seeking(&mut index))?;
                Continue(index)
            }
        }
    }

    /// Breaks with the chosen play, or continues with its number among the bombs.
    #[inline(always)]
    fn choose_lead(&self, pick: impl FnOnce(usize) -> usize) -> ControlFlow<Play, usize> {
        let [solos, pairs, trios] = [1, 2, 3].map(|copies| self.hand.at_least(copies));
        let to_pairs = solos.len();
        let to_trios = to_pairs + pairs.len();
        let one_rank = to_trios + trios.len();
        let mut count = one_rank
            + self.count_trios(Kind::TrioSolo, trios)
            + self.count_trios(Kind::TrioPair, trios)
            + self.count_chains(Kind::Straight, solos)
            + self.count_chains(Kind::PairChain, pairs);
        let _ = self.planes_and_fours(&mut counting(&mut count));

        let mut index = pick(count);
        if index < one_rank {
            let copies = 1 + usize::from(index >= to_pairs) + usize::from(index >= to_trios);
            let (kind, before) = select_unpredictable(
                index < to_pairs,
                (Kind::Solo, 0),
                select_unpredictable(
                    index < to_trios,
                    (Kind::Pair, to_pairs),
                    (Kind::Trio, to_trios),
                ),
            );
            return Batch::bare(kind, 1, self.hand.at_least(copies)).get(index - before);
        }
        index = self.get_trio(Kind::TrioSolo, trios, index - one_rank)?;
        index = self.get_trio(Kind::TrioPair, trios, index)?;
        self.chains(Kind::Straight, solos, &mut seeking(&mut index))?;
        self.chains(Kind::PairChain, pairs, &mut seeking(&mut index))?;
        self.planes_and_fours(&mut seeking(&mut index))?;
        Continue(index)
    }

    /// How many bare chains of `kind` there are over `ranks`, of every length.
    #[inline(always)]
    fn count_chains(&self, kind: Kind, ranks: RankSet) -> usize {
        let shortest = kind.shape().min_length.into();
        let longest = (MAX_CARDS / kind.copies()).min(RankSet::CHAINABLE.len());
        let mut starts = ranks.chain_starts(shortest);
        if starts.is_empty() {
            return 0;
        }
        // Each rank's four bits count the chains that start there, which are eight at most.
        let mut tally = 0;
        for _ in shortest..=longest {
            tally += starts.0;
            starts.0 &= starts.0 >> 4;
        }
        Hand(tally).len()
    }

    /// How many ways there are to give one of `trios` a kicker, which may be of any other rank.
    #[inline(always)]
    fn count_trios(&self, kind: Kind, trios: RankSet) -> usize {
        trios.len() * self.hand.at_least(kind.kicker_size()).len() - trios.len()
    }

    /// Breaks with that trio and kicker, or continues with what is left of `index`.
    #[inline(always)]
    fn get_trio(&self, kind: Kind, trios: RankSet, mut index: usize) -> ControlFlow<Play, usize> {
        match index.checked_sub(self.count_trios(kind, trios)) {
            Some(rest) => Continue(rest),
            None => {
                self.bodies(kind, 1, trios, &mut seeking(&mut index))?;
                Continue(index)
            }
        }
    }
}

/// Adds up the plays of the batches that it is given.
#[inline(always)]
fn counting(count: &mut usize) -> impl FnMut(Batch) -> ControlFlow<()> {
    |batch| {
        *count += batch.len();
        Continue(())
    }
}

/// Counts `index` down through the batches that it is given, and breaks with the play at zero.
#[inline(always)]
fn seeking(index: &mut usize) -> impl FnMut(Batch) -> ControlFlow<Play> {
    |batch| {
        *index = batch.get(*index)?;
        Continue(())
    }
}
