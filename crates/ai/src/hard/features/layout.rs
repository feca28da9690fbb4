//! How inputs are numbered, and the encodings that several networks share.

use dizhu_net::Sparse;
use dizhu_rules::{Hand, Kind, Play, Rank, RankSet};

/// A run of inputs that encode one thing, such as the number of cards in a hand.
#[derive(Clone, Copy)]
pub(super) struct Field {
    start: usize,
    size: usize,
}

impl Field {
    /// Turns on the input for `value`, or the last one if `value` is past the end.
    #[inline]
    pub(super) fn set(self, inputs: &mut Sparse, value: usize) {
        self.add(inputs, value, 1.0);
    }

    #[inline]
    pub(super) fn add(self, inputs: &mut Sparse, value: usize, amount: f32) {
        inputs.push(self.start + value.min(self.size - 1), amount);
    }

    /// Part number `index` of a field that is made of parts of `size` inputs.
    #[inline]
    pub(super) const fn part(self, size: usize, index: usize) -> Self {
        debug_assert!((index + 1) * size <= self.size);
        Self { start: self.start + index * size, size }
    }

    /// Turns on the input for `rank`, if there is one.
    #[inline]
    pub(super) fn set_rank(self, inputs: &mut Sparse, rank: Option<Rank>) {
        if let Some(rank) = rank {
            self.set(inputs, rank.index());
        }
    }

    /// One input for each rank that is there, which says how many cards it has. Takes [`CARDS`].
    #[inline]
    pub(super) fn set_counts(self, inputs: &mut Sparse, cards: Hand) {
        for rank in cards.ranks() {
            self.set(inputs, card_index(rank, cards.count(rank) - 1));
        }
    }

    /// One input for each card, so that taking cards away is a small change. Takes [`CARDS`].
    #[inline]
    pub(super) fn set_cards(self, inputs: &mut Sparse, hand: Hand) {
        self.add_top_cards(inputs, hand, hand, 1.0);
    }

    /// Undoes [`set_cards`](Self::set_cards) for those of `hand` that are `gone`.
    #[inline]
    pub(super) fn remove_cards(self, inputs: &mut Sparse, hand: Hand, gone: Hand) {
        self.add_top_cards(inputs, hand, gone, -1.0);
    }

    #[inline]
    fn add_top_cards(self, inputs: &mut Sparse, hand: Hand, top: Hand, amount: f32) {
        for rank in top.ranks() {
            for copy in hand.count(rank) - top.count(rank)..hand.count(rank) {
                self.add(inputs, card_index(rank, copy), amount);
            }
        }
    }

    /// The field of `size` inputs that follows this one.
    pub(super) const fn then(self, size: usize) -> Self {
        Self { start: self.end(), size }
    }

    /// This field of a group's layout, placed in the `group` field of a larger layout.
    #[inline]
    pub(super) const fn within(self, group: Self) -> Self {
        Self { start: group.start + self.start, size: self.size }
    }

    pub(super) const fn end(self) -> usize {
        self.start + self.size
    }

    pub(super) const NONE: Self = Self { start: 0, size: 0 };
}

/// Declares fields one after another, and a constant for their total size.
macro_rules! layout {
    ($vis:vis $total:ident { $($name:ident: $size:expr,)* }) => {
        layout!(@after Field::NONE; $vis $total; $($name: $size,)*);
    };
    (@after $last:expr; $vis:vis $total:ident; $name:ident: $size:expr, $($rest:tt)*) => {
        const $name: Field = $last.then($size);
        layout!(@after $name; $vis $total; $($rest)*);
    };
    (@after $last:expr; $vis:vis $total:ident;) => {
        $vis const $total: usize = $last.end();
    };
}
pub(super) use layout;

pub(super) const ROLES: usize = 3;
pub(super) const RANKS: usize = Rank::COUNT;
pub(super) const CARDS: usize = 54;
/// From none to all that a landlord holds.
pub(super) const HAND_SIZES: usize = 21;

#[inline]
fn card_index(rank: Rank, copy: usize) -> usize {
    (4 * rank.index() + copy).min(CARDS - 1)
}

pub(super) const FAMILIES: usize = 8;

/// Groups the kinds whose ranks mean much the same. Shuttles go with the fours that they resemble,
/// so weights that never met one still play them sensibly.
#[inline]
pub(super) fn family(kind: Kind) -> usize {
    match kind {
        Kind::Solo => 0,
        Kind::Pair => 1,
        Kind::Trio | Kind::TrioSolo | Kind::TrioPair => 2,
        Kind::Straight => 3,
        Kind::PairChain => 4,
        Kind::Plane | Kind::PlaneSolos | Kind::PlanePairs => 5,
        Kind::Bomb | Kind::Rocket => 7,
        _ => 6,
    }
}

layout!(pub(super) PLAY {
    FAMILY_AND_RANK: FAMILIES * RANKS,
    FORM: 24,
});

/// A play's family with its top rank, and its length or kickers. Takes [`PLAY`] inputs.
#[inline]
pub(super) fn set_play(group: Field, inputs: &mut Sparse, play: Play) {
    let (kind, length) = (play.kind(), play.length());
    FAMILY_AND_RANK.within(group).set(inputs, family(kind) * RANKS + play.top_rank().index());
    let form = match family(kind) {
        0 => 0,
        1 => 1,
        2 => 2 + kind.kicker_size(),
        3 => length,
        4 => 10 + length.min(6),
        5 => 17 + kind.kicker_size(),
        6 => 20 + kind.kicker_size(),
        _ => 23,
    };
    FORM.within(group).set(inputs, form);
}

/// How many bombs the cards hold, the rocket included.
#[inline]
pub(crate) fn bombs(cards: Hand) -> usize {
    cards.at_least(4).len() + usize::from(cards.contains(Hand::JOKERS))
}

/// The ranks at which `cards` have a higher body of the same shape as `play`.
#[inline]
pub(super) fn higher_bodies(cards: Hand, play: Play) -> RankSet {
    let starts = cards.at_least(play.kind().copies()) & RankSet::above(play.rank());
    if play.length() > 1 { starts.chain_starts(play.length()) } else { starts }
}
