//! Numbered games between bots. Each depends only on the seed and its number.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, anyhow};
use dizhu_ai::{Bot, Level};
use dizhu_rules::{BySeat, Deal, Game, Language, Rules, Seat};

use crate::record_file::RecordFile;

const MAX_THREADS: u64 = dizhu_arena::Match::MAX_THREADS as u64;

/// What a command that plays many games between bots takes.
#[derive(clap::Args)]
pub(crate) struct SeriesArgs {
    /// How many threads, up to 256 [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u64).range(1..=MAX_THREADS))]
    threads: Option<u64>,
    /// Fixes the deals and the players' choices [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the games to a new file, one JSON record a line
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl SeriesArgs {
    pub(crate) fn threads(&self) -> NonZero<usize> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get) as u64;
        let threads = self.threads.unwrap_or_else(cores).min(MAX_THREADS);
        NonZero::new(threads as usize).unwrap_or(NonZero::<usize>::MIN)
    }

    /// With no `--seed`, each call draws a new one.
    pub(crate) fn seed(&self) -> Result<u64> {
        self.seed.map_or_else(fresh_seed, Ok)
    }

    pub(crate) fn create_file(&self, language: Language) -> Result<Option<RecordFile>> {
        self.save.as_deref().map(|path| RecordFile::create(path, language)).transpose()
    }
}

/// A seed from the operating system, small enough to retype and for any JSON reader.
pub(crate) fn fresh_seed() -> Result<u64> {
    Ok(getrandom::u32().map_err(|error| anyhow!("no source of randomness: {error}"))?.into())
}

/// The seed of one seat's bot in game number `index`.
#[inline]
pub(crate) fn bot_seed(seed: u64, index: u64, seat: usize, seats: usize) -> u64 {
    // The odd factor keeps the bots of neighbouring seeds far apart.
    seed.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(seats as u64 * index + seat as u64)
}

/// Three bots and the deals that they play, through the classic referee.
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
        for seat in Seat::all() {
            self.bots[seat].reseed(bot_seed(self.seed, index, seat.index(), Seat::all().len()));
        }
        while let Some(seat) = game.turn() {
            let action = self.bots[seat].decide(&game.view(seat));
            game.apply(action).context("a bot broke the rules")?;
        }
        Ok(game)
    }
}
