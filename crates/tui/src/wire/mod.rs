//! The server's side of the socket protocol, as far as this client reads it. A newer server may add
//! fields, messages and names, and none of them is an error here. That is why these are not the
//! table's own types, which know every name and refuse any other.

mod options;
mod state;

use std::ops::Deref;

use dizhu_rules::{Card, CardSet, Hand, Rank, Seat};
use serde::Deserialize;
use serde_json::{Value, json};

pub(crate) use self::options::{Named, Options, Switch, name_of};
pub(crate) use self::state::{Chair, Game, Outcome, Phase, Sitter, Stakes, State, Turn};
use crate::Error;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Message {
    Welcome {
        chat: Vec<Chat>,
    },
    State(Box<State>),
    Chat(Chat),
    Checked(Checked),
    Hints {
        turn: u64,
        actions: Vec<Action>,
    },
    Arranged {
        groups: Vec<Cards>,
    },
    Error(Refusal),
    Bye(Refusal),
    #[serde(other)]
    Unknown,
}

/// Cards in the order to show them, none twice.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Vec<u8>")]
pub(crate) struct Cards(pub Vec<Card>);

impl TryFrom<Vec<u8>> for Cards {
    type Error = &'static str;

    fn try_from(ids: Vec<u8>) -> Result<Self, Self::Error> {
        let cards = Self(ids.iter().copied().filter_map(Card::from_id).collect());
        (cards.set().len() == ids.len()).then_some(cards).ok_or("these are not cards of one deck")
    }
}

impl Deref for Cards {
    type Target = [Card];

    fn deref(&self) -> &[Card] {
        &self.0
    }
}

impl Cards {
    pub(crate) fn set(&self) -> CardSet {
        self.iter().copied().collect()
    }

    pub(crate) fn hand(&self) -> Hand {
        self.set().hand()
    }
}

pub(crate) fn ids(cards: CardSet) -> Vec<u8> {
    cards.iter().map(Card::id).collect()
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Action {
    Bid {
        bid: u8,
    },
    Double {
        yes: bool,
    },
    Open {
        yes: bool,
    },
    Pass,
    Play(Play),
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Play {
    pub cards: Cards,
    pub kind: String,
    pub length: u8,
    pub rank: Rank,
}

impl Action {
    pub(crate) fn play(&self) -> Option<&Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }

    /// Whether it does something, rather than pass or decline.
    pub(crate) fn is_yes(&self) -> bool {
        match *self {
            Self::Bid { bid } => bid > 0,
            Self::Double { yes } | Self::Open { yes } => yes,
            Self::Play(_) => true,
            Self::Pass | Self::Unknown => false,
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        match self {
            Self::Bid { bid } => json!({"type": "bid", "bid": bid}),
            Self::Double { yes } => json!({"type": "double", "yes": yes}),
            Self::Open { yes } => json!({"type": "open", "yes": yes}),
            Self::Play(Play { cards, kind, length, rank }) => {
                json!({"type": "play", "cards": ids(cards.set()), "kind": kind, "length": length, "rank": rank})
            }
            Self::Pass | Self::Unknown => json!({"type": "pass"}),
        }
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Refusal {
    pub code: String,
    pub message: String,
    #[serde(default)]
    pub retry: bool,
}

impl From<Refusal> for Error {
    fn from(Refusal { code, message, .. }: Refusal) -> Self {
        Self::Refused { code, message }
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Checked {
    pub cards: Cards,
    pub plays: Vec<Action>,
    pub message: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Player {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Chat {
    pub player: Player,
    pub seat: Option<Seat>,
    pub text: String,
}

/// How others get to a room.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Invitation {
    pub link: String,
    pub shareable: bool,
}
