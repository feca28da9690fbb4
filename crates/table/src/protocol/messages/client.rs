//! From the client. A variant with no fields still has braces, or serde would let unknown fields
//! through.

use dizhu_rules::variant::Seat;
use serde::Deserialize;

use crate::protocol::action::WireAction;
use crate::room::levels::BotLevel;
use crate::room::settings::Changes;

/// A client's message to its table, read from the protocol's JSON without the `id`.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Command(pub(crate) Request);

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Request {
    Act {
        turn: u64,
        action: WireAction,
    },
    Check {
        cards: Vec<u8>,
    },
    Hint {},
    Arrange {},
    Autoplay {
        on: bool,
    },
    Ready {
        ready: bool,
    },
    Sit {
        #[cfg_attr(test, ts(as = "Option<u8>", optional))]
        seat: Option<Seat>,
    },
    Stand {},
    Leave {},
    Chat {
        #[cfg_attr(test, ts(optional))]
        text: Option<String>,
        #[cfg_attr(test, ts(optional))]
        phrase: Option<String>,
    },
    Configure {
        settings: Changes,
    },
    Bot {
        #[cfg_attr(test, ts(as = "u8"))]
        seat: Seat,
        level: BotLevel,
    },
    Clear {
        #[cfg_attr(test, ts(as = "u8"))]
        seat: Seat,
    },
    Remove {
        player: String,
        #[serde(default)]
        ban: bool,
    },
    Pardon {
        player: String,
    },
    Mute {
        player: String,
        on: bool,
    },
    Lock {
        on: bool,
    },
    Nudge {
        turn: u64,
    },
}

/// The messages that concern the socket and not the table.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Control {
    /// The first message.
    Hello(Hello),
    /// Changes the language of what follows.
    Language {
        /// A language tag.
        language: String,
    },
    /// Asks for a `pong`.
    Ping {},
}

/// Who is calling, and for which room.
#[derive(PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Hello {
    /// The player's secret.
    pub token: String,
    /// The room's code, as it was typed.
    pub room: String,
    /// A language tag.
    pub language: Option<String>,
    /// Whether to take a seat if one is free.
    #[serde(default)]
    pub sit: bool,
    /// Whether each state is to have the game's history.
    #[serde(default)]
    pub history: bool,
    /// The names of the variants that the client can play, with any dealing and house options.
    #[serde(default)]
    pub variants: Vec<String>,
}
