use std::fmt;
use std::ops::{Index, IndexMut};

use crate::variant::Variant;

const MOST_SEATS: usize = 4;

/// A place at the table, numbered from 0 in the order of play. The [`Board`](super::Board) knows
/// how many there are, and so which comes next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

impl Seat {
    /// Seat 0.
    pub const FIRST: Self = Self(0);

    /// The seat with this number, if any variant has it.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < MOST_SEATS { Some(Self(index as u8)) } else { None }
    }

    /// The seat's number.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, and spares every index a bounds check.
        self.0 as usize % MOST_SEATS
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One value for each seat of a variant. A seat that the variant lacks has the default value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BySeat<T> {
    values: [T; MOST_SEATS],
    seats: u8,
}

impl<T: Default> BySeat<T> {
    /// The default value for each seat.
    #[inline]
    pub fn new(variant: Variant) -> Self {
        Self::from_fn(variant, |_| T::default())
    }

    /// Makes each seat's value, in the order of the seats.
    #[inline]
    pub fn from_fn(variant: Variant, make: impl FnMut(Seat) -> T) -> Self {
        Self::of_size(variant.seats().len(), make)
    }

    /// The values in the order of the seats, unless there are too few or too many.
    pub fn from_vec(variant: Variant, values: Vec<T>) -> Option<Self> {
        let fits = values.len() == variant.seats().len();
        let mut values = values.into_iter();
        fits.then(|| Self::from_fn(variant, |_| values.next().unwrap_or_default()))
    }

    #[inline]
    fn of_size(seats: usize, mut make: impl FnMut(Seat) -> T) -> Self {
        let value = |index| if index < seats { make(Seat(index as u8)) } else { T::default() };
        Self { values: std::array::from_fn(value), seats: seats as u8 }
    }

    /// Converts each value.
    #[inline]
    pub fn map<U: Default>(mut self, mut convert: impl FnMut(T) -> U) -> BySeat<U> {
        BySeat::of_size(self.seats.into(), |seat| convert(std::mem::take(&mut self[seat])))
    }
}

impl<T> BySeat<T> {
    /// The values in the order of the seats.
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.values[..self.seats.into()].iter()
    }

    /// Each seat with its value.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Seat, &T)> + Clone {
        (0..self.seats).map(Seat).zip(self.values())
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.values[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.values[seat.index()]
    }
}

impl<T: fmt::Debug> fmt::Debug for BySeat<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.values()).finish()
    }
}
