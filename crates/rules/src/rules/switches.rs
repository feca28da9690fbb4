//! The types of the switches that are more than on or off. None can hold an unplayable value.

use std::fmt;

use crate::{Bid, Kind, Language};

/// The most solo kickers of one rank in a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SoloCopies {
    /// Solo kickers all differ.
    One = 1,
    /// A pair may stand as two solos.
    Two,
    /// A trio may stand as three solos.
    Three,
    /// A four may stand as four solos.
    Four,
}

/// Whether two or more fours in a row are a play, and with how many kickers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShuttleKickers {
    /// There are no shuttles, bare or with kickers.
    NoShuttles = 0,
    /// A shuttle is bare or has one kicker for each four.
    One,
    /// A shuttle is bare or has two kickers for each four.
    Two,
}

/// How the landlord is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Auction {
    /// 叫分. One turn each to pass or bid above the highest, up to 3. A 3 ends it.
    Points,
    /// Like `Points`, but it goes on until a 3, or two passes after a bid.
    Open,
    /// 抢地主. Seats call or decline until one calls. Each later seat may rob once, and if any did
    /// the caller may rob back. The last to call or rob is landlord, and each rob doubles the stake.
    Rob,
    /// 叫地主. The first to call is landlord at 1.
    Call,
    /// Seat 0 is landlord at 1.
    None,
}

impl Auction {
    /// Every auction.
    pub const ALL: &[Self] = &[Self::Points, Self::Open, Self::Rob, Self::Call, Self::None];

    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Open => "open",
            Self::Rob => "rob",
            Self::Call => "call",
            Self::None => "none",
        }
    }

    /// Whether a bid is a number of points. Otherwise it is a yes or a no.
    pub const fn has_points(self) -> bool {
        matches!(self, Self::Points | Self::Open)
    }

    /// What a player says for `bid`, which depends on whether anybody has `called` before.
    #[doc(hidden)]
    pub fn word_for(self, bid: Bid, called: bool, language: Language) -> String {
        let (english, chinese) = match (bid == Bid::PASS, called) {
            (false, _) if self.has_points() => return format!("{bid}{}", language.pick("", "分")),
            (true, true) if !self.has_points() => ("pass", "不抢"),
            (true, _) => ("pass", "不叫"),
            (false, false) => ("call", "叫地主"),
            (false, true) => ("rob", "抢地主"),
        };
        language.pick(english, chinese).into()
    }
}

/// A set of kinds that may not be played.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Banned(u32);

impl Banned {
    /// Nothing is banned.
    pub const NONE: Self = Self(0);

    /// These kinds and `kind`. `None` for the solo, without which a leader could be left no move.
    pub const fn with(self, kind: Kind) -> Option<Self> {
        if matches!(kind, Kind::Solo) { None } else { Some(Self(self.0 | 1 << kind as u32)) }
    }

    /// Whether `kind` is banned.
    #[inline]
    pub const fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }

    /// Whether any of `kinds` is banned.
    #[inline]
    pub(crate) fn intersects(self, kinds: &[Kind]) -> bool {
        self.0 & kinds.iter().fold(0, |bits, kind| bits | 1 << *kind as u32) != 0
    }

    /// The banned kinds.
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.iter().copied().filter(move |kind| self.contains(*kind))
    }
}

impl fmt::Debug for Banned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
