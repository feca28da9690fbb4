use std::fmt;

use super::Seat;
use crate::{CardSet, Play};

/// What a seat says in the auction: 0 to pass or decline, 1 to call or rob, or 1 to 3 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bid(u8);

impl Bid {
    /// Pass, decline or do not rob.
    pub const PASS: Self = Self(0);
    /// One point, which is also a call or a rob.
    pub const ONE: Self = Self(1);
    /// Two points.
    pub const TWO: Self = Self(2);
    /// Three points, which ends the auction.
    pub const THREE: Self = Self(3);

    /// The bid with this number.
    pub const fn new(value: u8) -> Option<Self> {
        if value <= Self::THREE.0 { Some(Self(value)) } else { None }
    }

    /// The bid's number.
    pub const fn value(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Anything that a seat can do on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// In [`Phase::Auction`].
    Bid(Bid),
    /// In [`Phase::Doubling`]: whether a farmer doubles, or the landlord redoubles.
    Double(bool),
    /// In [`Phase::Opening`]: whether the landlord shows the hand.
    Open(bool),
    /// In [`Phase::Play`].
    Play(Play),
    /// In [`Phase::Play`], except on a lead.
    Pass,
}

impl Action {
    /// The phase in which this can be done.
    #[inline]
    pub const fn phase(self) -> Phase {
        match self {
            Self::Bid(_) => Phase::Auction,
            Self::Double(_) => Phase::Doubling,
            Self::Open(_) => Phase::Opening,
            Self::Play(_) | Self::Pass => Phase::Play,
        }
    }

    /// The play, if this is one.
    #[inline]
    pub const fn play(self) -> Option<Play> {
        if let Self::Play(play) = self { Some(play) } else { None }
    }
}

/// A play, or the pass for `None`.
impl From<Option<Play>> for Action {
    #[inline]
    fn from(play: Option<Play>) -> Self {
        if let Some(play) = play { Self::Play(play) } else { Self::Pass }
    }
}

/// What a game is waiting for. The phases come in this order, and the rules may skip the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The seats bid to be landlord.
    Auction,
    /// The farmers may double, and the landlord redouble.
    Doubling,
    /// The landlord may show the hand.
    Opening,
    /// Cards are played.
    Play,
    /// Somebody has gone out, or all have passed in the auction.
    Over,
}

/// An action that was accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Who acted.
    pub seat: Seat,
    /// What they did.
    pub action: Action,
    /// The physical cards of a play. Empty for other actions, and on a board that has no game
    /// behind it to know the suits.
    pub cards: CardSet,
}
