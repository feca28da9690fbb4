//! The JSON form.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Record, RecordError, RecordFault, VERSION};
use crate::{Action, BySeat, CardSet, Deal, Event, Game, Language, Rules, Seat, printable};

/// Other fields are ignored, so that a program can keep its own notes in a record.
#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    version: u64,
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<BySeat<String>>,
    hands: BySeat<CardSet>,
    kitty: CardSet,
    first_bidder: Seat,
    actions: Cow<'a, [Event]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<BySeat<i64>>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// Reads the JSON that starts on `line` of its source.
pub(super) fn parse(json: &str, line: usize) -> Result<Record, RecordError> {
    let error = match serde_json::from_str::<Stored>(json) {
        Ok(stored) => return stored.replay(line),
        Err(error) => error,
    };
    // A later version may have any shape, and its number says more than how the shape differs.
    if serde_json::from_str::<Versioned>(json).is_ok_and(|found| found.version != VERSION) {
        return Err(RecordFault::UnknownVersion.at(line));
    }
    let message =
        printable(&error.to_string()).replace(&format!(" line {} column", error.line()), " column");
    Err(RecordFault::Json(message).at(line + error.line().saturating_sub(1)))
}

impl Stored<'_> {
    fn replay(self, line: usize) -> Result<Record, RecordError> {
        if self.version != VERSION {
            return Err(RecordFault::UnknownVersion.at(line));
        }
        let deal = Deal::new(self.hands, self.kitty, self.first_bidder);
        let mut game =
            Game::new(self.rules, deal.map_err(|error| RecordFault::Deal(error).at(line))?);
        for (index, event) in self.actions.iter().enumerate() {
            apply(&mut game, event)
                .map_err(|fault| fault.at(line).in_part(&format!("actions[{index}]")))?;
        }
        let record = Record::from(game).with_players(self.players.unwrap_or_default());
        if let Some(scores) = self.scores {
            record.check_scores(scores).map_err(|fault| fault.at(line))?;
        }
        Ok(record)
    }
}

fn apply(game: &mut Game, event: &Event) -> Result<(), RecordFault> {
    let turn = game.turn();
    if let Some(seat) = turn.filter(|seat| *seat != event.seat) {
        return Err(RecordFault::OutOfTurn(seat));
    }
    let outcome = match event.action {
        Action::Play(play) if !event.cards.is_empty() => game.play_cards(play, event.cards),
        action => game.apply(action),
    };
    outcome.map_err(|error| RecordFault::Refused(turn, error))
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (board, deal) = (self.game.board(), self.game.deal());
        let stored = Stored {
            version: VERSION,
            rules: *board.rules(),
            players: (self.players != BySeat::default()).then(|| self.players.clone()),
            hands: BySeat::from_fn(|seat| deal.hand(seat)),
            kitty: deal.kitty(),
            first_bidder: deal.first_bidder(),
            actions: board.history().into(),
            scores: board.settlement().map(|settlement| settlement.scores),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = Stored::deserialize(deserializer)?.replay(1);
        record.map_err(|error| D::Error::custom(error.cause(Language::English)))
    }
}
