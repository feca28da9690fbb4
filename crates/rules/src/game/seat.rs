use std::fmt;
use std::ops::{Index, IndexMut};

use super::SEATS;
use crate::{Language, Localize};

/// A place at the table, numbered from 0 in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(Place);

/// An enum, so that indexing by seat needs no bounds check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Place {
    #[default]
    Zero,
    One,
    Two,
}

const ALL: [Seat; SEATS] = [Seat(Place::Zero), Seat(Place::One), Seat(Place::Two)];

impl Seat {
    /// Seat 0.
    pub const FIRST: Self = ALL[0];

    /// Every seat, in order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        ALL.into_iter()
    }

    /// The seat with this number.
    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        ALL.get(index).copied()
    }

    /// The seat's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The seat that plays after this one.
    #[inline]
    pub const fn next(self) -> Self {
        Self(match self.0 {
            Place::Zero => Place::One,
            Place::One => Place::Two,
            Place::Two => Place::Zero,
        })
    }

    /// The seat that plays before this one.
    #[inline]
    pub const fn previous(self) -> Self {
        self.next().next()
    }

    /// This seat's role when `landlord` is the landlord.
    #[inline]
    pub const fn role(self, landlord: Self) -> Role {
        [Role::Landlord, Role::Down, Role::Up][(self.index() + SEATS - landlord.index()) % SEATS]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

/// What a seat is once the auction has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// 地主: plays alone, and leads first.
    Landlord,
    /// 地主下家: the farmer who plays after the landlord.
    Down,
    /// 地主上家: the farmer who plays before the landlord.
    Up,
}

impl Role {
    /// Every role, in the order of play.
    pub const ALL: &[Self] = &[Self::Landlord, Self::Down, Self::Up];

    /// The name in machine formats: `landlord`, `down` or `up`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Landlord => "landlord",
            Self::Down => "down",
            Self::Up => "up",
        }
    }

    /// The side that this role plays for.
    #[inline]
    pub const fn side(self) -> Side {
        match self {
            Self::Landlord => Side::Landlord,
            Self::Down | Self::Up => Side::Farmers,
        }
    }

    /// The seat that has this role when `landlord` is the landlord.
    #[inline]
    pub const fn seat(self, landlord: Seat) -> Seat {
        ALL[(landlord.index() + self as usize) % SEATS]
    }
}

impl Localize for Role {
    fn localize(&self, language: Language) -> String {
        match self.side() {
            Side::Landlord => language.pick("landlord", "地主").into(),
            Side::Farmers => language.pick("farmer", "农民").into(),
        }
    }
}

/// One of the two teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The landlord.
    Landlord,
    /// Everybody else.
    Farmers,
}

impl Localize for Side {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Landlord => language.pick("the landlord", "地主").into(),
            Self::Farmers => language.pick("the farmers", "农民").into(),
        }
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T>([T; SEATS]);

impl<T> BySeat<T> {
    /// Makes each seat's value, in the order of the seats.
    #[inline]
    pub fn from_fn(make: impl FnMut(Seat) -> T) -> Self {
        Self(ALL.map(make))
    }

    /// The values in the order of the seats, unless there are too few or too many.
    pub fn from_vec(values: Vec<T>) -> Option<Self> {
        values.try_into().ok().map(Self)
    }

    /// The values in the order of the seats.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.0.iter()
    }

    /// Each seat with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Seat, &T)> + Clone {
        Seat::all().zip(&self.0)
    }

    /// Converts each value.
    #[inline]
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> BySeat<U> {
        BySeat(self.0.map(convert))
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}
