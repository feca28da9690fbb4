use std::fmt;

use crate::{Language, Localize, Rank, RankSet};

/// Up to two wild ranks (癞子), in the order in which they are shown. Its text form is `7` or `79`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Wilds([Option<Rank>; 2]);

impl Wilds {
    /// No wild rank.
    pub const NONE: Self = Self([None; 2]);

    /// These ranks, unless there are more than two, one is a joker, or two are the same.
    pub fn new(ranks: &[Rank]) -> Option<Self> {
        if ranks.iter().any(|rank| rank.is_joker()) {
            return None;
        }
        match *ranks {
            [] => Some(Self::NONE),
            [only] => Some(Self([Some(only), None])),
            [first, second] if first != second => Some(Self([Some(first), Some(second)])),
            _ => None,
        }
    }

    /// How many ranks are wild.
    pub fn len(self) -> usize {
        self.iter().count()
    }

    /// Whether no rank is wild.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0[0].is_none()
    }

    /// The ranks in their order.
    pub fn iter(self) -> impl Iterator<Item = Rank> + Clone {
        self.0.into_iter().flatten()
    }

    /// The ranks as a set.
    #[inline]
    pub fn ranks(self) -> RankSet {
        let [first, second] = self.0.map(|rank| rank.map_or(RankSet::EMPTY, RankSet::of));
        first | second
    }

    /// Only the first `count` of them.
    pub(crate) fn first(self, count: usize) -> Self {
        Self(std::array::from_fn(|place| self.0[place].filter(|_| place < count)))
    }

    /// The same ranks with the lower first.
    pub(crate) fn sorted(self) -> Self {
        Self([0, 1].map(|place| self.ranks().get(place)))
    }
}

/// The ranks with a space between them.
impl Localize for Wilds {
    fn localize(&self, language: Language) -> String {
        self.iter().map(|rank| rank.localize(language)).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Wilds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Rank::symbol).collect::<String>())
    }
}

impl fmt::Debug for Wilds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wilds({self})")
    }
}
