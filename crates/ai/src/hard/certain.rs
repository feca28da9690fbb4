//! Wins that no deal of the unseen cards can stop. The network nearly always finds them; this makes
//! it always.

use std::ops::ControlFlow::{Break, Continue};

use dizhu_rules::{Hand, Play, RankSet, Rules, View};

use super::features::{bombs, most_enemy_cards};

/// The most hands looked at for one decision. Past it, the network decides.
const BUDGET: u32 = 400;

/// Looks for a run of plays of which the opponents can beat none, or only the last.
pub(super) struct Prover<'a> {
    rules: &'a Rules,
    /// An opponent could hold any `most` of these.
    pool: Hand,
    most: usize,
    budget: u32,
}

impl<'a> Prover<'a> {
    pub(super) fn new(view: &View<'a>) -> Self {
        let board = view.board();
        let shown = board.open_hand().filter(|_| board.landlord() != Some(view.seat()));
        Self {
            rules: board.rules(),
            pool: shown.unwrap_or(view.unseen()),
            most: most_enemy_cards(view),
            budget: BUDGET,
        }
    }

    /// The most bombs in a run that starts with `play` and is certain to empty `hand`, if any does.
    pub(super) fn bombs_in_win(&mut self, hand: Hand, play: Play) -> Option<usize> {
        let rest = hand - play.cards();
        if !rest.is_empty() && self.can_be_beaten(play) {
            return None;
        }
        Some(self.run_out(rest, true)? + usize::from(play.kind().is_bomb()))
    }

    /// Any order of the unbeatable plays will do, so it is enough to choose the play that takes
    /// the lowest card. One play may be beatable while `last_is_free`: it goes last.
    fn run_out(&mut self, hand: Hand, last_is_free: bool) -> Option<usize> {
        let Some(lowest) = hand.ranks().lowest() else { return Some(0) };
        self.budget = self.budget.checked_sub(1)?;
        let mut best = None;
        let _ = self.rules.moves(hand, None).try_for_each(|play| {
            if play.cards().count(lowest) > 0 {
                let safe = !self.can_be_beaten(play);
                if safe || last_is_free {
                    let rest = self.run_out(hand - play.cards(), last_is_free && safe);
                    best = best.max(rest.map(|bombs| bombs + usize::from(play.kind().is_bomb())));
                }
            }
            if best == Some(bombs(hand)) || self.budget == 0 { Break(()) } else { Continue(()) }
        });
        best
    }

    fn can_be_beaten(&self, play: Play) -> bool {
        let mut pool = self.pool;
        if play.cards().len() > self.most {
            // Only a bomb is short enough, so skip the answers in kind and all their kickers.
            let fours = if self.most >= 4 { pool.at_least(4) } else { RankSet::EMPTY };
            pool = pool.only(fours | RankSet::JOKERS);
        }
        let fits =
            |answer: Play| if answer.cards().len() <= self.most { Break(()) } else { Continue(()) };
        self.rules.moves(pool, Some(play)).try_for_each(fits).is_break()
    }
}
