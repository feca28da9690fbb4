//! A game with its state, which the engine protocol does not keep.

use dizhu_engine::Code;
use dizhu_rules::{
    Action, BySeat, Cards, Deal, Game, Language, Notation, Reading, Record, Rules, Seat,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::failure::{Result, bad_cards, bad_field, illegal, refusal};

/// The referee of one game.
#[wasm_bindgen]
pub struct Referee(Game);

fn parse<T: DeserializeOwned>(field: &str, json: &str) -> Result<T> {
    // By way of a value, so that a message names no line and column.
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(|e| bad_field(field, e))
}

fn cards(text: &str) -> Result<Cards> {
    text.parse().map_err(bad_cards)
}

#[wasm_bindgen]
impl Referee {
    /// A shuffled deal, fixed by `seed` if there is one.
    pub fn shuffled(rules: &str, seed: Option<String>) -> Result<Self> {
        let rules: Rules = parse("rules", rules)?;
        let bad_seed = |_| bad_field("seed", "must be a whole number from 0 to 2^64 - 1");
        let deal = match seed {
            Some(seed) => Deal::from_seed(seed.parse().map_err(bad_seed)?),
            None => Deal::random().map_err(|error| bad_field("seed", error))?,
        };
        Ok(Self(Game::new(rules, deal.for_rules(&rules))))
    }

    /// A deal of these cards.
    pub fn dealt(rules: &str, hands: &str, kitty: &str, first_bidder: &str) -> Result<Self> {
        let hands: Vec<String> = parse("hands", hands)?;
        let hands = BySeat::from_vec(hands.iter().map(|hand| cards(hand)).collect::<Result<_>>()?)
            .ok_or_else(|| bad_field("hands", "needs one hand for each seat"))?;
        let kitty = cards(&parse::<String>("kitty", kitty)?)?;
        let deal = Deal::from_cards(hands, kitty, parse("first_bidder", first_bidder)?)
            .map_err(|error| refusal(Code::ImpossiblePosition, error))?;
        Ok(Self(Game::new(parse("rules", rules)?, deal)))
    }

    /// The game in a record of either form.
    pub fn recorded(record: &str) -> Result<Self> {
        let record = record.parse::<Record>().map_err(|error| refusal(Code::BadField, error))?;
        Ok(Self(record.into_game()))
    }

    /// Takes an action, which is an object or the text of a move.
    pub fn apply(&mut self, action: &str) -> Result<()> {
        match parse("action", action)? {
            Value::String(text) => self.play_text(&text),
            _ => self.0.apply(parse("action", action)?).map_err(illegal),
        }
    }

    /// What the game is waiting for, and how it ended.
    pub fn status(&self) -> String {
        let board = self.0.board();
        let (winner, scores) =
            board.settlement().map_or_else(Default::default, |end| (end.winner, end.scores));
        let (phase, turn, landlord) = (board.phase(), board.turn(), board.landlord());
        json!({ "phase": phase, "turn": turn, "landlord": landlord, "winner": winner, "scores": scores })
            .to_string()
    }

    /// All that one seat knows.
    pub fn view(&self, seat: &str) -> Result<String> {
        let view = self.0.view(parse::<Seat>("seat", seat)?);
        let board = view.board();
        let view = json!({
            "rules": board.rules(),
            "seat": view.seat(),
            "role": view.role(),
            "hand": view.hand(),
            "cards": view.cards().iter().collect::<Vec<_>>(),
            "unseen": view.unseen(),
            "phase": board.phase(),
            "turn": board.turn(),
            "landlord": board.landlord(),
            "kitty": board.kitty(),
            "open_hand": board.open_hand(),
            "cards_left": BySeat::from_fn(|seat| board.cards_left(seat)),
            "to_beat": board.to_beat(),
            "to_beat_by": board.trick_owner(),
            "stakes": board.stakes(),
            "history": board.history(),
            "actions": view.actions(),
        });
        Ok(view.to_string())
    }

    /// The record as text in `en` or `zh`.
    pub fn text(&self, language: &str) -> Result<String> {
        let language = match parse::<String>("language", language)?.as_str() {
            "en" => Language::English,
            "zh" => Language::Chinese,
            _ => return Err(bad_field("language", "must be en or zh")),
        };
        Ok(self.0.record().to_text(language))
    }

    /// The record as JSON.
    pub fn json(&self) -> String {
        self.0.record().to_json()
    }
}

impl Referee {
    fn play_text(&mut self, text: &str) -> Result<()> {
        let cards = Notation::Common.parse_move(text).map_err(bad_cards)?;
        let (Some(cards), Some(seat)) = (cards.filter(|c| !c.hand().is_empty()), self.0.turn())
        else {
            return self.0.apply(Action::Pass).map_err(illegal);
        };
        let board = self.0.board();
        let play = Reading::default().choose(board.rules(), cards.hand(), board.to_beat());
        let cards = cards.pick_from(self.0.view(seat).cards());
        self.0.play_cards(play.map_err(illegal)?, cards).map_err(illegal)
    }
}
