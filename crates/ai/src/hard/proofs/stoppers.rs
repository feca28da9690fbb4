//! Wins in which the opponents may answer, but the player always answers back and keeps the lead.

use std::ops::ControlFlow::{Break, Continue};

use dizhu_rules::variant::{Pile, Play, View};
use rustc_hash::FxHashMap;

use super::opposition::opponents;
use super::{Mine, Opposition};
use crate::hard::features::Deck;
use crate::hard::sensible::try_for_each_thrifty;

/// The most plays tried for one decision, by how many bombs the hand has.
const BUDGETS: [u32; 5] = [40, 150, 500, 2_000, 6_000];
/// A hand with no bomb and more cards than this is not worth a try.
const MOST_CARDS_WITHOUT_BOMBS: usize = 9;

pub(super) struct Stoppers<'a> {
    view: View<'a>,
    deck: Deck,
    start: Opposition<'a>,
    budget: u32,
    /// Whether the player wins on leading, by the hand, their cards, and the most that one has spent.
    leads: FxHashMap<(Mine, Pile, usize), bool>,
}

impl<'a> Stoppers<'a> {
    pub(super) fn new(view: &View<'a>, start: Opposition<'a>) -> Self {
        let deck = Deck::new(view.board().plays());
        let budget = match deck.bombs(view.hand()) {
            0 if view.hand().len() > MOST_CARDS_WITHOUT_BOMBS => 0,
            bombs => BUDGETS[bombs.min(BUDGETS.len() - 1)],
        };
        Self { view: *view, deck, start, budget, leads: FxHashMap::default() }
    }

    pub(super) fn wins(&mut self, play: Play) -> bool {
        let mine = Mine::of(&self.view);
        self.budget > 0 && self.spares_bombs(mine, play) && self.holds(mine, play, self.start, 0)
    }

    /// Whether `play` wins against every answer. One of them has played at most `spent` cards.
    fn holds(&mut self, mine: Mine, play: Play, them: Opposition<'a>, spent: usize) -> bool {
        let rest = mine.after(play);
        if rest.has_won(&self.view) {
            return true;
        }
        let Some(budget) = self.budget.checked_sub(1) else { return false };
        self.budget = budget;
        // What beats their highest answer beats any, and they are taken to have its cards still.
        let in_kind = them.highest_answer(play);
        let size = in_kind.map_or(0, |answer| answer.cards().len());
        if in_kind.is_some_and(|answer| !self.stops(rest, answer, them, spent + size)) {
            return false;
        }
        let bombs = them.try_each_bomb(play, |bomb| {
            let mut poorer = them;
            poorer.pool -= bomb.cards();
            let spent = spent + size.max(bomb.cards().len());
            if self.stops(rest, bomb, poorer, spent) { Continue(()) } else { Break(()) }
        });
        bombs.is_continue() && self.leads_to_win(rest, them, spent)
    }

    fn stops(&mut self, mine: Mine, answer: Play, them: Opposition<'a>, spent: usize) -> bool {
        let board = self.view.board();
        let may_be_out = opponents(&self.view).any(|seat| {
            board.cards_to_go(seat) <= spent && answer.cards().len() <= board.cards_left(seat)
        });
        !may_be_out && self.has_winning_play(mine, Some(answer), them, spent)
    }

    fn leads_to_win(&mut self, mine: Mine, them: Opposition<'a>, spent: usize) -> bool {
        let key = (mine, them.pool, spent);
        if let Some(&wins) = self.leads.get(&key) {
            return wins;
        }
        let wins = self.has_winning_play(mine, None, them, spent);
        self.leads.insert(key, wins);
        wins
    }

    fn has_winning_play(
        &mut self,
        mine: Mine,
        over: Option<Play>,
        them: Opposition<'a>,
        spent: usize,
    ) -> bool {
        let mut plays = Vec::new();
        let _ = try_for_each_thrifty(self.deck, mine.hand, mine.moves(&self.view, over), |play| {
            plays.extend(self.spares_bombs(mine, play).then_some(play));
            Continue(())
        });
        plays.sort_by_key(|play| (play.kind().is_bomb(), std::cmp::Reverse(play.cards().len())));
        plays.into_iter().any(|play| self.holds(mine, play, them, spent))
    }

    /// Whether a play leaves the stoppers whole, or needs none.
    fn spares_bombs(&self, mine: Mine, play: Play) -> bool {
        let rest = mine.after(play);
        let bombs_after = self.deck.bombs(rest.hand) + usize::from(play.kind().is_bomb());
        bombs_after >= self.deck.bombs(mine.hand) || rest.has_won(&self.view)
    }
}
