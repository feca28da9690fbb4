//! What a selection of cards would be, if it were played.

use dizhu_rules::variant::{Action, ActionError, CardSet, Play, PlayError, View};
use dizhu_rules::{Language, Localize};
use serde_json::{Value, json};

use crate::Refusal;
use crate::protocol::action::{WireAction, card_set, playable};
use crate::protocol::messages::{Message, Verdict};

/// The answer to the protocol's `check`.
#[derive(Clone, Debug)]
pub struct Checked {
    /// As the client sent them.
    ids: Vec<u8>,
    cards: CardSet,
    verdict: Result<Vec<Play>, PlayError>,
}

impl Checked {
    pub(crate) fn new(view: &View, ids: Vec<u8>) -> Result<Self, Refusal> {
        let board = view.board();
        let cards = card_set(&ids, board.variant())?;
        if let Some(card) = (cards - view.cards()).iter().next() {
            return Err(ActionError::CardNotHeld(card).into());
        }
        let over = board.to_beat().filter(|_| board.trick_owner() != Some(view.seat()));
        Ok(Self { ids, cards, verdict: playable(&view.plays(), cards.pile(), over) })
    }

    /// The `checked` message.
    pub fn message(&self, language: Language) -> Value {
        let wire = |play: &Play| WireAction::new(Action::Play(*play), self.cards);
        let plays: Vec<_> = self.verdict.iter().flatten().map(wire).collect();
        let error = self.verdict.as_ref().err();
        let code = error.map(|error| match error {
            PlayError::NoPlay(_) => "no_play",
            _ => "does_not_beat",
        });
        let message = error.map(|error| error.localize(language));
        json!(Message::Checked(Verdict { cards: &self.ids, plays, code, message }))
    }
}
