//! Cards by their ids, which tell the twins of two decks apart so that each can be picked.

use std::ops::{BitAnd, BitOr, Deref, Sub};

use dizhu_rules::Rank;
use dizhu_rules::variant::{self, Pile};
use serde::Deserialize;

/// What a twin's id has more than the card's.
const TWIN: u8 = 54;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Card {
    pub face: dizhu_rules::Card,
    id: u8,
}

impl Card {
    pub(crate) fn from_id(id: u8) -> Option<Self> {
        let face = dizhu_rules::Card::from_id(id % TWIN).filter(|_| id < 2 * TWIN)?;
        Some(Self { face, id })
    }

    pub(crate) fn rank(self) -> Rank {
        self.face.rank()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CardSet(u128);

impl CardSet {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(crate) fn contains(self, card: Card) -> bool {
        self.0 >> card.id & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Card> {
        (0..2 * TWIN).filter_map(Card::from_id).filter(move |card| self.contains(*card))
    }

    pub(crate) fn faces(self) -> variant::CardSet {
        self.iter().map(|card| card.face).collect()
    }

    pub(crate) fn hand(self) -> Pile {
        self.faces().pile()
    }

    /// Those of these cards that have the faces.
    pub(crate) fn with_faces(self, mut faces: variant::CardSet) -> Self {
        let take = |card: &Card| {
            let is_wanted = faces.count(card.face) > 0;
            faces = faces - card.face.into();
            is_wanted
        };
        self.iter().filter(take).collect()
    }
}

impl From<Card> for CardSet {
    fn from(card: Card) -> Self {
        Self(1 << card.id)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | card.into())
    }
}

impl BitOr for CardSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Cards in the order to show them, no id twice.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Vec<u8>")]
pub(crate) struct Cards(pub Vec<Card>);

impl TryFrom<Vec<u8>> for Cards {
    type Error = &'static str;

    fn try_from(ids: Vec<u8>) -> Result<Self, Self::Error> {
        let cards = Self(ids.iter().copied().filter_map(Card::from_id).collect());
        (cards.set().len() == ids.len()).then_some(cards).ok_or("these are not cards of two decks")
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

    pub(crate) fn hand(&self) -> Pile {
        self.set().hand()
    }
}

pub(crate) fn ids(cards: CardSet) -> Vec<u8> {
    cards.iter().map(|card| card.id).collect()
}
