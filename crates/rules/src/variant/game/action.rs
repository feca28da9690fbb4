use super::Seat;
use crate::variant::{CardSet, Play};
use crate::{Bid, Phase};

/// What a seat chooses in a secret doubling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Factor {
    /// 不加倍.
    #[default]
    One = 1,
    /// 加倍.
    Two = 2,
    /// 超级加倍.
    Four = 4,
}

impl Factor {
    /// Every factor, lowest first.
    pub const ALL: &[Self] = &[Self::One, Self::Two, Self::Four];

    /// The factor with this value.
    pub fn new(value: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|factor| factor.value() == value)
    }

    /// 1, 2 or 4.
    pub const fn value(self) -> u32 {
        self as u32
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
    /// In [`Phase::Doubling`], if that is secret.
    Factor(Factor),
    /// What a board knows of a [`Factor`] until all have chosen. No player can do this.
    Sealed,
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
            Self::Double(_) | Self::Factor(_) | Self::Sealed => Phase::Doubling,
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
