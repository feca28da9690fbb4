//! Teaches the reader where the hidden cards are, from one position of self-play.

use dizhu_ai::internals::{HiddenHands, Nets, Part, SeatFeatures};
use dizhu_net::Output;
use dizhu_rules::variant::Game;

use crate::loss::share_error;
use crate::worker::Worker;

impl Worker {
    pub(crate) fn learn_reading(&mut self, nets: &Nets, game: &Game, features: &SeatFeatures) {
        let (view, hands) = (features.view(), game.hands());
        let mut hidden = HiddenHands::of_game(&view, &hands, game.deal().aside().pile());
        let mut errors = Vec::new();
        let mut reader = self.evaluator.reader(nets, features);
        while let Some(rank) = hidden.next_rank() {
            let (opinion, mut sum) = (reader.opinion(&hidden, rank), Output::default());
            hidden.share_out(rank, |hidden, split| {
                let share = hidden.share_in(&hands, rank, split);
                let error = share_error(split, opinion, share);
                sum.iter_mut().zip(error).for_each(|(sum, error)| *sum += error);
                share
            });
            errors.push(sum);
        }
        let trace = &self.evaluator.traces[Part::Reader];
        self.gradients[Part::Reader].add(&nets[Part::Reader], trace, (0..).zip(errors));
    }
}
