//! The `master` bot: `hard`'s best moves, each played out over likely deals of the hidden cards.

mod dealer;
mod guess;
mod race;
mod rollout;

use std::collections::HashMap;

use dizhu_rules::{Action, Phase, View};
use rand_xoshiro::Xoshiro256PlusPlus;

use self::dealer::Dealer;
pub use self::guess::Guess;
use self::race::Race;
use self::rollout::Rollouts;
use crate::hard::{self, Ranked, certain_value, rank, with_evaluator};
use crate::internals::{Evaluator, Scoring, SeatFeatures, stake};
use crate::{Candidate, Network, Objective};

/// The most moves that are searched, and the most of them that differ only in their kickers.
const MOST_MOVES: usize = 8;
const MOST_KICKERS: usize = 3;
/// Over the root of the budget: the least gain, in stakes, for which a move is tried again.
const TOLERANCE: f32 = 0.4;
/// The fewest deals between two looks at who is still in the race.
const ROUND: usize = 4;

/// A move as the search sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Examined {
    pub candidate: Candidate,
    /// The standard error of the difference between its chance of winning and the best move's.
    pub win_error: f32,
    /// The same for the points.
    pub points_error: f32,
}

/// One decision's search.
pub(crate) struct Search<'a> {
    pub network: &'a Network,
    pub objective: Objective,
    /// In evaluations of a network.
    pub budget: u64,
    pub rng: &'a mut Xoshiro256PlusPlus,
    /// Asked before each deal. A yes ends the search with what it has.
    pub stop: &'a dyn Fn() -> bool,
}

impl Search<'_> {
    /// The action for a view whose turn it is.
    pub(crate) fn decide(&mut self, view: &View) -> Action {
        if view.board().phase() != Phase::Play || view.moves().is_empty() {
            return hard::decide(self.network, view, self.objective);
        }
        with_evaluator(|evaluator| {
            let features = evaluator.features(*view);
            let (ranked, entered) = self.enter(evaluator, &features, None);
            ranked[self.race(evaluator, features, &ranked[..entered], None).leader()].action
        })
    }

    /// Every move of a view that is to lead or follow, best first. The search goes on with
    /// `must_include`, however bad it looks, so that its loss is known well.
    pub(crate) fn examine(&mut self, view: &View, must_include: Option<Action>) -> Vec<Examined> {
        with_evaluator(|evaluator| {
            let (nets, features) = (&self.network.nets, evaluator.features(*view));
            let (ranked, entered) = self.enter(evaluator, &features, must_include);
            let kept = ranked[..entered].iter().position(|each| Some(each.action) == must_include);
            let mut race = self.race(evaluator, features, &ranked[..entered], kept);
            let leader = if ranked[0].certain_bombs.is_some() { 0 } else { race.leader() };
            race.add_untried(ranked[entered..].iter().map(|each| each.value));

            let favourite = certain_value(view, &ranked[0])
                .unwrap_or_else(|| evaluator.judge(nets, &features, ranked[0].action.play()));
            let level = certain_value(view, &ranked[leader]).unwrap_or_else(|| {
                race.level(leader, favourite + ranked[leader].value - ranked[0].value)
            });
            let scoring = Scoring::new(view.board(), self.objective);
            let examine = |(number, each): (usize, &Ranked)| {
                let edge = race.edge(number, leader);
                let mut behind = edge.mean;
                // A move that was left out or overruled by a proof must not claim to be better.
                if scoring.score(behind) > 0.0 {
                    behind = behind * 0.0;
                }
                let certain = certain_value(view, each);
                let is_exact =
                    number == leader || certain.and(certain_value(view, &ranked[leader])).is_some();
                let scale = if is_exact { 0.0 } else { 1.0 };
                let value = certain.unwrap_or((level + behind).unproven());
                let examined = Examined {
                    candidate: Candidate::new(view, each.action, value),
                    win_error: scale * edge.win_error / 2.0,
                    points_error: scale * edge.error * stake(view),
                };
                (number != leader, scoring.score(value), examined)
            };
            let mut moves: Vec<_> = ranked.iter().enumerate().map(examine).collect();
            moves.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
            moves.into_iter().map(|(_, _, examined)| examined).collect()
        })
    }

    /// What the next player and the previous one probably hold, in the card play.
    pub(crate) fn guess_hands(&mut self, view: &View) -> Vec<Guess> {
        with_evaluator(|evaluator| {
            guess::guess_hands(evaluator, &self.network.nets, *view, self.rng)
        })
    }

    /// Every move, with `hard`'s choice and the others to search first, and how many those are.
    fn enter(
        &self,
        evaluator: &mut Evaluator,
        features: &SeatFeatures,
        must_include: Option<Action>,
    ) -> (Vec<Ranked>, usize) {
        let scoring = Scoring::new(features.view().board(), self.objective);
        let ranked = rank(evaluator, &self.network.nets, features, scoring);
        let is_won = ranked[0].certain_bombs.is_some();
        let (mut bodies, mut places) = (HashMap::new(), if is_won { 1 } else { MOST_MOVES });
        let (mut entered, rest): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|each| {
            if places > 0 {
                let body = each.action.play().map(|play| (play.kind(), play.body()));
                let alike = bodies.entry(body).and_modify(|count| *count += 1).or_insert(1);
                if *alike <= MOST_KICKERS {
                    places -= 1;
                    return true;
                }
            }
            Some(each.action) == must_include
        });
        let count = entered.len();
        entered.extend(rest);
        (entered, count)
    }

    fn race(
        &mut self,
        evaluator: &mut Evaluator,
        features: SeatFeatures,
        moves: &[Ranked],
        kept: Option<usize>,
    ) -> Race {
        let (nets, view) = (&self.network.nets, features.view());
        let scoring = Scoring::new(view.board(), self.objective);
        let mut race = Race::new(moves.iter().map(|each| each.value), scoring);
        let (dealer, mut rollouts) =
            (Dealer::new(features), Rollouts::new(nets, view, self.objective));
        let (mut work, mut next_look) = (0, 0);
        for deals in 0.. {
            // A look costs as much as the deals so far, so looks grow further apart.
            if deals == next_look {
                race.thin_out(TOLERANCE / (self.budget as f32).sqrt(), kept);
                next_look += ROUND.max(deals / 8);
            }
            if race.running() < 2 || work >= self.budget || (self.stop)() {
                break;
            }
            let hands = dealer.deal(evaluator, nets, self.rng, &mut work);
            race.run(|number| rollouts.value(evaluator, hands, moves[number].action, &mut work));
        }
        race
    }
}
