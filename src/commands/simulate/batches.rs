//! Games on many threads, handed back in order and in bounded memory.

use std::ops::{ControlFlow, Range};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};
use dizhu_rules::BySeat;

use super::tally::Tally;
use crate::record_file;
use crate::series::Series;

/// How many finished batches a thread may be ahead by.
const BACKLOG: usize = 4;

/// What to play, and on how many threads.
pub(super) struct Plan<'a> {
    pub games: u64,
    pub threads: u64,
    /// Whether a game takes less time than waking a thread does.
    pub quick: bool,
    /// The names for the records, if records are wanted.
    pub players: Option<&'a BySeat<String>>,
}

/// Some games in a row.
#[derive(Default)]
pub(super) struct Batch {
    pub tally: Tally,
    pub records: String,
}

impl Plan<'_> {
    /// Gives `take` every batch in the order of the games, until it breaks or something fails.
    pub(super) fn run(
        &self,
        series: &Series,
        mut take: impl FnMut(Batch) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let largest = if self.quick && self.players.is_none() { 8192 } else { 64 };
        let size = (self.games / self.threads / 16).clamp(1, largest);
        let batches = self.games.div_ceil(size);
        thread::scope(|scope| {
            // The threads take the batches in turn, so asking them in turn restores the order.
            let mut outputs = Vec::new();
            for first in 0..self.threads.min(batches) {
                let (sender, receiver) = mpsc::sync_channel(BACKLOG);
                let mut series = series.clone();
                let work = move || {
                    (first..batches).step_by(self.threads as usize).try_for_each(|batch| {
                        let games = batch * size..self.games.min((batch + 1) * size);
                        sender.send(self.play(&mut series, games)).ok()
                    })
                };
                thread::Builder::new().spawn_scoped(scope, work).context("--threads")?;
                outputs.push(receiver);
            }
            for output in outputs.iter().cycle().take(batches as usize) {
                if take(output.recv()??)?.is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    fn play(&self, series: &mut Series, games: Range<u64>) -> Result<Batch> {
        let mut batch = Batch::default();
        for index in games {
            let game = series.play(index)?;
            batch.tally.count(game.board());
            if let Some(players) = self.players {
                batch.records += &record_file::line(&game, players);
            }
        }
        Ok(batch)
    }
}
