//! The opponents as one, who could hold any of the cards that may be theirs.

use std::ops::ControlFlow::{self, Break, Continue};

use dizhu_rules::variant::{Pile, Play, PlayRules, Seat, View};

#[derive(Clone, Copy)]
pub(super) struct Opposition<'a> {
    plays: &'a PlayRules,
    pub pool: Pile,
    /// The most cards that one of them holds.
    most: usize,
}

pub(super) fn opponents(view: &View) -> impl Iterator<Item = Seat> {
    view.board().others(view.seat()).filter(|seat| view.board().side(*seat) != view.side())
}

impl<'a> Opposition<'a> {
    pub(super) fn new(view: &View<'a>) -> Self {
        let board = view.board();
        let shown = board.open_hand().filter(|_| board.landlord() != Some(view.seat()));
        let most = opponents(view).map(|seat| board.cards_left(seat)).max().unwrap_or(0);
        Self { plays: board.plays(), pool: shown.unwrap_or(view.unseen()), most }
    }

    pub(super) fn can_beat(&self, play: Play) -> bool {
        let answers = self.plays.moves(self.pool, Some(play));
        let answers = if play.cards().len() > self.most { answers.only_bombs() } else { answers };
        let fits = |answer: Play| answer.cards().len() <= self.most;
        answers
            .try_for_each(|answer| if fits(answer) { Break(()) } else { Continue(()) })
            .is_break()
    }

    /// Their highest answer of the same kind, if that is not a bomb.
    pub(super) fn highest_answer(&self, play: Play) -> Option<Play> {
        let higher = |over: &Play| {
            self.plays
                .moves(self.pool, Some(*over))
                .without_bombs()
                .try_for_each(Break)
                .break_value()
        };
        let lowest = higher(&play).filter(|_| play.cards().len() <= self.most);
        std::iter::successors(lowest, higher).last()
    }

    /// Calls `visit` with each bomb that they could play over `play`, until it breaks.
    pub(super) fn try_each_bomb(
        &self,
        play: Play,
        mut visit: impl FnMut(Play) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let bombs = self.plays.moves(self.pool, Some(play)).only_bombs();
        bombs.try_for_each(
            |bomb| if bomb.cards().len() <= self.most { visit(bomb) } else { Continue(()) },
        )
    }
}
