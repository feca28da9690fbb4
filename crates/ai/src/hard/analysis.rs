//! Win probabilities and expected scores for each move.

use std::collections::HashMap;

use dizhu_rules::{Action, View};
use serde::Serialize;

use super::ranking::{Ranked, rank};
use super::value::{headroom, stake};
use super::{Evaluator, Nets, Scoring, Value};
use crate::Objective;

/// A legal move and what to expect after it, if all three then play like `hard`. It serialises as in
/// the engine's answers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// A play or the pass.
    #[serde(rename = "move")]
    pub action: Action,
    /// The chance that the player's side wins, from 0 to 1.
    #[serde(serialize_with = "crate::rounding::serialize")]
    pub win: f32,
    /// The player's expected score in the settlement.
    #[serde(serialize_with = "crate::rounding::serialize")]
    pub points: f32,
}

impl Candidate {
    /// `value` is the viewing seat's, at its stake.
    pub(crate) fn new(view: &View, action: Action, value: Value) -> Self {
        let most = headroom(view.board());
        let score = Scoring::new(view.board(), Objective::Points).score(value);
        Self {
            action,
            win: (value.win + 1.0) / 2.0,
            points: stake(view) * score.min(most).max(-most),
        }
    }
}

/// The actor knows only how moves differ, so the judge supplies the level, at the actor's choice.
pub(super) fn analyze(
    evaluator: &mut Evaluator,
    nets: &Nets,
    view: View,
    objective: Objective,
) -> Vec<Candidate> {
    let (board, features) = (view.board(), evaluator.features(view));
    let for_points = Scoring::new(board, Objective::Points);
    let ranked = rank(evaluator, nets, &features, for_points);
    let level = certain_value(&view, &ranked[0])
        .unwrap_or_else(|| evaluator.judge(nets, &features, ranked[0].action.play()));

    let mut ceiling = f32::MAX;
    let describe = |each: &Ranked| {
        let value = certain_value(&view, each)
            .unwrap_or_else(|| (level + each.value - ranked[0].value).unproven());
        let candidate = Candidate::new(&view, each.action, value);
        // Where a proof has overruled the actor, its estimates must not claim otherwise.
        ceiling = candidate.points.min(ceiling);
        Candidate { points: ceiling, ..candidate }
    };
    let mut candidates: Vec<Candidate> = ranked.iter().map(describe).collect();

    // The numbers are the same for every objective, and only their order differs.
    let scoring = Scoring::new(board, objective);
    if scoring != for_points {
        let order = rank(evaluator, nets, &features, scoring);
        let places: HashMap<Action, usize> =
            order.iter().map(|each| each.action).zip(0..).collect();
        candidates.sort_by_key(|candidate| places[&candidate.action]);
    }
    candidates
}

/// What a move is worth if it has been proved to win.
pub(crate) fn certain_value(view: &View, ranked: &Ranked) -> Option<Value> {
    let (board, bombs, role) = (view.board(), ranked.certain_bombs?, view.role()?);
    let factor = if board.rules().bombs_double { (1 << bombs) as f32 } else { 1.0 };
    Some(Value::won(board.spring_possible(role.side())).raised(factor))
}
