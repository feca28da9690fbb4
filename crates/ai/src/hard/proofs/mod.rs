//! What is true of a move however the hidden cards lie. Each proof has a budget, past which the
//! networks decide.

mod endgame;
mod loss;
mod opposition;
mod run;
mod stoppers;

use dizhu_rules::variant::{Moves, Pile, Play, View};

use self::endgame::Endgame;
pub(super) use self::loss::certain_loss;
use self::opposition::Opposition;
use self::run::Runs;
use self::stoppers::Stoppers;
use super::Value;

/// What has been proved of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Proof {
    /// Nothing.
    Open,
    /// It starts a run of plays of which the opponents can beat none, or only the last. The
    /// player's bombs multiply the stake by this on the way.
    RunsOut(f32),
    /// It wins whatever the opponents hold and do, and with no help that the partner could miss.
    Wins,
    /// It loses to the best play in every deal of the hidden cards, and is then worth this in full.
    Loses(Value),
}

impl Proof {
    pub(crate) fn is_win(self) -> bool {
        matches!(self, Self::RunsOut(_) | Self::Wins)
    }

    pub(crate) fn is_loss(self) -> bool {
        matches!(self, Self::Loses(_))
    }
}

/// Looks for certain wins from one view. The moves that it is asked about share its budgets.
pub(super) struct WinProver<'a> {
    runs: Runs<'a>,
    stoppers: Stoppers<'a>,
    endgame: Endgame<'a>,
}

impl<'a> WinProver<'a> {
    pub(super) fn new(view: &View<'a>) -> Self {
        let opposition = Opposition::new(view);
        Self {
            runs: Runs::new(view, opposition),
            stoppers: Stoppers::new(view, opposition),
            endgame: Endgame::new(view),
        }
    }

    /// The quick proof, which also knows the stake.
    pub(super) fn run(&mut self, play: Option<Play>) -> Proof {
        let factor = play.and_then(|play| self.runs.factor_of(play));
        factor.map_or(Proof::Open, Proof::RunsOut)
    }

    /// The slower ones.
    pub(super) fn search(&mut self, play: Option<Play>) -> Proof {
        let wins = play.is_some_and(|play| self.stoppers.wins(play)) || self.endgame.wins(play);
        if wins { Proof::Wins } else { Proof::Open }
    }
}

/// A hand in a proof, and how many more bombs its player may play.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mine {
    hand: Pile,
    bombs_allowed: usize,
}

impl Mine {
    fn of(view: &View) -> Self {
        let bombs_allowed = view.board().bombs_allowed(view.seat()).unwrap_or(usize::MAX);
        Self { hand: view.hand(), bombs_allowed }
    }

    fn after(self, play: Play) -> Self {
        let bombs_allowed = self.bombs_allowed - usize::from(play.kind().is_bomb());
        Self { hand: self.hand - play.cards(), bombs_allowed }
    }

    fn moves<'a>(self, view: &View<'a>, over: Option<Play>) -> Moves<'a> {
        let moves = view.board().plays().moves(self.hand, over);
        if self.bombs_allowed == 0 { moves.without_bombs() } else { moves }
    }

    fn has_won(self, view: &View) -> bool {
        self.hand.len() <= view.board().may_keep(view.seat())
    }
}
