//! The games of a simulation. Each depends only on the seed and its number.

use anyhow::{Context, Result};
use dizhu_ai::Level;
use dizhu_ai::variant::Bot;
use dizhu_rules::variant::{BySeat, Deal, Game};

use super::batches::Batch;
use super::tally::Outcome;
use crate::fixed_deal::Dealer;
use crate::record_file;
use crate::series::{Series, bot_seed};

/// The bots, and the deals that they play.
#[derive(Clone)]
pub(super) struct Games {
    dealer: Dealer,
    seed: u64,
    /// In the order of the seats.
    bots: Vec<Bot>,
    /// The same games through the classic referee, where the referee takes most of the time.
    fast: Option<Series>,
}

impl Games {
    pub(super) fn new(dealer: Dealer, levels: &[Level], seed: u64) -> Self {
        let bots = levels.iter().map(|level| Bot::new(*level, seed)).collect();
        let is_random = levels.iter().all(|level| *level == Level::Random);
        let fast = dealer.setup.classic().filter(|_| is_random).map(|rules| {
            let levels = dizhu_rules::BySeat::from_fn(|_| Level::Random);
            Series::new(rules, levels, seed, dealer.fixed.and_then(|deal| deal.classic()))
        });
        Self { dealer, seed, bots, fast }
    }

    /// Whether a game takes less time than waking a thread does.
    pub(super) fn are_quick(&self) -> bool {
        self.fast.is_some()
    }

    pub(super) fn empty_batch(&self) -> Batch {
        Batch::new(self.dealer.setup.variant())
    }

    /// Plays game number `index` to its end.
    pub(super) fn play(&mut self, index: u64) -> Result<Game> {
        let shuffled = Deal::from_series(self.dealer.setup, self.seed, index);
        let mut game = Game::new(self.dealer.arrange(shuffled)?);
        let seats = self.bots.len();
        for (seat, bot) in self.bots.iter_mut().enumerate() {
            bot.reseed(bot_seed(self.seed, index, seat, seats));
        }
        while let Some(seat) = game.turn() {
            let action = self.bots[seat.index()].decide(&game.view(seat));
            game.apply(action).context("a bot broke the rules")?;
        }
        Ok(game)
    }

    /// Adds game number `index` to a batch, with its record if there are `players` to name in it.
    #[inline]
    pub(super) fn play_into(
        &mut self,
        batch: &mut Batch,
        index: u64,
        players: Option<&BySeat<String>>,
    ) -> Result<()> {
        if let Some(series) = self.fast.as_mut().filter(|_| players.is_none()) {
            batch.tally.count(Outcome::of_classic(series.play(index)?.board()));
            return Ok(());
        }
        let game = self.play(index)?;
        batch.tally.count(Outcome::of(game.board()));
        batch.records.extend(players.map(|players| record_file::line(&game, players)));
        Ok(())
    }
}
