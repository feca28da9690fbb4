use std::fmt;

use crate::{Language, Localize};

const SYMBOLS: &[u8; 15] = b"3456789TJQKA2BR";

/// A card's rank, ordered from the three up to the big joker.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub(crate) u8);

#[expect(missing_docs, reason = "the names say it all")]
impl Rank {
    pub const THREE: Self = Self(0);
    pub const FOUR: Self = Self(1);
    pub const FIVE: Self = Self(2);
    pub const SIX: Self = Self(3);
    pub const SEVEN: Self = Self(4);
    pub const EIGHT: Self = Self(5);
    pub const NINE: Self = Self(6);
    pub const TEN: Self = Self(7);
    pub const JACK: Self = Self(8);
    pub const QUEEN: Self = Self(9);
    pub const KING: Self = Self(10);
    pub const ACE: Self = Self(11);
    pub const TWO: Self = Self(12);
    pub const SMALL_JOKER: Self = Self(13);
    pub const BIG_JOKER: Self = Self(14);
}

impl Rank {
    /// How many ranks there are.
    pub const COUNT: usize = SYMBOLS.len();

    /// Every rank, lowest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// From 0 for the three to 14 for the big joker.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The inverse of [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// The rank's letter in machine formats: one of `3456789TJQKA2BR`.
    pub const fn symbol(self) -> char {
        SYMBOLS[self.index()] as char
    }

    /// The inverse of [`symbol`](Self::symbol). Parse a [`Hand`](crate::Hand) to read what people type.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::all().find(|rank| rank.symbol() == symbol)
    }

    /// Whether this is either joker.
    #[inline]
    pub const fn is_joker(self) -> bool {
        self.0 >= Self::SMALL_JOKER.0
    }

    /// Where the rank's four bits start in a packed set.
    #[inline]
    pub(crate) const fn shift(self) -> u32 {
        4 * self.0 as u32
    }
}

impl Localize for Rank {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::TEN => "10".into(),
            Self::SMALL_JOKER => language.pick("B", "小王").into(),
            Self::BIG_JOKER => language.pick("R", "大王").into(),
            rank => rank.symbol().into(),
        }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

impl fmt::Debug for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
