//! From a hand to the plays that it holds, with no allocation.

use std::hint::cold_path;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Kind, MAX_CARDS, Play};
use crate::{Hand, Rank, RankSet, Rules};

impl Rules {
    /// The plays in `hand` that beat `over`, or on a lead every combination that it contains.
    /// Cards with several readings come once for each. The pass is not among them.
    #[inline]
    pub fn moves(&self, hand: Hand, over: Option<Play>) -> Moves<'_> {
        Moves { rules: self, hand, over }
    }
}

/// The legal plays of a hand, worked out on demand: see [`Rules::moves`].
///
/// Their order is the same on every call, but is not part of the compatibility promise.
#[derive(Clone, Copy, Debug)]
pub struct Moves<'a> {
    pub(super) rules: &'a Rules,
    pub(super) hand: Hand,
    pub(super) over: Option<Play>,
}

/// Plays that differ in one rank only, so that they can be counted without being made.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    kind: Kind,
    length: u8,
    /// The body's rank if it is the last kicker that varies, and `None` if the body does.
    body_rank: Option<Rank>,
    fixed: Hand,
    /// The cards that vary, packed as if they started at the three.
    varying: u64,
    ranks: RankSet,
}

impl Batch {
    #[inline]
    pub(super) fn bare(kind: Kind, length: usize, ranks: RankSet) -> Self {
        let varying = RankSet::run(Rank::THREE, length).0 * kind.copies() as u64;
        Self { kind, length: length as u8, body_rank: None, fixed: Hand::EMPTY, varying, ranks }
    }

    /// A body that is waiting for its kickers.
    #[inline]
    fn kickers(body: Play) -> Self {
        let (kind, length) = (body.kind(), body.length() as u8);
        let (body_rank, varying) = (Some(body.rank()), kind.kicker_size() as u64);
        Self { kind, length, body_rank, fixed: body.cards, varying, ranks: RankSet::EMPTY }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.ranks.len()
    }

    /// Breaks with the play that comes after `index` others, or continues with what is left of it.
    #[inline]
    pub(super) fn get(&self, index: usize) -> ControlFlow<Play, usize> {
        match self.ranks.get(index) {
            Some(rank) => Break(self.play(rank)),
            None => Continue(index - self.len()),
        }
    }

    #[inline]
    fn play(&self, rank: Rank) -> Play {
        let cards = Hand(self.fixed.0 + (self.varying << rank.shift()));
        Play::new(cards, self.kind, self.length.into(), self.body_rank.unwrap_or(rank))
    }
}

