//! Numbered games between bots. Each depends only on the seed and its number.

use anyhow::{Context, Result, anyhow};
use dizhu_ai::{Bot, Level};
use dizhu_rules::{BySeat, Deal, Game, Rules, Seat};

/// A seed from the operating system, small enough to retype and for any JSON reader.
pub(crate) fn fresh_seed() -> Result<u64> {
    Ok(getrandom::u32().map_err(|error| anyhow!("no source of randomness: {error}"))?.into())
}

/// Three bots and the deals that they play.
#[derive(Clone)]
pub(crate) struct Series {
    rules: Rules,
    seed: u64,
    deal: Option<Deal>,
    bots: BySeat<Bot>,
}

impl Series {
    /// Every game has `deal`, or if that is `None` its own shuffle.
    pub(crate) fn new(rules: Rules, levels: BySeat<Level>, seed: u64, deal: Option<Deal>) -> Self {
        Self { rules, seed, deal, bots: levels.map(|level| Bot::new(level, seed)) }
    }

    /// Plays game number `index` to its end.
    #[inline]
    pub(crate) fn play(&mut self, index: u64) -> Result<Game> {
        let shuffled = || Deal::from_series(self.seed, index).for_rules(&self.rules);
        let mut game = Game::new(self.rules, self.deal.unwrap_or_else(shuffled));
        // The odd factor keeps the bots of neighbouring seeds far apart.
        let first_seed = self.seed.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(3 * index);
        for seat in Seat::all() {
            self.bots[seat].reseed(first_seed.wrapping_add(seat.index() as u64));
        }
        while let Some(seat) = game.turn() {
            let action = self.bots[seat].decide(&game.view(seat));
            game.apply(action).context("a bot broke the rules")?;
        }
        Ok(game)
    }
}
