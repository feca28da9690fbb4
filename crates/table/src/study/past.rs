//! A game that was played here or imported, and its replay.

use std::iter;

use dizhu_rules::variant::{BySeat, Game, Record, Seat};
use dizhu_rules::{Language, Localize, RecordFault};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Refusal;
use crate::protocol::action::highest_first;
use crate::protocol::messages::{Move, Scene};
use crate::room::finished::Share;
use crate::room::mode::Mode;
use crate::room::practice::Origin;
use crate::room::settings::{preset_of, rules_of};

/// In bytes, for a file of records to import.
pub const LARGEST_FILE: usize = 256 * 1024;
const MOST_IMPORTED_AT_ONCE: usize = 20;

/// A game with nothing left to hide.
#[derive(Clone, Debug)]
pub struct Past {
    pub(super) record: Record,
    /// Only of a game that was played here.
    pub(super) seats: Option<BySeat<Share>>,
    pub(super) origin: Option<Origin>,
}

impl Past {
    /// From what was stored: a record, and if it was played here its [`Finished`](crate::Finished).
    pub fn restore(record: &str, finished: Option<&str>) -> Result<Self, serde_json::Error> {
        #[derive(Default, Deserialize)]
        struct Played {
            seats: Option<BySeat<Share>>,
            origin: Option<Origin>,
        }
        let Played { seats, origin } =
            finished.map(serde_json::from_str).transpose()?.unwrap_or_default();
        Ok(Self { record: serde_json::from_str(record)?, seats, origin })
    }

    /// Every game in a file or a pasted text, unless any of them is wrong.
    pub fn import(file: &[u8]) -> Result<Vec<Self>, Refusal> {
        let records = Record::read_all(file).take(MOST_IMPORTED_AT_ONCE + 1);
        let records = records.collect::<Result<Vec<_>, _>>();
        match records.map_err(|error| Refusal::BadRecord(error.into()))? {
            none if none.is_empty() => Err(Refusal::BadRecord(RecordFault::NoRecord.into())),
            many if many.len() > MOST_IMPORTED_AT_ONCE => {
                Err(Refusal::TooManyRecords(MOST_IMPORTED_AT_ONCE))
            }
            records => Ok(records.into_iter().map(Self::from).collect()),
        }
    }

    /// The deal and every action.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// What a list shows of a game that is known only by its record.
    pub fn summary(&self, id: &str) -> Value {
        let board = self.record.game().board();
        json!({
            "id": id,
            "mode": Mode::of(board.setup()),
            "preset": preset_of(board.setup()),
            "names": self.record.players(),
            "landlord": board.landlord(),
            "winner": board.settlement().and_then(|it| it.winner),
            "scores": board.settlement().map(|it| it.scores),
        })
    }

    /// The protocol's replay.
    pub fn replay(&self, id: &str, language: Language) -> Value {
        let frame = |game: Game| {
            let hand = |seat| highest_first(game.view(seat).cards());
            let hands: Vec<_> = game.board().seats().map(hand).collect();
            let mut frame = json!(Scene::new(&game));
            (frame["turn"], frame["hands"]) = (json!(game.turn()), json!(hands));
            frame
        };
        let (game, named) = (self.record.game(), self.named(language));
        let mut replay = self.summary(id);
        replay["seats"] = json!(self.seats);
        replay["origin"] = json!(self.origin);
        replay["rules"] = rules_of(game.board().setup());
        replay["kitty"] = json!(highest_first(game.deal().kitty()));
        replay["history"] = json!(game.history().map(|it| Move::from(&it)).collect::<Vec<_>>());
        replay["frames"] = moments(game).map(frame).collect();
        replay["text"] = named.to_text(language).into();
        replay["json"] = named.to_json().into();
        replay
    }

    /// The record with the names of those who played it here.
    fn named(&self, language: Language) -> Record {
        let Some(seats) = &self.seats else { return self.record.clone() };
        let name = |seat: Seat| {
            let sitter = &seats[seat].sitter;
            let bot = || sitter.bot().map(|level| level.localize(language));
            sitter.player().map(|it| it.name().to_owned()).or_else(bot).unwrap_or_default()
        };
        self.record
            .clone()
            .with_players(BySeat::from_fn(self.record.game().board().variant(), name))
    }
}

impl From<Record> for Past {
    fn from(record: Record) -> Self {
        Self { record, seats: None, origin: None }
    }
}

/// The game as it was dealt, and then as it stood after each action.
pub(crate) fn moments(game: &Game) -> impl Iterator<Item = Game> {
    let mut events = game.history();
    iter::successors(Some(Game::new(*game.deal())), move |before| {
        let mut after = before.clone();
        after.repeat(&events.next()?).ok().map(|()| after)
    })
}
