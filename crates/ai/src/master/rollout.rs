//! Plays on from a move in one deal of the hidden cards.

use dizhu_rules::{Action, Board, BySeat, Hand, Side, View};
use rustc_hash::FxHashMap;

use crate::Objective;
use crate::hard::{headroom, is_capped};
use crate::internals::{Choice, Evaluator, Nets, OpenPosition, Scoring, Value, best};

/// After how many choices the critic is asked. Its early answer is steadier and its late one truer,
/// and a rollout is worth the mean of the two.
const EARLY: usize = 7;
const LATE: usize = 16;

/// Names the moves that have been made since the search's position.
type Path = u32;

pub(super) struct Rollouts<'a> {
    nets: &'a Nets,
    root: View<'a>,
    objective: Objective,
    paths: FxHashMap<(Path, Action), Path>,
    /// A player sees only the moves and one hand, so other deals often repeat a choice.
    chosen: FxHashMap<(Path, Hand), Action>,
    choices: Vec<Choice>,
}

impl<'a> Rollouts<'a> {
    pub(super) fn new(nets: &'a Nets, root: View<'a>, objective: Objective) -> Self {
        let (paths, chosen, choices) = Default::default();
        Self { nets, root, objective, paths, chosen, choices }
    }

    /// What `action` is worth to the seat that searches if the hands are `hands`, and each player
    /// then does as the actor would *from that player's own view*.
    pub(super) fn value(
        &mut self,
        evaluator: &mut Evaluator,
        mut hands: BySeat<Hand>,
        mut action: Action,
        work: &mut u64,
    ) -> Value {
        let (mut board, mut path, mut depth) = (self.root.board().clone(), 0, 0);
        let mut early = None;
        // A snapshot can hide that a card of the kitty is gone. The board then refuses a view or a
        // move that the deal allows, and the critic takes over from there.
        while let Some(mover) = board.turn()
            && board.apply(action).is_ok()
        {
            hands[mover] -= action.play().map_or(Hand::EMPTY, |play| play.cards());
            let next = self.paths.len() as Path + 1;
            path = *self.paths.entry((path, action)).or_insert(next);
            let Some(seat) = board.turn() else { break };
            let Ok(view) = board.view(seat, hands[seat]) else { break };
            action = match forced(&view) {
                Some(action) => action,
                None if depth == LATE => break,
                None => {
                    if depth == EARLY {
                        early = Some(self.forecast(evaluator, &board, hands, work));
                    }
                    depth += 1;
                    self.choose(evaluator, path, view, work)
                }
            };
        }
        let late = self.forecast(evaluator, &board, hands, work);
        (early.unwrap_or(late) + late) * 0.5
    }

    fn choose(
        &mut self,
        evaluator: &mut Evaluator,
        path: Path,
        view: View,
        work: &mut u64,
    ) -> Action {
        *work += 1;
        *self.chosen.entry((path, view.hand())).or_insert_with(|| {
            let features = evaluator.features(view);
            evaluator.compare_moves(self.nets, &features, &mut self.choices);
            *work += self.choices.len() as u64;
            self.choices[best(&self.choices, Scoring::new(view.board(), self.objective))].action
        })
    }

    /// The result or the critic's forecast, for the seat that searches and at its stake.
    fn forecast(
        &self,
        evaluator: &mut Evaluator,
        board: &Board,
        hands: BySeat<Hand>,
        work: &mut u64,
    ) -> Value {
        *work += 2;
        let mut value = match board.settlement().and_then(|settlement| settlement.winner) {
            Some(side) => Value::won(board.spring_possible(side)) * sign(side),
            None => evaluator.critic(self.nets, OpenPosition::new(board, hands)).of_position(),
        };
        if is_capped(board) {
            value = Value { win: value.win, points: value.win, spring: 0.0 };
        }
        let bombs = board.stakes().bombs - self.root.board().stakes().bombs;
        let factor = 2f32.powi(bombs.into()).min(headroom(self.root.board()).max(1.0));
        value.raised(factor) * self.root.role().map_or(1.0, |role| sign(role.side()))
    }
}

/// What turns the landlord's value into a side's.
fn sign(side: Side) -> f32 {
    if side == Side::Landlord { 1.0 } else { -1.0 }
}

/// The only move, if there is no choice.
fn forced(view: &View) -> Option<Action> {
    match view.board().to_beat() {
        Some(_) => view.moves().is_empty().then_some(Action::Pass),
        None if view.hand().len() == 1 => view.actions().pop(),
        None => None,
    }
}
