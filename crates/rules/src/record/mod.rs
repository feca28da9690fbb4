//! A game written down: as JSON for programs, and as short text for people.

mod braces;
mod errors;
mod json;
mod keys;
mod lines;
mod parse;
mod reader;
mod write;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

pub use errors::{RecordError, RecordFault};
pub use reader::Records;

use crate::notation::typed::is_blank;
use crate::{BySeat, Game, Language, printable};

/// The version of both forms.
const VERSION: u64 = 1;

/// The most characters of a player's name that are kept.
const MAX_NAME: usize = 64;

/// A whole game, finished or not, with every hand. It is always a legal game: reading one replays it.
///
/// `Display` writes the text form in English, serde uses the JSON form, and `FromStr` reads either.
///
/// ```
/// use dizhu_rules::Record;
///
/// let record: Record = "
///     seat 0: 5555666777888QKA2
///     seat 1: 33339TJQQQKKKAAA2
///     seat 2: 4444678999TTTJJJ2
///     kitty: 2BR
///     bids: 3
///     plays: 2, 3333, pass, pass
///     9TJQQQKKKAAA, pass, pass
///     2"
/// .parse()?;
/// let settlement = record.game().board().settlement().expect("seat 1 went out");
/// assert!(settlement.scores.values().eq(&[-24, 12, 12]));
/// assert_eq!(record.to_json().parse::<Record>()?, record);
/// # Ok::<(), dizhu_rules::RecordError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    game: Game,
    players: BySeat<String>,
}

impl Game {
    /// The game so far, written down. It shows every hand, so keep it from the players until the end.
    pub fn record(&self) -> Record {
        self.clone().into()
    }
}

impl Record {
    /// The most bytes that one record may take, as UTF-8.
    pub const MAX_BYTES: usize = 64 * 1024;

    /// Reads any number of records of either form, one at a time, from UTF-8, UTF-16 or GBK.
    pub fn read_all<R: Read>(source: R) -> Records<R> {
        Records::new(source)
    }

    /// The game, as it stood after the last action.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, to go on with it.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The players' names, empty where they are unknown.
    pub fn players(&self) -> &BySeat<String> {
        &self.players
    }

    /// The same record with these names, each single-spaced, made printable and cut to 64 characters.
    #[must_use]
    pub fn with_players(self, players: BySeat<String>) -> Self {
        let tidy = |name: String| {
            let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
            let name: String = printable(&name).chars().take(MAX_NAME).collect();
            name.trim_matches(is_blank).to_owned()
        };
        Self { players: players.map(tidy), ..self }
    }

    /// The JSON form, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record holds nothing that JSON cannot")
    }

    /// The text form without suits, which is the shortest. It has no line break at the end.
    pub fn to_text(&self, language: Language) -> String {
        write::text(self, language, false)
    }

    /// The text form with suits, which keeps all that the JSON form does.
    pub fn to_text_with_suits(&self, language: Language) -> String {
        write::text(self, language, true)
    }

    /// Checks the scores that a record states against those that its moves give.
    fn check_scores(&self, stated: BySeat<i64>) -> Result<(), RecordFault> {
        let actual = self.game.board().settlement().map(|settlement| settlement.scores);
        if actual == Some(stated) { Ok(()) } else { Err(RecordFault::WrongScores(actual)) }
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, players: BySeat::default() }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(Language::English))
    }
}

/// Exactly one record, in either form.
impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let mut records = Self::read_all(text.as_bytes());
        let record = records.next().unwrap_or(Err(RecordFault::NoRecord.at(1)))?;
        match records.next().transpose()? {
            None => Ok(record),
            Some(_) => Err(RecordFault::SeveralRecords.at(records.line())),
        }
    }
}
