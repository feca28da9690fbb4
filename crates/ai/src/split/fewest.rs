//! The exact fewest plays, by iterative deepening over the moves that the rules generate.

use std::ops::ControlFlow::{Break, Continue};

use dizhu_rules::{Hand, Play, Rules};
use rustc_hash::FxHashMap;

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

    /// One of the shortest splits.
    pub(crate) fn split(&mut self, hand: Hand) -> Vec<Play> {
        // Solos cannot be banned, so there is a split with one play for each card.
        (0..=hand.len()).find_map(|plays| self.within(hand, plays)).unwrap_or_default()
    }

    /// A split into at most `plays` plays, if there is one.
    pub(crate) fn within(&mut self, hand: Hand, plays: usize) -> Option<Vec<Play>> {
        let Some(lowest) = hand.ranks().lowest() else { return Some(Vec::new()) };
        if plays <= self.too_few.get(&hand).copied().unwrap_or(0) {
            return None;
        }
        let rules = self.rules;
        // Order does not matter, so the play that takes a lowest card may as well come first.
        let found = rules.moves(hand, None).try_for_each(|play| {
            let rest = hand - play.cards();
            if play.cards().count(lowest) == 0 || (plays == 1 && !rest.is_empty()) {
                return Continue(());
            }
            self.within(rest, plays - 1).map_or(Continue(()), |mut split| {
                split.push(play);
                Break(split)
            })
        });
        if found.is_continue() {
            self.too_few.insert(hand, plays);
        }
        found.break_value()
    }
}
