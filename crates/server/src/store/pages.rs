//! Lists of games, newest first and a page at a time.

use dizhu_table::Refusal;
use serde::Serialize;
use serde_json::Value;

use super::{Fault, key};

pub(super) const PAGE: usize = 20;

/// The last game of the page before.
pub(crate) struct Cursor {
    pub(super) time: i64,
    pub(super) game: String,
}

impl Cursor {
    pub(super) const START: Self = Self { time: i64::MAX, game: String::new() };

    /// Blank text asks for the first page.
    pub(crate) fn read(text: &str) -> Result<Self, Refusal> {
        let read = || {
            let (time, game) = text.split_once('-')?;
            Some(Self { time: time.parse().ok()?, game: key(game).into() })
        };
        if text.is_empty() {
            return Ok(Self::START);
        }
        read().ok_or_else(|| Refusal::BadMessage("before is not a cursor from this server".into()))
    }
}

#[derive(Serialize)]
pub(crate) struct Page {
    games: Vec<Value>,
    next: Option<String>,
}

impl Page {
    /// One row more than a page shows that there is a next.
    pub(super) fn of(
        rows: impl Iterator<Item = Result<(Cursor, Value), Fault>>,
    ) -> Result<Self, Fault> {
        let (cursors, mut games): (Vec<_>, Vec<_>) = rows.collect::<Result<_, _>>()?;
        let last = cursors.get(PAGE - 1).filter(|_| games.len() > PAGE);
        games.truncate(PAGE);
        Ok(Self { games, next: last.map(|Cursor { time, game }| format!("{time}-{game}")) })
    }
}

pub(super) fn with_field(summary: &str, name: &str, value: Value) -> Result<Value, Fault> {
    let mut game: serde_json::Map<_, _> = serde_json::from_str(summary)?;
    game.insert(name.into(), value);
    Ok(game.into())
}
