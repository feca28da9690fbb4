//! Conversions between the classic types and their namesakes here. Each classic value widens with
//! `From`. A general one narrows with `classic()`, if the classic game could have it.

mod errors;
mod game;

use super::{Action, BySeat, CardSet, Event, Pile, Play, Seat, Variant, Wilds};
use crate::{Hand, Kind};

impl From<Hand> for Pile {
    #[inline]
    fn from(hand: Hand) -> Self {
        Self::from_classic(hand)
    }
}

impl Pile {
    /// The same as `from`, for a constant function.
    #[doc(hidden)]
    #[inline]
    pub const fn from_classic(hand: Hand) -> Self {
        Self(hand.0)
    }

    /// The same cards as a classic hand, if one deck has them.
    #[inline]
    pub fn classic(self) -> Option<Hand> {
        Self::from(Hand::DECK).contains(self).then_some(Hand(self.0))
    }
}

impl From<crate::CardSet> for CardSet {
    #[inline]
    fn from(once: crate::CardSet) -> Self {
        Self { once, twice: crate::CardSet::EMPTY }
    }
}

impl CardSet {
    /// The same cards as a classic set, if none is here twice.
    pub fn classic(self) -> Option<crate::CardSet> {
        self.twice.is_empty().then_some(self.once)
    }
}

impl From<crate::Seat> for Seat {
    #[inline]
    fn from(seat: crate::Seat) -> Self {
        Self(seat.index() as u8)
    }
}

impl Seat {
    /// The same seat, if the classic game has it.
    #[inline]
    pub fn classic(self) -> Option<crate::Seat> {
        crate::Seat::from_index(self.index())
    }
}

impl<T: Default> From<crate::BySeat<T>> for BySeat<T> {
    #[inline]
    fn from(classic: crate::BySeat<T>) -> Self {
        let mut values = Self::new(Variant::Classic);
        let mut seats = Variant::Classic.seats();
        classic.map(|value| values[seats.next().unwrap_or_default()] = value);
        values
    }
}

impl<T: Clone> BySeat<T> {
    /// The same values, if there are three.
    pub fn classic(&self) -> Option<crate::BySeat<T>> {
        let has_three = self.values().len() == crate::Seat::all().len();
        has_three.then(|| crate::BySeat::from_fn(|seat| self[seat.into()].clone()))
    }
}

impl From<crate::Play> for Play {
    #[inline]
    fn from(play: crate::Play) -> Self {
        Self::from_classic(play)
    }
}

impl Play {
    /// The same as `from`, for a constant function.
    #[doc(hidden)]
    #[inline]
    pub const fn from_classic(play: crate::Play) -> Self {
        Self {
            cards: Pile::from_classic(play.cards()),
            kind: play.kind(),
            length: play.length() as u8,
            rank: play.rank(),
            grade: None,
            wilds: Wilds::NONE,
        }
    }

    /// The same play, if it was made with no wild rank and the classic game has it.
    pub fn classic(self) -> Option<crate::Play> {
        let is_long_bomb = self.kind == Kind::Bomb && self.cards.len() > 4;
        let fits = self.cards.len() <= crate::Deal::LARGEST_HAND && self.cards.classic().is_some();
        (self.wilds.is_empty() && self.grade.is_none() && fits && !is_long_bomb)
            .then(|| self.to_classic())
    }

    /// For a play that is known to be classic, or of which only the reading matters.
    #[inline]
    pub(crate) fn to_classic(self) -> crate::Play {
        crate::Play::new(Hand(self.cards.0), self.kind, self.length(), self.rank)
    }
}

impl From<crate::Action> for Action {
    #[inline]
    fn from(action: crate::Action) -> Self {
        match action {
            crate::Action::Bid(bid) => Self::Bid(bid),
            crate::Action::Double(doubles) => Self::Double(doubles),
            crate::Action::Open(opens) => Self::Open(opens),
            crate::Action::Play(play) => Self::Play(play.into()),
            crate::Action::Pass => Self::Pass,
        }
    }
}

impl Action {
    /// The same action, if the classic game has it.
    pub fn classic(self) -> Option<crate::Action> {
        match self {
            Self::Bid(bid) => Some(crate::Action::Bid(bid)),
            Self::Double(doubles) => Some(crate::Action::Double(doubles)),
            Self::Open(opens) => Some(crate::Action::Open(opens)),
            Self::Play(play) => play.classic().map(crate::Action::Play),
            Self::Pass => Some(crate::Action::Pass),
            Self::Factor(_) | Self::Sealed => None,
        }
    }
}

impl From<crate::Event> for Event {
    #[inline]
    fn from(crate::Event { seat, action, cards }: crate::Event) -> Self {
        Self { seat: seat.into(), action: action.into(), cards: cards.into() }
    }
}

impl Event {
    /// The same event, if the classic game has it.
    pub fn classic(self) -> Option<crate::Event> {
        let Self { seat, action, cards } = self;
        Some(crate::Event {
            seat: seat.classic()?,
            action: action.classic()?,
            cards: cards.classic()?,
        })
    }
}