impl Moves<'_> {
    /// Whether there is no play.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.try_for_each(|_| Break(())).is_continue()
    }

    /// Calls `visit` with each play until it breaks.
    #[inline]
    pub fn try_for_each<B>(&self, mut visit: impl FnMut(Play) -> ControlFlow<B>) -> ControlFlow<B> {
        let mut emit =
            |batch: Batch| batch.ranks.into_iter().try_for_each(|rank| visit(batch.play(rank)));
        match self.over {
            None => self.leads(&mut emit)?,
            Some(over) => {
                self.bodies(over.kind(), over.length(), self.higher_bodies(over), &mut emit)?;
            }
        }
        let bombs = self.bombs().into_iter().map(Play::bomb);
        bombs.filter(|bomb| self.rules.has_kind(bomb.kind())).try_for_each(visit)
    }

    /// Calls `visit` with each play.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Play)) {
        let _ = self.try_for_each(|play| -> ControlFlow<()> {
            visit(play);
            Continue(())
        });
    }

    /// The plays as a list.
    pub fn to_vec(&self) -> Vec<Play> {
        let mut plays = Vec::new();
        self.for_each(|play| plays.push(play));
        plays
    }

    /// The ranks of the bombs that beat the table, with the small joker for the rocket.
    /// They may be banned.
    #[inline(always)]
    pub(super) fn bombs(&self) -> RankSet {
        let rocket = self.hand.0 & self.hand.0 >> 4 & RankSet::of(Rank::SMALL_JOKER).0;
        let bombs = RankSet(self.hand.0 >> 2 & RankSet::ALL.0 | rocket);
        match self.over {
            Some(over) if over.kind().is_bomb() => {
                cold_path();
                bombs & RankSet::above(over.rank())
            }
            _ => bombs,
        }
    }

    /// Where the bodies start that are like that of `over` but higher, bombs apart.
    #[inline(always)]
    pub(super) fn higher_bodies(&self, over: Play) -> RankSet {
        let ranks = self.hand.at_least(over.copies()) & RankSet::above(over.rank());
        let starts = if over.length() > 1 { ranks.chain_starts(over.length()) } else { ranks };
        if over.kind().is_bomb() { RankSet::EMPTY } else { starts }
    }

    /// Every play but bombs and the rocket, in the order that [`choose`](Self::choose) counts them.
    #[inline]
    fn leads<B>(&self, emit: &mut impl FnMut(Batch) -> ControlFlow<B>) -> ControlFlow<B> {
        let [solos, pairs, trios] = [1, 2, 3].map(|copies| self.hand.at_least(copies));
        self.bodies(Kind::Solo, 1, solos, emit)?;
        self.bodies(Kind::Pair, 1, pairs, emit)?;
        if !trios.is_empty() {
            self.bodies(Kind::Trio, 1, trios, emit)?;
            self.bodies(Kind::TrioSolo, 1, trios, emit)?;
            self.bodies(Kind::TrioPair, 1, trios, emit)?;
        }
        self.chains_and_fours(emit)
    }

    #[inline(always)]
    pub(super) fn chains_and_fours<B>(
        &self,
        emit: &mut impl FnMut(Batch) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.chains(Kind::Straight, self.hand.at_least(1), emit)?;
        self.chains(Kind::PairChain, self.hand.at_least(2), emit)?;
        self.planes_and_fours(emit)
    }

    /// The leads that few hands have.
    #[inline(always)]
    pub(super) fn planes_and_fours<B>(
        &self,
        emit: &mut impl FnMut(Batch) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (trios, fours) = (self.hand.at_least(3), self.hand.at_least(4));
        if !trios.chain_starts(2).is_empty() {
            self.chains(Kind::Plane, trios, emit)?;
            self.chains(Kind::PlaneSolos, trios, emit)?;
            self.chains(Kind::PlanePairs, trios, emit)?;
        }
        if !fours.is_empty() {
            self.bodies(Kind::FourSolos, 1, fours, emit)?;
            self.bodies(Kind::FourPairs, 1, fours, emit)?;
            if !fours.chain_starts(2).is_empty() {
                for kind in [Kind::Shuttle, Kind::ShuttleSolos, Kind::ShuttlePairs] {
                    self.chains(kind, fours, emit)?;
                }
            }
        }
        Continue(())
    }

    /// The chains of `kind` over `ranks`, of every length.
    #[inline(always)]
    fn chains<B>(
        &self,
        kind: Kind,
        ranks: RankSet,
        emit: &mut impl FnMut(Batch) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut length = kind.shape().min_length.into();
        let mut starts = ranks.chain_starts(length);
        while !starts.is_empty() && length * kind.cards_per_rank(self.rules) <= MAX_CARDS {
            self.bodies(kind, length, starts, emit)?;
            starts = starts.chain_starts(2);
            length += 1;
        }
        Continue(())
    }

    /// The plays of `kind` whose body starts at one of `starts`.
    #[inline(always)]
    pub(super) fn bodies<B>(
        &self,
        kind: Kind,
        length: usize,
        starts: RankSet,
        emit: &mut impl FnMut(Batch) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if !self.rules.has_kind(kind) {
            return Continue(());
        }
        let bodies = Batch::bare(kind, length, starts);
        if kind.kicker_size() == 0 {
            return emit(bodies);
        }
        let wanted = length * kind.kickers_per_rank(self.rules);
        for rank in starts {
            if wanted == 1 {
                emit(self.with_one_kicker(kind, rank))?;
            } else if length * kind.cards_per_rank(self.rules) <= MAX_CARDS {
                let body = bodies.play(rank);
                self.kickers(Batch::kickers(body), self.kicker_pool(body), wanted, emit)?;
            }
        }
        Continue(())
    }

    /// The trio of `rank` with each kicker that it can take. No switch has a say in that.
    #[inline(always)]
    pub(super) fn with_one_kicker(&self, kind: Kind, rank: Rank) -> Batch {
        let trio = Play::new(Hand(3 << rank.shift()), kind, 1, rank);
        let ranks = self.hand.at_least(kind.kicker_size()) - RankSet::of(rank);
        Batch { ranks, ..Batch::kickers(trio) }
    }

    /// The cards that the switches let go with this body, all at once but for the jokers.
    fn kicker_pool(&self, body: Play) -> Hand {
        let rules = self.rules;
        let ranks = RankSet::run(body.rank(), body.length());
        let spare = if rules.body_kicker {
            self.hand - body.cards
        } else {
            self.hand.only(RankSet::ALL - ranks)
        };
        if body.kind().kicker_size() == 2 {
            return spare & Hand::of_each(RankSet::ALL, if rules.twin_pairs { 4 } else { 2 });
        }
        let mut most = Hand::of_each(RankSet::ALL, rules.solo_copies as usize);
        if !rules.adjacent_trio {
            let neighbours = RankSet(ranks.0 << 4 | ranks.0 >> 4) & RankSet::CHAINABLE;
            most = most & (Hand::DECK - Hand::of_each(neighbours, 2));
        }
        spare & most
    }

    /// Adds `wanted` more kickers from `pool` in ascending order, so that each set comes once.
    fn kickers<B>(
        &self,
        batch: Batch,
        pool: Hand,
        wanted: usize,
        emit: &mut impl FnMut(Batch) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let size = batch.varying as usize;
        for rank in pool.at_least(size) {
            let kicker = Hand(batch.varying << rank.shift());
            let mut rest = pool.only(RankSet::ALL - RankSet::below(rank)) - kicker;
            if rank == Rank::SMALL_JOKER && !self.rules.both_jokers {
                rest = Hand::EMPTY;
            }
            let batch = Batch { fixed: Hand(batch.fixed.0 + kicker.0), ..batch };
            match wanted {
                2 => emit(Batch { ranks: rest.at_least(size), ..batch })?,
                _ => self.kickers(batch, rest, wanted - 1, emit)?,
            }
        }
        Continue(())
    }
}
