//! The exact fewest plays, by iterative deepening over the moves that the rules generate.

use std::cmp::Reverse;
use std::ops::ControlFlow::{Break, Continue};

use dizhu_rules::{Hand, Play, Rules};
use rustc_hash::FxHashMap;

use super::wastes_cards;

/// A search that remembers its dead ends, so that parts of one hand are cheap to ask about.
pub(crate) struct Fewest<'a> {
    rules: &'a Rules,
    /// The most plays that are known to be too few for a hand.
    too_few: FxHashMap<Hand, usize>,
}

impl<'a> Fewest<'a> {
    pub(crate) fn new(rules: &'a Rules) -> Self {
        Self { rules, too_few: FxHashMap::default() }
    }

    /// The fewest plays that use up the hand.
    pub(crate) fn count(&mut self, hand: Hand) -> usize {
        // Solos cannot be banned, so there is a split with one play for each card.
        (0..hand.len()).find(|plays| self.fits(hand, *plays)).unwrap_or(hand.len())
    }

    /// Of the shortest splits, one that takes large plays first and gives them low kickers.
    pub(crate) fn split(&mut self, mut hand: Hand) -> Vec<Play> {
        let count = self.count(hand);
        let next = |left| {
            let mut plays = self.rules.moves(hand, None).to_vec();
            plays.sort_by_cached_key(|play| {
                let cards = play.cards();
                (
                    wastes_cards(*play, hand),
                    Reverse(cards.len()),
                    play.kickers(),
                    cards,
                    play.kind(),
                )
            });
            let play = plays.into_iter().find(|play| self.fits(hand - play.cards(), left))?;
            hand -= play.cards();
            Some(play)
        };
        (0..count).rev().map_while(next).collect()
    }

    /// Whether at most `plays` plays can use up the hand.
    pub(crate) fn fits(&mut self, hand: Hand, plays: usize) -> bool {
        let Some(lowest) = hand.ranks().lowest() else { return true };
        if plays == 0 || self.too_few.get(&hand).is_some_and(|too_few| plays <= *too_few) {
            return false;
        }
        let rules = self.rules;
        // Order does not matter, so the play that takes a lowest card may as well come first.
        let found = rules.moves(hand, None).try_for_each(|play| {
            let fits = play.cards().count(lowest) > 0 && self.fits(hand - play.cards(), plays - 1);
            if fits { Break(()) } else { Continue(()) }
        });
        if found.is_continue() {
            self.too_few.insert(hand, plays);
        }
        found.is_break()
    }
}
