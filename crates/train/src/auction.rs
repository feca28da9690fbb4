//! Teaches the bidder. An auction needs no card play to be scored: the critic says what the deal is
//! worth with each landlord, so every bid can be tried and followed to the end of the auction.

use dizhu_ai::Objective;
use dizhu_ai::internals::{Choice, Nets, Part, Scoring, Value, best, stake};
use dizhu_rules::Phase;
use dizhu_rules::variant::{Game, Seat};
use rand::Rng;

use crate::loss::{Compared, comparison_errors};
use crate::worker::{Worker, apply, open_position};

/// In stakes. Loose enough that middling hands make middling bids, as people's do.
const TEMPERATURE: f32 = 0.25;
const EXPLORATION: f64 = 0.04;
/// The share of auctions in which the others pass whatever they hold, as people sometimes do.
/// Without them the bidder learns to bid on nothing, sure of being outbid.
const TIMID: f64 = 0.12;

impl Worker {
    /// Takes the game through its auction and doubling, learning from each decision.
    pub(crate) fn learn_auction(&mut self, nets: &Nets, game: &mut Game) {
        let scoring = Scoring::before_play(game.board().rules(), Objective::Points);
        let mut choices = Vec::new();
        while let Some(seat) = bidder(game) {
            let stakes = game.board().stakes();
            let unit = stakes.multiplier() as f32;
            let only_bidder = self.rng.random_bool(TIMID).then_some(seat);
            let mut compared = Vec::new();
            for (alternative, action) in game.view(seat).actions().into_iter().enumerate() {
                let mut line = game.clone();
                apply(&mut line, action);
                self.finish_auction(nets, &mut line, only_bidder, scoring, &mut choices);
                let target = self.settle(nets, &line, seat).in_units_of(unit);
                compared.push(Compared {
                    alternative,
                    score: Value::default(),
                    target,
                    weight: 1.0,
                });
            }
            // A deal that all pass has no size, and says nothing of that of the others.
            compared[0].target.size =
                compared.iter().fold(1.0, |most, each| each.target.size.max(most));
            self.evaluator.compare_bids(nets, game.view(seat), &mut choices);
            compared
                .iter_mut()
                .zip(&choices)
                .for_each(|(compared, choice)| compared.score = choice.value);
            let trace = &self.evaluator.traces[Part::Bidder];
            self.gradients[Part::Bidder].add(
                &nets[Part::Bidder],
                trace,
                comparison_errors(&compared, |number| trace.output(number)),
            );

            let chosen = if self.rng.random_bool(EXPLORATION) {
                self.rng.random_range(0..choices.len())
            } else {
                self.sample(&choices, best(&choices, scoring), scoring, TEMPERATURE)
            };
            apply(game, choices[chosen].action);
        }
    }

    fn finish_auction(
        &mut self,
        nets: &Nets,
        game: &mut Game,
        only_bidder: Option<Seat>,
        scoring: Scoring,
        choices: &mut Vec<Choice>,
    ) {
        while let Some(seat) = bidder(game) {
            if game.board().phase() == Phase::Auction
                && only_bidder.is_some_and(|only| only != seat)
            {
                // The pass comes first, unless the hand must bid.
                apply(game, game.view(seat).actions()[0]);
                continue;
            }
            self.evaluator.compare_bids(nets, game.view(seat), choices);
            let chosen = self.sample(choices, best(choices, scoring), scoring, TEMPERATURE);
            apply(game, choices[chosen].action);
        }
    }

    /// What `seat` can expect from a game whose auction is over, in points. The size is left in stakes.
    fn settle(&mut self, nets: &Nets, game: &Game, seat: Seat) -> Value {
        let Some(side) = game.board().side(seat) else { return Value::default() };
        let for_landlord = self.evaluator.critic(nets, open_position(game)).of_position();
        for_landlord.for_side(side).in_units_of(stake(&game.view(seat)).recip())
    }
}

fn bidder(game: &Game) -> Option<Seat> {
    game.turn().filter(|_| matches!(game.board().phase(), Phase::Auction | Phase::Doubling))
}
