//! A query's fields, read under its rules and notation.

use dizhu_rules::{Action, Cards, CardsError, Hand, Notation, Play, Reading, Rules};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::error::Result;
use crate::field::Field;
use crate::{Code, Error, Host};

pub(crate) struct Query<'a> {
    fields: &'a Map<String, Value>,
    pub host: &'a Host,
    pub rules: Rules,
    notation: Notation,
}

impl<'a> Query<'a> {
    pub(crate) fn new(host: &'a Host, fields: &'a Map<String, Value>) -> Result<Self> {
        let mut query =
            Self { fields, host, rules: Rules::default(), notation: Notation::default() };
        if let Some(rules) = query.optional("rules") {
            query.rules = Rules::from_json(rules.value)
                .map_err(|error| rules.error(Code::BadField, error))?;
        }
        query.notation = query.read("notation")?.unwrap_or_default();
        Ok(query)
    }

    /// A field, unless it is left out or null.
    pub(crate) fn optional(&self, name: &'static str) -> Option<Field<'a>> {
        self.fields.get(name).filter(|value| !value.is_null()).map(|value| Field::new(name, value))
    }

    pub(crate) fn required(&self, name: &'static str) -> Result<Field<'a>> {
        self.optional(name).ok_or_else(|| Error::at(Code::BadField, name, "this field is missing"))
    }

    /// The value of an optional field.
    pub(crate) fn read<T: Deserialize<'a>>(&self, name: &'static str) -> Result<Option<T>> {
        self.optional(name).map(Field::read).transpose()
    }

    /// The items of a list that may be left out.
    pub(crate) fn list(&self, name: &'static str) -> Result<Vec<Field<'a>>> {
        self.optional(name).map_or(Ok(Vec::new()), Field::items)
    }

    pub(crate) fn cards(&self, field: Field) -> Result<Cards> {
        let wrong_type = || field.error(Code::BadField, "cards are a string, or a list of numbers");
        let cards = match field.value {
            Value::String(text) => self.notation.parse(text),
            Value::Array(items) => {
                let numbers: Option<Vec<_>> = items.iter().map(Value::as_i64).collect();
                self.notation.numbers(numbers.ok_or_else(wrong_type)?)
            }
            _ => return Err(wrong_type()),
        };
        cards.map_err(|error| self.cards_error(field, error))
    }

    /// The ranks of the cards in a required field.
    pub(crate) fn hand(&self, name: &'static str) -> Result<Hand> {
        Ok(self.cards(self.required(name)?)?.hand())
    }

    /// The ranks of the cards in an optional field.
    pub(crate) fn optional_hand(&self, name: &'static str) -> Result<Option<Hand>> {
        self.optional(name).map(|_| self.hand(name)).transpose()
    }

    /// A move, in the reading that beats `over` if it has one and states no other. `None` is a pass.
    pub(crate) fn play(&self, field: Field, over: Option<Play>) -> Result<Option<Play>> {
        let (cards, reading) = match field.value {
            Value::Object(_) => self.move_object(field)?,
            _ => (self.cards_or_pass(field)?, Reading::default()),
        };
        if cards.is_empty() && reading == Reading::default() {
            return Ok(None);
        }
        let play = reading.choose(&self.rules, cards, over);
        play.map(Some).map_err(|error| field.error(Code::IllegalPlay, format!("{cards}: {error}")))
    }

    /// The play to beat, if the query has one.
    pub(crate) fn over(&self) -> Result<Option<Play>> {
        self.optional("over").map_or(Ok(None), |over| self.play(over, None))
    }

    /// As [`play`](Self::play), for a game to take.
    pub(crate) fn action(&self, field: Field, over: Option<Play>) -> Result<Action> {
        self.play(field, over).map(Action::from)
    }

    fn cards_or_pass(&self, field: Field) -> Result<Hand> {
        let cards = match field.value {
            Value::String(text) => {
                self.notation.parse_move(text).map_err(|error| self.cards_error(field, error))?
            }
            _ => Some(self.cards(field)?),
        };
        Ok(cards.unwrap_or_default().hand())
    }

    fn move_object(&self, field: Field) -> Result<(Hand, Reading)> {
        field.only_members(&["cards", "kind", "length", "rank"])?;
        let mut reading = Reading::default();
        if field.member("kind").is_some_and(|kind| kind.value == "pass") {
            let cards =
                field.member("cards").map_or(Ok(Hand::EMPTY), |cards| self.cards_or_pass(cards))?;
            return match cards.is_empty() {
                true => Ok((cards, reading)),
                false => Err(field.error(Code::BadField, "a pass has no cards")),
            };
        }
        reading.kind = field.member("kind").map(Field::read).transpose()?;
        reading.length = field.member("length").map(Field::count).transpose()?;
        reading.rank = field.member("rank").map(Field::read).transpose()?;
        Ok((self.cards_or_pass(field.required_member("cards")?)?, reading))
    }

    fn cards_error(&self, field: Field, error: CardsError) -> Error {
        match error {
            CardsError::NumbersNeedNotation => field.error(Code::BadField, error),
            CardsError::AmbiguousX | CardsError::AmbiguousOne
                if self.notation == Notation::Common =>
            {
                let cause = format!("{error}, or name the `notation` (douzero or ratel)");
                field.error(Code::AmbiguousCards, cause)
            }
            _ if error.is_ambiguous() => field.error(Code::AmbiguousCards, error),
            _ => field.error(Code::BadCards, error),
        }
    }
}
