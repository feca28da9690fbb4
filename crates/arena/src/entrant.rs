//! A player at work on one thread.

use std::io;
use std::time::Duration;

use dizhu_ai::variant::Bot;
use dizhu_rules::Phase;
use dizhu_rules::variant::{Action, Board, CardSet, PositionError, View};

use crate::botzone::Judge;
use crate::player::{Memory, NOT_CLASSIC, Player, Source};
use crate::program::Program;
use crate::protocol;
use crate::report::{Fault, Offence};

pub(crate) struct Entrant<'a> {
    player: Player,
    /// The player's program, while it is running.
    program: Option<Program>,
    judge: Judge,
    timeout: Duration,
    stopped: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Entrant<'a> {
    /// Starts the player's program if it has one, so that a wrong command is an error at once.
    pub(crate) fn new(
        player: &Player,
        timeout: Duration,
        stopped: &'a (dyn Fn() -> bool + Sync),
    ) -> io::Result<Self> {
        let program = match &player.source {
            Source::Command(words) => Some(Program::start(words)?),
            // Each seat starts its own when its turn comes.
            Source::Botzone(words) => Program::start(words).map(|_| None)?,
            Source::Bot(..) | Source::Policy(_) => None,
        };
        Ok(Self { player: player.clone(), program, judge: Judge::default(), timeout, stopped })
    }

    pub(crate) fn name(&self) -> &str {
        self.player.name()
    }

    /// `kitty` is as much of it as the seat has seen.
    pub(crate) fn decide(
        &mut self,
        view: &View,
        kitty: CardSet,
        seed: u32,
    ) -> Result<Action, Fault> {
        let playing = view.board().phase() == Phase::Play;
        match (&mut self.player.bidder, &mut self.player.source) {
            (Some(bidder), _) if !playing => Ok(ask(bidder, view, seed)),
            (_, Source::Bot(bot, memory)) if playing && *memory != Memory::History => {
                let board = snapshot(view, *memory).map_err(Fault::illegal)?;
                Ok(ask(bot, &board.view(view.seat(), view.hand()).map_err(Fault::illegal)?, seed))
            }
            (_, Source::Bot(bot, _)) => Ok(ask(bot, view, seed)),
            (_, Source::Botzone(words)) => {
                let action = view
                    .as_classic(|view| self.judge.decide(words, view, self.timeout, self.stopped));
                Ok(action.ok_or_else(|| Fault::illegal(NOT_CLASSIC))??.into())
            }
            (_, Source::Policy(policy)) => policy.decide(view, seed),
            (_, Source::Command(words)) => {
                let program = self.program.take().map_or_else(|| Program::start(words), Ok);
                let program = program.map_err(|error| Fault::new(Offence::Crash, error))?;
                let query = protocol::query(view, kitty, seed);
                let answer = self.program.insert(program).ask(query, self.timeout, self.stopped)?;
                protocol::action(view, seed, &answer)
            }
        }
    }

    /// Whether the player follows a game only through its own turns, and so must get them all.
    pub(crate) fn needs_every_turn(&self) -> bool {
        matches!(self.player.source, Source::Botzone(_))
    }

    /// Kills the programs that run for only one game.
    pub(crate) fn end_game(&mut self) {
        self.judge.end_game();
    }

    /// Kills a program that has forfeited. Its next turn starts it afresh.
    pub(crate) fn reset(&mut self) {
        self.program = None;
    }
}

fn ask(bot: &mut Bot, view: &View, seed: u32) -> Action {
    bot.reseed(seed.into());
    bot.decide(view)
}

/// The board as a server that keeps no history would describe it.
fn snapshot(view: &View, memory: Memory) -> Result<Board, PositionError> {
    let board = view.board();
    let mut snapshot = board.snapshot().ok_or(PositionError::NoLandlord)?;
    if memory == Memory::CardsSeen {
        snapshot.seen = board.played();
        snapshot.kitty = Some(board.kitty()).filter(|kitty| !kitty.is_empty());
    }
    Board::from_snapshot(*board.setup(), &snapshot)
}
