//! From the server.

use dizhu_rules::variant::Seat;
use dizhu_rules::{Language, Localize};
use serde::Serialize;

use super::State;
use crate::protocol::action::WireAction;
use crate::{Millis, Player, Refusal};

/// What a table says.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Message<'a> {
    Welcome {
        you: &'a Player,
        #[cfg_attr(test, ts(as = "Vec<ChatLine<'a>>"))]
        chat: Vec<Message<'a>>,
    },
    State(Box<State<'a>>),
    Chat(ChatLine<'a>),
    Checked(Verdict<'a>),
    Hints {
        turn: u64,
        actions: Vec<WireAction>,
    },
    Arranged {
        groups: Vec<Vec<u8>>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Chat"))]
pub(crate) struct ChatLine<'a> {
    pub player: &'a Player,
    #[cfg_attr(test, ts(as = "Option<u8>"))]
    pub seat: Option<Seat>,
    pub text: &'a str,
    pub phrase: Option<&'a str>,
    pub at: Millis,
}

/// The readings of some cards, or why they have none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "Checked", optional_fields))]
pub(crate) struct Verdict<'a> {
    pub cards: &'a [u8],
    #[cfg_attr(test, ts(type = "Extract<Action, { type: 'play' }>[]"))]
    pub plays: Vec<WireAction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

/// What a socket says for itself.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields are the protocol's")]
pub enum Signal {
    Ok,
    Pong,
    Error { code: &'static str, message: String },
    Bye { code: &'static str, message: String, retry: bool },
}

impl Signal {
    /// The answer to a message that was refused.
    pub fn error(refusal: &Refusal, language: Language) -> Self {
        Self::Error { code: refusal.code(), message: refusal.localize(language) }
    }

    /// The last message on a socket.
    pub fn bye(reason: &Refusal, language: Language) -> Self {
        use Refusal::{Busy, Moved, RateLimited, Shutdown, Storage, TooSlow};
        let retry = matches!(reason, Busy | Moved | RateLimited | Shutdown | Storage | TooSlow);
        Self::Bye { code: reason.code(), message: reason.localize(language), retry }
    }
}
