//! Runs of plays of which the opponents can beat none, or only the last.

use std::ops::ControlFlow::{Break, Continue};

use dizhu_rules::variant::{Pile, Play, View};

use super::{Mine, Opposition};
use crate::hard::features::Deck;
use crate::hard::sensible::try_for_each_thrifty;
use crate::hard::value::headroom;

/// The most hands looked at for one decision.
const BUDGET: u32 = 400;

pub(super) struct Runs<'a> {
    view: View<'a>,
    deck: Deck,
    opposition: Opposition<'a>,
    budget: u32,
}

/// What a run's bombs multiply the stake by, and how many they are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gain {
    factor: u32,
    bombs: usize,
}

impl<'a> Runs<'a> {
    pub(super) fn new(view: &View<'a>, opposition: Opposition<'a>) -> Self {
        Self { view: *view, deck: Deck::new(view.board().plays()), opposition, budget: BUDGET }
    }

    /// The most that a run which starts with `play` multiplies the stake by, if there is one.
    pub(super) fn factor_of(&mut self, play: Play) -> Option<f32> {
        let rest = Mine::of(&self.view).after(play);
        if !rest.has_won(&self.view) && self.opposition.can_beat(play) {
            return None;
        }
        let keep = self.view.board().may_keep(self.view.seat());
        let onward = self.run_out(rest, keep, true)?;
        Some((self.with(play, onward).factor as f32).min(headroom(self.view.board())))
    }

    /// Any order of the unbeatable plays will do, so it is enough to say what becomes of the lowest
    /// card. One play may be beatable while `last_is_free`: it goes last.
    fn run_out(&mut self, mine: Mine, keep: usize, last_is_free: bool) -> Option<Gain> {
        let Some(lowest) = mine.hand.ranks().lowest().filter(|_| mine.hand.len() > keep) else {
            return Some(Gain { factor: 1, bombs: 0 });
        };
        self.budget = self.budget.checked_sub(1)?;
        let mut best = None;
        if keep > 0 {
            let rest = Mine { hand: mine.hand - Pile::of(lowest, 1), ..mine };
            best = self.run_out(rest, keep - 1, last_is_free);
        }
        let most_bombs = self.deck.bombs(mine.hand);
        let _ = try_for_each_thrifty(self.deck, mine.hand, mine.moves(&self.view, None), |play| {
            if play.cards().count(lowest) > 0 {
                let is_safe = !self.opposition.can_beat(play);
                if is_safe || last_is_free {
                    let onward = self.run_out(mine.after(play), keep, last_is_free && is_safe);
                    best = best.max(onward.map(|onward| self.with(play, onward)));
                }
            }
            let is_best = best.is_some_and(|best| best.bombs >= most_bombs);
            if is_best || self.budget == 0 { Break(()) } else { Continue(()) }
        });
        best
    }

    fn with(&self, play: Play, onward: Gain) -> Gain {
        Gain {
            factor: onward.factor.saturating_mul(self.view.board().plays().factor(play)),
            bombs: onward.bombs + usize::from(play.kind().is_bomb()),
        }
    }
}
