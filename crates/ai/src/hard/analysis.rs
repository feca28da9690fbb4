//! Win probabilities and expected scores for each move.

use dizhu_rules::{Action, View};

use super::ranking::{Ranked, rank};
use super::value::stake;
use super::{Evaluator, Nets, Scoring, Value};
use crate::Objective;

/// A legal move and what to expect after it, if all three then play like `hard`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// A play or the pass.
    pub action: Action,
    /// The chance that the player's side wins, from 0 to 1.
    pub win: f32,
    /// The player's expected score in the settlement.
    pub points: f32,
}

/// The actor knows only how moves differ, so the judge supplies the level, at the actor's choice.
pub(super) fn analyze(
    evaluator: &mut Evaluator,
    nets: &Nets,
    view: View,
    objective: Objective,
) -> Vec<Candidate> {
    let (board, features) = (view.board(), evaluator.features(view));
    let ranked = rank(evaluator, nets, &features, Scoring::new(board, objective));
    let level = evaluator.judge(nets, &features, ranked[0].action.play());
    let (scoring, stake) = (Scoring::new(board, Objective::Points), stake(&view));
    let most = board
        .stakes()
        .cap
        .map_or(f32::MAX, |cap| cap.get() as f32 / board.stakes().multiplier() as f32);

    let level = certain_value(&view, &ranked[0]).unwrap_or(level);
    let mut candidates: Vec<Candidate> = Vec::with_capacity(ranked.len());
    for each in &ranked {
        let value = certain_value(&view, each).unwrap_or(level + each.value - ranked[0].value);
        let win = value.win.clamp(-1.0, 1.0);
        let points = stake * scoring.score(Value { win, ..value }).clamp(-most, most);
        let mut candidate = Candidate { action: each.action, win: (win + 1.0) / 2.0, points };
        // Where a proof has overruled the actor, its estimates must not claim otherwise.
        match (candidates.last(), objective) {
            (Some(better), Objective::Points) => {
                candidate.points = candidate.points.min(better.points)
            }
            (Some(better), Objective::Win) => candidate.win = candidate.win.min(better.win),
            (None, _) => {}
        }
        candidates.push(candidate);
    }
    candidates
}

fn certain_value(view: &View, ranked: &Ranked) -> Option<Value> {
    let (board, bombs, role) = (view.board(), ranked.certain_bombs?, view.role()?);
    let factor = if board.rules().bombs_double { (1 << bombs) as f32 } else { 1.0 };
    Some(Value::won(board.spring_possible(role.side())).raised(factor))
}
