use std::fmt;
use std::iter;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Hand, ONES, Rank};
use crate::{Language, Localize};

/// A suit. Suits never matter to a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// ♥
    Hearts,
    /// ♦
    Diamonds,
    /// ♠
    Spades,
    /// ♣
    Clubs,
}

impl Suit {
    /// The suits in the order of [`Card::id`].
    pub const ALL: [Self; 4] = [Self::Hearts, Self::Diamonds, Self::Spades, Self::Clubs];

    /// One of `♥♦♠♣`.
    pub const fn symbol(self) -> char {
        ['♥', '♦', '♠', '♣'][self as usize]
    }
}

/// One physical card. `Display` writes the suit and then the rank, as `♠T`, and a joker as `B` or `R`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    /// The card's bit in a [`CardSet`].
    bit: u8,
}

impl Card {
    /// The small joker.
    pub const SMALL_JOKER: Self = Self { bit: 52 };
    /// The big joker.
    pub const BIG_JOKER: Self = Self { bit: 56 };

    /// The card of this rank and suit. A joker has no suit, so it is the same card for each.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self { bit: 4 * rank.0 + if rank.is_joker() { 0 } else { suit as u8 } }
    }

    /// The inverse of [`id`](Self::id).
    #[inline]
    pub const fn from_id(id: u8) -> Option<Self> {
        match id {
            0..=52 => Some(Self { bit: id }),
            53 => Some(Self::BIG_JOKER),
            _ => None,
        }
    }

    /// Four times the rank's index plus the suit's; 52 is the small joker and 53 the big one.
    pub const fn id(self) -> u8 {
        if self.bit == Self::BIG_JOKER.bit { 53 } else { self.bit }
    }

    /// The rank.
    pub const fn rank(self) -> Rank {
        Rank(self.bit / 4)
    }

    /// The suit, unless this is a joker.
    pub const fn suit(self) -> Option<Suit> {
        if self.rank().is_joker() { None } else { Some(Suit::ALL[self.bit as usize % 4]) }
    }
}

/// The suit and then the rank, as `♠10`.
impl Localize for Card {
    fn localize(&self, language: Language) -> String {
        String::from_iter(self.suit().map(Suit::symbol)) + &self.rank().localize(language)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.suit() {
            Some(suit) => write!(f, "{}{}", suit.symbol(), self.rank()),
            None => write!(f, "{}", self.rank()),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of physical cards. `Display` writes them in ascending order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

impl CardSet {
    /// No cards.
    pub const EMPTY: Self = Self(0);
    /// The whole deck.
    pub const DECK: Self = Self(0x011f_ffff_ffff_ffff);

    /// How many cards there are.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no cards.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `card` is here.
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.bit & 1 == 1
    }

    /// The same cards without their suits.
    #[inline]
    pub const fn hand(self) -> Hand {
        let twos = self.0 - (self.0 >> 1 & (ONES * 5));
        Hand((twos & (ONES * 3)) + (twos >> 2 & (ONES * 3)))
    }

    /// The cards, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let rests = iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)));
        rests.take_while(|bits| *bits != 0).map(|bits| Card { bit: bits.trailing_zeros() as u8 })
    }

    /// Cards of this set with the ranks of `wanted`, as far as it has them.
    #[inline]
    pub fn select(self, wanted: Hand) -> Self {
        // In a fixed order of suits, a lone club would betray that it was the last of its rank.
        let first_suit = self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62;
        // With seven added, the top bit of a rank's four is set while any of it is still wanted.
        let (mut wanted, mut selected) = (wanted.0 + 7 * ONES, 0);
        for turn in 0..4 {
            let suit = first_suit ^ turn;
            let taken = self.0 >> suit & wanted >> 3 & ONES;
            wanted -= taken;
            selected |= taken << suit;
        }
        Self(selected)
    }
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> Self {
        Self(1 << card.bit)
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | card.into())
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|card| write!(f, "{card}"))
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CardSet({self})")
    }
}
