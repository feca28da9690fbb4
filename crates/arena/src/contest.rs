//! A match: deals are played on many threads, and counted in their order.

use std::io;
use std::num::NonZero;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use dizhu_ai::variant::Unserved;
use dizhu_rules::variant::Setup;
use thiserror::Error;

use crate::duplicate::{Played, play_deal};
use crate::entrant::Entrant;
use crate::report::Tally;
use crate::{Player, Report, Sprt, Verdict};

/// How many finished deals may wait to be counted before the threads pause.
const BACKLOG: usize = 256;

/// The conditions of a match. They fix its results, whatever the number of threads, as long as the
/// players' actions depend only on what they are told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The game. A deal is played twice with no auction or with two seats, and otherwise twice for
    /// each seat.
    pub setup: Setup,
    /// How many deals to play, at most.
    pub deals: u64,
    /// Fixes the deals and the players' random choices.
    pub seed: u64,
    /// How many deals to play at once. Each thread runs its own copy of an outside program.
    pub threads: NonZero<usize>,
    /// How long an outside program may take over one answer, its start included.
    pub timeout: Duration,
    /// A test that ends the match once it has a verdict.
    pub sprt: Option<Sprt>,
}

/// Why a match could not be held.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum MatchError {
    /// An outside program could not be started.
    #[error("cannot start `{player}`")]
    Program {
        /// The player's name.
        player: String,
        /// What the system said.
        source: io::Error,
    },
    /// A Botzone bot was entered under rules that it cannot be told of.
    #[error("`{0}` plays only Botzone's games: choose the rules `botzone` or `botzone2`")]
    NotBotzoneRules(String),
    /// A player that knows only the classic types was entered in another game.
    #[error("`{0}` plays only the classic game")]
    NotClassic(String),
    /// A bot's weights were not trained for the game.
    #[error("`{player}` cannot play")]
    Unserved {
        /// The player's name.
        player: String,
        /// What the bot said.
        source: Unserved,
    },
    /// The condition of this name is past its limit, such as [`Match::MAX_DEALS`].
    #[error("`{0}` is past its limit")]
    PastLimit(&'static str),
    /// The system refused another thread.
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
}

impl Match {
    /// The most deals in a match.
    pub const MAX_DEALS: u64 = 1_000_000_000;
    /// The most threads.
    pub const MAX_THREADS: usize = 256;
    /// The longest timeout.
    pub const MAX_TIMEOUT: Duration = Duration::from_secs(3600);

    /// 1,000 deals from seed 0 on every core, with 10 seconds for an answer.
    pub fn new(setup: Setup) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = NonZero::new(cores.min(Self::MAX_THREADS)).unwrap_or(NonZero::<usize>::MIN);
        Self { setup, deals: 1000, seed: 0, threads, timeout: Duration::from_secs(10), sprt: None }
    }

    /// Plays the match.
    pub fn play(&self, first: &Player, second: &Player) -> Result<Report, MatchError> {
        self.play_watched(first, second, &AtomicBool::new(false), |_| {})
    }

    /// Plays the match, and shows the games of each deal to `watch`, in order. Setting `stop` ends
    /// it at once, with a report on the deals so far.
    pub fn play_watched(
        &self,
        first: &Player,
        second: &Player,
        stop: &AtomicBool,
        mut watch: impl FnMut(&[Played]),
    ) -> Result<Report, MatchError> {
        self.check()?;
        let over = AtomicBool::new(false);
        let stopped = &|| stop.load(Relaxed) || over.load(Relaxed);
        let enter = |player: &Player| {
            player.check(&self.setup)?;
            let refusal = |source| MatchError::Program { player: player.name().into(), source };
            Entrant::new(player, self.timeout, stopped).map_err(refusal)
        };
        let crews = (0..self.deals.min(self.threads.get() as u64))
            .map(|_| Ok([enter(first)?, enter(second)?]))
            .collect::<Result<Vec<_>, MatchError>>()?;
        // A deal joins the queue before it is played, so a slow one holds the others back instead
        // of letting their games pile up.
        let (queue, in_order) = mpsc::sync_channel(BACKLOG + crews.len());
        let unplayed = Mutex::new(0..self.deals);
        let next_deal = &|| {
            let mut unplayed = unplayed.lock().ok()?;
            let (index, (sender, receiver)) = (unplayed.next()?, mpsc::sync_channel(1));
            queue.send(receiver).is_ok().then_some((index, sender))
        };
        let mut tally = Tally::default();
        thread::scope(|scope| {
            for mut entrants in crews {
                let work = move || {
                    while let Some((index, sender)) = next_deal() {
                        let games = play_deal(self.setup, self.seed, index, &mut entrants);
                        // A stop cuts waits short, and those must not count as forfeits.
                        if stopped() || sender.send(games).is_err() {
                            break;
                        }
                    }
                };
                thread::Builder::new().spawn_scoped(scope, work).map_err(MatchError::Thread)?;
            }
            for (_, deal) in (0..self.deals).zip(in_order) {
                let Ok(games) = deal.recv() else { break };
                tally.add(&games);
                watch(&games);
                let decided = |test| tally.judge(test).verdict != Verdict::Undecided;
                if stopped() || self.sprt.is_some_and(decided) {
                    break;
                }
            }
            over.store(true, Relaxed);
            Ok(())
        })?;
        Ok(tally.report([first.name(), second.name()], self.sprt))
    }

    fn check(&self) -> Result<(), MatchError> {
        match self {
            _ if self.deals > Self::MAX_DEALS => Err(MatchError::PastLimit("deals")),
            _ if self.threads.get() > Self::MAX_THREADS => Err(MatchError::PastLimit("threads")),
            _ if self.timeout > Self::MAX_TIMEOUT => Err(MatchError::PastLimit("timeout")),
            _ => Ok(()),
        }
    }
}
