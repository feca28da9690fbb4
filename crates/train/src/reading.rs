//! Teaches the reader where the hidden cards are, from one position of self-play.

use dizhu_ai::internals::{HiddenHands, Nets, Part, SeatFeatures};
use dizhu_rules::Game;

use crate::loss::share_error;
use crate::worker::Worker;

impl Worker {
    pub(crate) fn learn_reading(&mut self, nets: &Nets, game: &Game, features: &SeatFeatures) {
        let (view, hands) = (features.view(), game.hands());
        let mut hidden = HiddenHands::of_game(&view, &hands);
        let mut errors = Vec::new();
        let mut reader = self.evaluator.reader(nets, features);
        while let Some(rank) = hidden.next_rank() {
            let share = hidden.share_in(hands[view.seat().next()], rank);
            errors.push(share_error(reader.shares(&hidden, rank), hidden.effects(rank), share));
            hidden.give(rank, share);
        }
        let trace = &self.evaluator.traces[Part::Reader];
        self.gradients[Part::Reader].add(&nets[Part::Reader], trace, (0..).zip(errors));
    }
}
