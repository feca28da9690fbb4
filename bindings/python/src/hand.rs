//! Cards without their suits.

use std::fmt;

use dizhu_rules::{Cards, CardsError, Hand, Notation, Rank};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyString, PyTuple, PyType};

use crate::convert::{equals_or_spells, hash_of_text, one_of};
use crate::errors::{bad_argument, bad_cards};

/// Cards without their suits.
#[pyclass(name = "Hand", module = "dizhu", frozen, str)]
#[derive(PartialEq)]
pub(crate) struct PyHand(pub Hand);

impl fmt::Display for PyHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An argument that is a `Hand` or text.
pub(crate) struct AnyHand(pub Hand);

impl FromPyObject<'_, '_> for AnyHand {
    type Error = PyErr;

    fn extract(cards: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(read_cards(&cards)?.hand()))
    }
}

/// A `Hand` or text, with any suits that the text gives.
pub(crate) fn read_cards(cards: &Bound<PyAny>) -> PyResult<Cards> {
    if !cards.is_instance_of::<PyString>() && !cards.is_instance_of::<PyHand>() {
        let found = cards.get_type().name()?;
        let message = format!("cards are a str or a Hand, not {found}: Hand() also reads lists");
        return Err(PyTypeError::new_err(message));
    }
    cards.str()?.to_str()?.parse().map_err(bad_cards)
}

fn read_list(items: &Bound<PyAny>, notation: Notation) -> PyResult<Cards> {
    // One more than the deck is enough to be refused, and ends an endless iterator.
    let items = items.try_iter()?.take(Hand::DECK.len() + 1).collect::<PyResult<Vec<_>>>()?;
    let cards = if items.iter().all(|item| item.is_instance_of::<PyString>()) {
        let words = items.iter().map(|item| item.extract::<String>());
        notation.parse(&words.collect::<PyResult<Vec<_>>>()?.join(" "))
    } else {
        let numbers = items.iter().map(|item| item.extract::<i64>());
        notation.numbers(numbers.collect::<PyResult<Vec<_>>>()?)
    };
    cards.map_err(bad_cards)
}

#[pymethods]
impl PyHand {
    #[new]
    #[pyo3(signature = (cards = None, *, notation = "common"))]
    fn new(cards: Option<&Bound<PyAny>>, notation: &str) -> PyResult<Self> {
        let notation = one_of("notation", notation, Notation::ALL, Notation::name)?;
        let Some(cards) = cards else { return Ok(Self(Hand::EMPTY)) };
        let cards = match cards.cast::<PyString>() {
            Ok(text) => notation.parse(text.to_str()?).map_err(bad_cards)?,
            Err(_) if cards.is_instance_of::<PyBytes>() => read_cards(cards)?,
            Err(_) => read_list(cards, notation)?,
        };
        Ok(Self(cards.hand()))
    }

    /// How many cards there are of each rank, from the threes to the big joker.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Rank::all().map(|rank| self.0.count(rank)))
    }

    /// How many cards there are of one rank.
    fn count(&self, rank: &str) -> PyResult<usize> {
        Ok(self.0.count(rank.parse().map_err(bad_cards)?))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyString::new(py, &self.to_string()).try_iter()
    }

    fn __contains__(&self, cards: AnyHand) -> bool {
        self.0.contains(cards.0)
    }

    fn __add__(&self, cards: &Bound<PyAny>) -> PyResult<Self> {
        let cards = read_cards(cards)?.hand();
        match (cards - (Hand::DECK - self.0)).ranks().lowest() {
            Some(rank) => Err(bad_cards(CardsError::TooMany(rank))),
            None => Ok(Self(self.0 + cards)),
        }
    }

    fn __sub__(&self, cards: &Bound<PyAny>) -> PyResult<Self> {
        let cards = read_cards(cards)?.hand();
        match cards - self.0 {
            Hand::EMPTY => Ok(Self(self.0 - cards)),
            missing => Err(bad_argument("cards", format!("the hand is missing {missing}"))),
        }
    }

    fn __radd__(&self, cards: &Bound<PyAny>) -> PyResult<Self> {
        self.__add__(cards)
    }

    fn __rsub__(slf: &Bound<Self>, cards: &Bound<PyAny>) -> PyResult<Self> {
        Self(read_cards(cards)?.hand()).__sub__(slf)
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        equals_or_spells(other, self)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        hash_of_text(py, self)
    }

    fn __repr__(&self) -> String {
        format!("Hand('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.to_string(),))
    }
}
