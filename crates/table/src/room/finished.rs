//! What a finished game leaves behind: scores, ratings and statistics.

use dizhu_rules::Side;
use dizhu_rules::variant::{Action, BySeat, Game, Record, Seat};
use serde::{Deserialize, Serialize};
use skillratings::elo::{EloRating, expected_score};

use crate::Millis;
use crate::room::mode::Mode;
use crate::room::practice::Origin;
use crate::room::round::Round;
use crate::room::settings::preset_of;
use crate::room::stored::Sitter;

/// Elo's K for a farmer. The landlord stakes as much as all of them, as in the score.
const RATING_AT_STAKE: f64 = 16.0;

/// What one seat got out of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Outcome"))]
pub(crate) struct Share {
    #[serde(flatten)]
    pub sitter: Sitter,
    pub score: i64,
    pub rating_change: i64,
    /// Autoplay took most of the person's turns, so they can lose by the game but earn nothing.
    #[serde(default)]
    pub autoplayed: bool,
}

/// Each seat's share of a game that is over. Ratings change only if all have one, and never
/// in practice.
pub(crate) fn shares(round: &Round, sitters: &BySeat<Sitter>) -> Option<BySeat<Share>> {
    let game = &round.game;
    let settlement = game.board().settlement()?;
    let variant = game.board().variant();
    let mut changes = BySeat::<i64>::new(variant);
    let ratings = BySeat::from_vec(variant, sitters.values().filter_map(Sitter::rating).collect());
    let ratings = ratings.filter(|_| round.origin.is_none());
    if let (Some(landlord), Some(winner), Some(ratings)) =
        (game.board().landlord(), settlement.winner, ratings)
    {
        let farmers = game.board().farmers();
        let rating = |seat: Seat| ratings[seat] as f64;
        let team = farmers.clone().map(rating).sum::<f64>() / farmers.clone().count() as f64;
        let (expected, _) =
            expected_score(&EloRating { rating: rating(landlord) }, &EloRating { rating: team });
        let surprise = f64::from(winner == Side::Landlord) - expected;
        let payment = (RATING_AT_STAKE * surprise).round() as i64;
        for farmer in farmers {
            changes[landlord] += payment;
            changes[farmer] -= payment;
        }
    }
    Some(BySeat::from_fn(variant, |seat| {
        let autoplayed = round.is_mostly_autoplayed(seat);
        let change = if sitters[seat].player().is_some() { changes[seat] } else { 0 };
        Share {
            sitter: sitters[seat].clone(),
            score: settlement.scores[seat],
            rating_change: if autoplayed { change.min(0) } else { change },
            autoplayed,
        }
    }))
}

/// A game that somebody won. It serialises as the protocol's finished game, without the record.
#[derive(Clone, Debug, Serialize)]
pub struct Finished {
    id: String,
    finished: Millis,
    mode: Mode,
    preset: Option<&'static str>,
    landlord: Seat,
    winner: Side,
    seats: BySeat<Share>,
    origin: Option<Origin>,
    #[serde(skip)]
    game: Game,
    #[serde(skip)]
    public: bool,
}

/// What a game adds to one person's statistics. One that autoplay played adds nothing good.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tally<'a> {
    /// The player's id.
    pub player: &'a str,
    /// Where they sat.
    pub seat: Seat,
    /// Whether they were the landlord.
    pub landlord: bool,
    /// Whether their side won.
    pub won: bool,
    /// Whether they won by a spring or an anti-spring.
    pub spring: bool,
    /// How many bombs and rockets they played.
    pub bombs: usize,
    /// The points that they won or lost.
    pub score: i64,
    /// What their rating gains or loses.
    pub rating_change: i64,
}

impl Finished {
    /// `None` if all passed.
    pub(crate) fn new(round: &Round, public: bool, now: Millis) -> Option<Self> {
        let board = round.game.board();
        Some(Self {
            id: round.id.clone(),
            finished: now,
            mode: Mode::of(board.setup()),
            preset: preset_of(board.setup()),
            landlord: board.landlord()?,
            winner: board.settlement()?.winner?,
            seats: round.shares.clone()?,
            origin: round.origin.clone(),
            game: round.game.clone(),
            // It would give away the link to its origin.
            public: public && round.origin.is_none(),
        })
    }

    /// The id that the game was dealt with.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// When it ended.
    pub fn time(&self) -> Millis {
        self.finished
    }

    /// For a host whose tables run on a clock that does not follow the calendar.
    #[doc(hidden)]
    pub fn set_time(&mut self, time: Millis) {
        self.finished = time;
    }

    /// Whether strangers may find it: it was played in a public room, and not as practice.
    #[doc(hidden)]
    pub fn is_public(&self) -> bool {
        self.public
    }

    /// Whether it started from a chosen deal or position, and so belongs in no statistics.
    #[doc(hidden)]
    pub fn is_practice(&self) -> bool {
        self.origin.is_some()
    }

    /// The ratings and statistics that it counts in.
    #[doc(hidden)]
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The deal and every action of a classic game.
    ///
    /// # Panics
    ///
    /// For any other game, which only a table [with variants](crate::NewRoom::with_variants) plays.
    pub fn record(&self) -> dizhu_rules::Record {
        self.variant_record().classic().expect("a table with variants needs `variant_record`")
    }

    /// The deal and every action of any game.
    pub fn variant_record(&self) -> Record {
        self.game.record()
    }

    /// One for each person who played.
    #[doc(hidden)]
    pub fn tallies(&self) -> impl Iterator<Item = Tally<'_>> {
        let board = self.game.board();
        self.seats.iter().filter_map(move |(seat, share)| {
            let earns = !share.autoplayed;
            let won = earns && board.side(seat) == Some(self.winner);
            let own = board.history().iter().filter(|event| event.seat == seat);
            let is_bomb = |action: Action| action.play().is_some_and(|play| play.kind().is_bomb());
            Some(Tally {
                player: share.sitter.player()?.id(),
                seat,
                landlord: seat == self.landlord,
                won,
                spring: won && board.stakes().spring.is_some(),
                bombs: own.filter(|event| earns && is_bomb(event.action)).count(),
                score: if earns { share.score } else { share.score.min(0) },
                rating_change: share.rating_change,
            })
        })
    }
}
