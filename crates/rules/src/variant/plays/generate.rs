//! From a hand with wild cards, or from two decks, to the plays that it holds.
//!
//! A play is built from natural cards and a number of wild ones. Which wild cards those are is
//! settled last, so that each set of cards comes once for each of its readings.

use std::ops::ControlFlow::{self, Continue};

use super::{Moves, Play, PlayRules};
use crate::variant::Pile;
use crate::{Kind, Rank, RankSet};

type ChooseKickers<'a> = &'a mut dyn FnMut(Kind, usize, Pile) -> Pile;

pub(super) struct Generator<'a, B> {
    moves: Moves<'a>,
    rules: &'a PlayRules,
    naturals: Pile,
    wilds: Pile,
    /// Set if only the thrifty plays are wanted.
    choose_kickers: Option<ChooseKickers<'a>>,
    visit: &'a mut dyn FnMut(Play) -> ControlFlow<B>,
}

/// A play that is being built. Its cards are the natural ones so far.
#[derive(Clone, Copy)]
struct Draft {
    play: Play,
    wilds: usize,
}

impl<'a, B> Generator<'a, B> {
    pub(super) fn new(
        moves: &Moves<'a>,
        choose_kickers: Option<ChooseKickers<'a>>,
        visit: &'a mut dyn FnMut(Play) -> ControlFlow<B>,
    ) -> Self {
        let rules = moves.rules;
        let naturals = moves.hand.without(rules.wilds());
        let wilds = moves.hand.only(rules.wilds());
        Self { moves: *moves, rules, naturals, wilds, choose_kickers, visit }
    }

    pub(super) fn run(&mut self) -> ControlFlow<B> {
        match self.moves.over {
            _ if !self.moves.has_others => {}
            None => self.leads()?,
            Some(over) if over.kind.is_bomb() || !self.rules.has_kind(over.kind) => {}
            Some(over) => _ = self.bodies(over.kind, over.length(), RankSet::above(over.rank))?,
        }
        self.wilds_alone()?;
        self.bombs()
    }

    fn is_thrifty(&self) -> bool {
        self.choose_kickers.is_some()
    }

    fn leads(&mut self) -> ControlFlow<B> {
        for &kind in Kind::ALL {
            if kind.is_bomb() || !self.rules.has_kind(kind) {
                continue;
            }
            let shortest = kind.shape().min_length.into();
            let longest = if shortest == 1 { 1 } else { RankSet::CHAINABLE.len() };
            for length in shortest..=longest {
                if !self.bodies(kind, length, RankSet::ALL)? {
                    break;
                }
            }
        }
        Continue(())
    }

    /// The plays whose body starts at one of `starts`. Says whether the hand has any such body.
    fn bodies(&mut self, kind: Kind, length: usize, starts: RankSet) -> ControlFlow<B, bool> {
        let most = self.moves.hand.len().min(self.rules.variant.largest_hand());
        if length * kind.cards_per_rank(&self.rules.rules) > most {
            return Continue(false);
        }
        let within_reach = self.naturals.at_least(kind.copies().saturating_sub(self.wilds.len()));
        let starts = match length {
            1 => {
                starts & ((within_reach - RankSet::JOKERS) | self.naturals.at_least(kind.copies()))
            }
            _ => starts & within_reach.chain_starts(length),
        };
        let mut found = false;
        for rank in starts {
            let mut play = Play::new(self.rules, Pile::EMPTY, kind, length, rank);
            play.cards = self.naturals & play.natural_body();
            let wilds = length * kind.copies() - play.cards.len();
            if wilds <= self.wilds.len() {
                found = true;
                let replaceable =
                    if self.is_thrifty() { RankSet::EMPTY } else { play.cards.ranks() };
                self.replace_naturals(Draft { play, wilds }, replaceable - RankSet::JOKERS)?;
            }
        }
        Continue(found)
    }

    /// The body as it is, and with wild cards in place of some natural ones of these ranks.
    fn replace_naturals(&mut self, body: Draft, ranks: RankSet) -> ControlFlow<B> {
        self.add_kickers(body)?;
        if body.wilds < self.wilds.len() {
            for rank in ranks & body.play.cards.ranks() {
                let play = Play { cards: body.play.cards - Pile::of(rank, 1), ..body.play };
                let body = Draft { play, wilds: body.wilds + 1 };
                self.replace_naturals(body, ranks - RankSet::below(rank))?;
            }
        }
        Continue(())
    }

    fn add_kickers(&mut self, body: Draft) -> ControlFlow<B> {
        let kind = body.play.kind;
        let wanted = body.play.length() * kind.kickers_per_rank(&self.rules.rules);
        if wanted == 0 {
            return self.finish(body);
        }
        let mut pool = self.kicker_pool(body.play) + (self.wilds - self.wilds.lowest(body.wilds));
        if let Some(choose) = &mut self.choose_kickers {
            pool = pool & choose(kind, wanted, pool);
        }
        let most_wilds = body.wilds + pool.only(self.rules.wilds()).len();
        self.kickers(body, pool.without(self.rules.wilds()), wanted, most_wilds)
    }

