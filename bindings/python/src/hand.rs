//! Cards without their suits.

use std::fmt;

use dizhu_rules::variant::{Cards, Pile, Variant};
use dizhu_rules::{Hand, Notation, Rank};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyString, PyTuple, PyType};

use crate::convert::{equals_or_spells, hash_of_text, one_of};
use crate::errors::{bad_argument, bad_cards};

/// Cards without their suits.
#[pyclass(name = "Hand", module = "dizhu", frozen, str)]
pub(crate) struct PyHand {
    pile: Pile,
    /// Says only how many decks the cards are from.
    variant: Variant,
}

impl PyHand {
    pub(crate) fn of(variant: Variant, pile: Pile) -> Self {
        Self { pile, variant }
    }
}

impl From<Hand> for PyHand {
    fn from(hand: Hand) -> Self {
        Self::of(Variant::Classic, hand.into())
    }
}

impl PartialEq for PyHand {
    fn eq(&self, other: &Self) -> bool {
        self.pile == other.pile
    }
}

impl fmt::Display for PyHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pile.fmt(f)
    }
}

/// A `Hand` or text, of as many decks as the variant has, with any suits that the text gives.
pub(crate) fn read_cards(cards: &Bound<PyAny>, variant: Variant) -> PyResult<Cards> {
    if !cards.is_instance_of::<PyString>() && !cards.is_instance_of::<PyHand>() {
        let found = cards.get_type().name()?;
        let message = format!("cards are a str or a Hand, not {found}: Hand() also reads lists");
        return Err(PyTypeError::new_err(message));
    }
    Notation::Common.parse_in(variant, cards.str()?.to_str()?).map_err(bad_cards)
}

fn read_list(items: &Bound<PyAny>, notation: Notation, variant: Variant) -> PyResult<Cards> {
    // One more than the deck is enough to be refused, and ends an endless iterator.
    let items = items.try_iter()?.take(variant.deck().len() + 1).collect::<PyResult<Vec<_>>>()?;
    let cards = if items.iter().all(|item| item.is_instance_of::<PyString>()) {
        let words = items.iter().map(|item| item.extract::<String>());
        notation.parse_in(variant, &words.collect::<PyResult<Vec<_>>>()?.join(" "))
    } else {
        let numbers = items.iter().map(|item| item.extract::<i64>());
        notation.numbers_in(variant, numbers.collect::<PyResult<Vec<_>>>()?)
    };
    cards.map_err(bad_cards)
}

#[pymethods]
impl PyHand {
    #[new]
    #[pyo3(signature = (cards = None, decks = 1, *, notation = "common"))]
    fn new(cards: Option<&Bound<PyAny>>, decks: i128, notation: &str) -> PyResult<Self> {
        let notation = one_of("notation", notation, Notation::ALL, Notation::name)?;
        let variant = Variant::ALL.iter().copied().find(|variant| variant.decks() as i128 == decks);
        let variant = variant.ok_or_else(|| bad_argument("decks", "must be 1 or 2"))?;
        let Some(cards) = cards else { return Ok(Self::of(variant, Pile::EMPTY)) };
        let cards = match cards.cast::<PyString>() {
            Ok(text) => notation.parse_in(variant, text.to_str()?).map_err(bad_cards)?,
            Err(_) if cards.is_instance_of::<PyBytes>() => read_cards(cards, variant)?,
            Err(_) => read_list(cards, notation, variant)?,
        };
        Ok(Self::of(variant, cards.pile()))
    }

    /// How many decks the cards are from, which limits what can be added to them.
    #[getter]
    fn decks(&self) -> usize {
        self.variant.decks()
    }

    /// How many cards there are of each rank, from the threes to the big joker.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Rank::all().map(|rank| self.pile.count(rank)))
    }

    /// How many cards there are of one rank.
    fn count(&self, rank: &str) -> PyResult<usize> {
        Ok(self.pile.count(rank.parse().map_err(bad_cards)?))
    }

    fn __len__(&self) -> usize {
        self.pile.len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyString::new(py, &self.to_string()).try_iter()
    }

    fn __contains__(&self, cards: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.pile.contains(self.operand(cards)?.pile))
    }

    fn __add__(&self, cards: &Bound<PyAny>) -> PyResult<Self> {
        let Self { pile, variant } = self.operand(cards)?;
        // Reading them together refuses more than the decks have.
        let both = Notation::Common.parse_in(variant, &format!("{self} {pile}"));
        Ok(Self::of(variant, both.map_err(bad_cards)?.pile()))
    }

    fn __sub__(&self, cards: &Bound<PyAny>) -> PyResult<Self> {
        let Self { pile, variant } = self.operand(cards)?;
        match pile - self.pile {
            Pile::EMPTY => Ok(Self::of(variant, self.pile - pile)),
            missing => Err(bad_argument("cards", format!("the hand is missing {missing}"))),
        }
    }

    fn __radd__(&self, cards: &Bound<PyAny>) -> PyResult<Self> {
        self.__add__(cards)
    }

    fn __rsub__(slf: &Bound<Self>, cards: &Bound<PyAny>) -> PyResult<Self> {
        slf.get().operand(cards)?.__sub__(slf)
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        equals_or_spells(other, self)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        hash_of_text(py, self)
    }

    fn __repr__(&self) -> String {
        match self.decks() {
            1 => format!("Hand('{self}')"),
            decks => format!("Hand('{self}', decks={decks})"),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, usize)) {
        (py.get_type::<Self>(), (self.to_string(), self.decks()))
    }
}

impl PyHand {
    /// The other side of an operator, of two decks if either side is.
    fn operand(&self, cards: &Bound<PyAny>) -> PyResult<Self> {
        let variant = match cards.cast::<Self>() {
            Ok(other) if other.get().decks() > self.decks() => other.get().variant,
            _ => self.variant,
        };
        Ok(Self::of(variant, read_cards(cards, variant)?.pile()))
    }
}
