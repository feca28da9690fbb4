//! Plays, actions and events, which are all one flat object.

use serde::de::Error;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Action, Bid, CardSet, Event, Hand, Kind, Play, Rank, Reading, Rules, Seat, ShuttleKickers,
};

const PASS: &str = "pass";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields<Name> {
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bid: Option<Bid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    double: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cards: Option<Hand>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<Rank>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suited: Option<CardSet>,
}

impl From<Action> for Fields<&'static str> {
    fn from(action: Action) -> Self {
        let none = Self::default();
        match action {
            Action::Bid(bid) => Self { bid: Some(bid), ..none },
            Action::Double(doubles) => Self { double: Some(doubles), ..none },
            Action::Open(opens) => Self { open: Some(opens), ..none },
            Action::Pass => Self { cards: Some(Hand::EMPTY), kind: Some(PASS), ..none },
            Action::Play(play) => {
                let Reading { kind, length, rank } = play.into();
                Self { cards: Some(play.cards()), kind: kind.map(Kind::name), length, rank, ..none }
            }
        }
    }
}

impl Fields<String> {
    fn action<E: Error>(&self) -> Result<Action, E> {
        let cards = self.cards.unwrap_or_default();
        let bare = cards.is_empty() && self.length.is_none() && self.rank.is_none();
        match (self.bid, self.double, self.open, self.kind.as_deref()) {
            (Some(bid), None, None, None) if bare => Ok(Action::Bid(bid)),
            (None, Some(doubles), None, None) if bare => Ok(Action::Double(doubles)),
            (None, None, Some(opens), None) if bare => Ok(Action::Open(opens)),
            (None, None, None, Some(PASS)) if bare => Ok(Action::Pass),
            (None, None, None, Some(kind)) if kind != PASS => {
                let kind = Kind::deserialize(IntoDeserializer::<E>::into_deserializer(kind))?;
                let reading = Reading { kind: Some(kind), length: self.length, rank: self.rank };
                under_any_rules(cards, reading).map(Action::Play)
            }
            _ => Err(E::custom(
                "an action is one of `bid`, `double`, `open`, or `cards` with `kind`",
            )),
        }
    }
}

/// The play, if any rules allow it. Whether those of its game do is for the referee to say.
fn under_any_rules<E: Error>(cards: Hand, reading: Reading) -> Result<Play, E> {
    let choose = |quad_chain_kickers| {
        reading.choose(&Rules { quad_chain_kickers, ..Rules::casual() }, cards, None)
    };
    let play = choose(ShuttleKickers::One).or_else(|_| choose(ShuttleKickers::Two));
    play.map_err(|error| E::custom(format!("{cards} is not {reading}: {error}")))
}

/// `{"bid": 2}`, `{"double": true}`, `{"open": false}`, a play, or `{"cards": "", "kind": "pass"}`.
impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Fields::deserialize(deserializer)?.action()
    }
}

/// `{"cards": "33344456", "kind": "plane_solos", "length": 2, "rank": "3"}`.
impl Serialize for Play {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Action::Play(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Play {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let play = Action::deserialize(deserializer)?.play();
        play.ok_or_else(|| D::Error::custom("a play needs `cards` and their `kind`"))
    }
}

/// The action's fields, with `seat`, and `suited` for the physical cards if they are known.
impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let suited = Some(self.cards).filter(|cards| !cards.is_empty());
        Fields { seat: Some(self.seat), suited, ..self.action.into() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Fields::deserialize(deserializer)?;
        let seat = fields.seat.ok_or_else(|| D::Error::missing_field("seat"))?;
        if fields.suited.is_some_and(|suited| suited.hand() != fields.cards.unwrap_or_default()) {
            return Err(D::Error::custom("`suited` must be the same cards as `cards`"));
        }
        Ok(Self { seat, action: fields.action()?, cards: fields.suited.unwrap_or_default() })
    }
}