    /// The natural cards that the switches let go with this body, all at once but for the jokers.
    fn kicker_pool(&self, body: Play) -> Pile {
        let rules = &self.rules.rules;
        let ranks = RankSet::run(body.rank, body.length());
        if body.kind.kicker_size() == 2 {
            let most = Pile::of_each(RankSet::ALL, if rules.twin_pairs { 4 } else { 2 });
            return self.naturals.without(ranks) & most;
        }
        let mut spare = self.naturals.without(ranks);
        if rules.body_kicker && body.length > 1 {
            // Beside a wild card of the body, it would be the same play with the two swapped.
            spare += (self.naturals - body.cards).only(body.cards.at_least(body.kind.copies()));
        }
        let mut most = Pile::of_each(RankSet::ALL, rules.solo_copies as usize);
        if !rules.adjacent_trio {
            let neighbours = RankSet(ranks.0 << 4 | ranks.0 >> 4) & RankSet::CHAINABLE;
            most = most.without(neighbours) + (most & Pile::of_each(neighbours, 2));
        }
        spare & most
    }

    /// Adds `wanted` more kickers: natural ones from `pool` in ascending order, and then wild ones.
    fn kickers(
        &mut self,
        draft: Draft,
        pool: Pile,
        wanted: usize,
        most_wilds: usize,
    ) -> ControlFlow<B> {
        let size = draft.play.kind.kicker_size();
        if draft.wilds + wanted * size <= most_wilds {
            self.finish(Draft { wilds: draft.wilds + wanted * size, ..draft })?;
        }
        for rank in pool.ranks() {
            let mut rest = pool.only(RankSet::above(rank));
            if rank == Rank::SMALL_JOKER && size == 1 && !self.rules.rules.both_jokers {
                rest = Pile::EMPTY;
            }
            for copies in 1..=pool.count(rank).min(wanted * size) {
                let unpaired = copies % size;
                let wilds = draft.wilds + unpaired;
                if wilds > most_wilds || (unpaired > 0 && rank.is_joker()) {
                    continue;
                }
                let cards = Pile(draft.play.cards.0 + Pile::of(rank, copies).0);
                let draft = Draft { play: Play { cards, ..draft.play }, wilds };
                self.kickers(draft, rest, wanted - copies.div_ceil(size), most_wilds)?;
            }
        }
        Continue(())
    }

    /// Gives a draft its wild cards, unless that makes it a bomb or nothing but wild cards.
    fn finish(&mut self, Draft { play, wilds }: Draft) -> ControlFlow<B> {
        if play.cards.is_empty() {
            return Continue(());
        }
        for wilds in self.ways_to_take(wilds) {
            let cards = Pile(play.cards.0 + wilds.0);
            if wilds.is_empty() || self.rules.bomb(cards).is_none() {
                (self.visit)(Play { cards, ..play })?;
            }
        }
        Continue(())
    }

    /// The sets of `count` of the hand's wild cards, from the lowest to the highest.
    fn ways_to_take(&self, count: usize) -> impl Iterator<Item = Pile> + use<B> {
        let wilds = self.wilds;
        let lower =
            wilds.ranks().lowest().map_or(Pile::EMPTY, |rank| wilds.only(RankSet::of(rank)));
        let higher = wilds - lower;
        let of_lower = count.saturating_sub(higher.len())..=count.min(lower.len());
        let way = move |taken| Pile(lower.lowest(taken).0 + higher.lowest(count - taken).0);
        of_lower.rev().map(way).take(if self.is_thrifty() { 1 } else { usize::MAX })
    }

    /// One to three wild cards keep their own rank, and more are a bomb.
    fn wilds_alone(&mut self) -> ControlFlow<B> {
        let ranks = self.wilds.ranks();
        let (Some(low), Some(high)) = (ranks.lowest(), ranks.highest()) else {
            return Continue(());
        };
        let most_high = if high == low { 0 } else { self.wilds.count(high) };
        for of_low in 0..=self.wilds.count(low) {
            for of_high in 0..=most_high {
                let cards = Pile::of(low, of_low) + Pile::of(high, of_high);
                let kind = match cards.len() {
                    0 => continue,
                    size @ 1..=3 => [Kind::Solo, Kind::Pair, Kind::Trio][size - 1],
                    _ => {
                        self.offer_bomb(cards)?;
                        continue;
                    }
                };
                for rank in cards.ranks() {
                    self.offer(Play::new(self.rules, cards, kind, 1, rank))?;
                }
            }
        }
        Continue(())
    }

    fn bombs(&mut self) -> ControlFlow<B> {
        let spare = self.wilds.len();
        let within_reach = self.naturals.at_least(4usize.saturating_sub(spare).max(1));
        for rank in within_reach - RankSet::JOKERS {
            let held = self.naturals.count(rank);
            for naturals in 1..=held {
                let most_wilds = if self.is_thrifty() && naturals < held { 0 } else { spare };
                for wilds in 4usize.saturating_sub(naturals)..=most_wilds {
                    for wilds in self.ways_to_take(wilds) {
                        self.offer_bomb(Pile::of(rank, naturals) + wilds)?;
                    }
                }
            }
        }
        let rocket = self.rules.variant.rocket();
        if self.naturals.contains(rocket) { self.offer_bomb(rocket) } else { Continue(()) }
    }

    fn offer_bomb(&mut self, cards: Pile) -> ControlFlow<B> {
        match self.rules.bomb(cards) {
            Some(bomb) if self.moves.has_bombs => self.offer(bomb),
            _ => Continue(()),
        }
    }

    /// Visits a play if the rules have it and it beats the table.
    fn offer(&mut self, play: Play) -> ControlFlow<B> {
        let beats = self.moves.over.is_none_or(|over| play.beats(over));
        let is_wanted = self.moves.has_others || play.kind.is_bomb();
        if beats && is_wanted && self.rules.has_kind(play.kind) {
            (self.visit)(play)
        } else {
            Continue(())
        }
    }
}
