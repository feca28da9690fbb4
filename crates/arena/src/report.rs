//! What a match found, and the running totals behind it.

use std::time::Duration;

use dizhu_rules::printable;
use serde::Serialize;

use crate::statistics::Mean;
use crate::variant::Played;
use crate::{Estimate, Measure, Sprt, SprtResult};

/// The most characters of a program's words that a report repeats.
const MAX_QUOTE: usize = 300;

/// The result of a match, from the first player's side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The two players.
    pub players: [Conduct; 2],
    /// How many deals were played in full.
    pub deals: u64,
    /// Over all games.
    pub overall: Results,
    /// Over the games in which the first player had the landlord's seat.
    pub landlord: Results,
    /// Over those in which the second did.
    pub farmer: Results,
    /// The sequential test, if there was one.
    pub sprt: Option<SprtResult>,
}

/// How the first player did in some games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// How many there were.
    pub games: u64,
    /// The share won. A game in which all passed counts half.
    pub wp: Estimate,
    /// The mean of [`Played::score`].
    pub adp: Estimate,
}

/// How a player behaved.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Conduct {
    /// The player's name.
    pub name: String,
    /// How many actions it was asked for. It is not asked when it can only pass.
    pub decisions: u64,
    /// The mean wall time of one.
    pub seconds_per_decision: f64,
    /// The games that it lost by misbehaving.
    pub forfeits: Forfeits,
}

/// A player's forfeits, by cause.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forfeits {
    /// It did not answer in time.
    pub timeouts: u64,
    /// It ended, or closed its output.
    pub crashes: u64,
    /// It answered with an error, or with something that is no answer.
    pub bad_answers: u64,
    /// It chose what the rules refuse.
    pub illegal: u64,
    /// What went wrong the first time, safe to print.
    pub first: Option<String>,
}

impl Forfeits {
    /// How many there were of any cause.
    pub fn total(&self) -> u64 {
        self.timeouts + self.crashes + self.bad_answers + self.illegal
    }

    fn add(&mut self, fault: &Fault) {
        *match fault.offence {
            Offence::Timeout => &mut self.timeouts,
            Offence::Crash => &mut self.crashes,
            Offence::BadAnswer => &mut self.bad_answers,
            Offence::Illegal => &mut self.illegal,
        } += 1;
        self.first.get_or_insert_with(|| fault.detail.clone());
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Offence {
    Timeout,
    Crash,
    BadAnswer,
    Illegal,
}

/// Why a game was forfeited.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    offence: Offence,
    detail: String,
}

impl Fault {
    pub(crate) fn illegal(reason: impl ToString) -> Self {
        Self::new(Offence::Illegal, reason)
    }

    pub(crate) fn new(offence: Offence, detail: impl ToString) -> Self {
        let detail: String = detail.to_string().trim().chars().take(MAX_QUOTE).collect();
        Self { offence, detail: printable(&detail).to_string() }
    }
}

#[derive(Default)]
struct Scores {
    wins: Mean,
    points: Mean,
}

impl Scores {
    fn add<'a>(&mut self, deal: impl Iterator<Item = &'a Played>) {
        let (mut games, mut wins, mut points) = (0.0, 0.0, 0.0);
        for score in deal.map(Played::score) {
            games += 1.0;
            wins += (1 + score.signum()) as f64 / 2.0;
            points += score as f64;
        }
        self.wins.add(wins, games);
        self.points.add(points, games);
    }

    fn results(&self) -> Results {
        Results { games: self.wins.games(), wp: self.wins.estimate(), adp: self.points.estimate() }
    }
}

/// The totals of a match so far, in constant memory.
#[derive(Default)]
pub(crate) struct Tally {
    pub deals: u64,
    overall: Scores,
    /// By the player who had the landlord's seat.
    by_landlord: [Scores; 2],
    conduct: [(Conduct, Duration); 2],
}

impl Tally {
    pub(crate) fn add(&mut self, deal: &[Played]) {
        self.deals += 1;
        self.overall.add(deal.iter());
        for (player, scores) in self.by_landlord.iter_mut().enumerate() {
            let landlord = |played: &Played| Some(played.players[played.game.board().landlord()?]);
            scores.add(deal.iter().filter(|played| landlord(played) == Some(player)));
        }
        for played in deal {
            for ((conduct, total), (decisions, time)) in
                self.conduct.iter_mut().zip(played.thinking)
            {
                conduct.decisions += decisions;
                *total += time;
            }
            if let Some((player, fault)) = &played.forfeit {
                self.conduct[*player].0.forfeits.add(fault);
            }
        }
    }

    pub(crate) fn judge(&self, test: Sprt) -> SprtResult {
        test.judge(match test.measure {
            Measure::Wp => &self.overall.wins,
            Measure::Adp => &self.overall.points,
        })
    }

    pub(crate) fn report(&self, names: [&str; 2], sprt: Option<Sprt>) -> Report {
        let players = std::array::from_fn(|player| {
            let (conduct, time) = self.conduct[player].clone();
            let seconds_per_decision = time.as_secs_f64() / conduct.decisions.max(1) as f64;
            Conduct { name: names[player].into(), seconds_per_decision, ..conduct }
        });
        let [landlord, farmer] = self.by_landlord.each_ref().map(Scores::results);
        let (overall, sprt) = (self.overall.results(), sprt.map(|test| self.judge(test)));
        Report { players, deals: self.deals, overall, landlord, farmer, sprt }
    }
}
