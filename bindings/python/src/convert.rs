//! Small values on their way from Python and to it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use dizhu_rules::{Board, BySeat, Seat, printable};
use pyo3::PyClass;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple, PyType};
use serde::Serialize;

use crate::action::action_object;
use crate::errors::bad_argument;

/// The one of `all` that is called `given`.
pub(crate) fn one_of<T: Copy>(
    argument: &'static str,
    given: &str,
    all: &[T],
    name: impl Fn(T) -> &'static str,
) -> PyResult<T> {
    all.iter().copied().find(|choice| name(*choice) == given).ok_or_else(|| {
        let names = all.iter().copied().map(&name).collect::<Vec<_>>().join(", ");
        let given = printable(&given.chars().take(40).collect::<String>());
        bad_argument(argument, format!("must be one of {names}, not `{given}`"))
    })
}

/// A Python integer, provided that it is in `range`.
pub(crate) fn within<T>(
    argument: &'static str,
    given: i128,
    range: RangeInclusive<T>,
) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    T::try_from(given).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = (range.start(), range.end());
        bad_argument(argument, format!("must be from {least} to {most}, not {given}"))
    })
}

pub(crate) fn seed(given: i128) -> PyResult<u64> {
    within("seed", given, 0..=u64::MAX)
}

pub(crate) fn seat(argument: &'static str, given: i128) -> PyResult<Seat> {
    let seat = given.try_into().ok().and_then(Seat::from_index);
    seat.ok_or_else(|| bad_argument(argument, format!("a seat is 0, 1 or 2, not {given}")))
}

pub(crate) fn by_seat<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    value: impl FnMut(Seat) -> T,
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, Seat::all().map(value))
}

pub(crate) fn scores<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyTuple>> {
    let scores = board.settlement().map_or(BySeat::default(), |settlement| settlement.scores);
    by_seat(py, |seat| scores[seat])
}

/// `==` for a class whose values stand for their text.
pub(crate) fn equals_or_spells<T>(other: &Bound<PyAny>, value: &T) -> bool
where
    T: PyClass + PartialEq + Display,
{
    if let Ok(other) = other.cast::<T>() {
        return *other.borrow() == *value;
    }
    let text = other.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
    text.is_some_and(|text| text == value.to_string())
}

/// The hash that goes with [`equals_or_spells`].
pub(crate) fn hash_of_text(py: Python, value: &impl Display) -> PyResult<isize> {
    PyString::new(py, &value.to_string()).hash()
}

/// The name that machine formats give to a value such as a phase.
pub(crate) fn name_of(value: impl Serialize) -> Option<String> {
    Some(serde_json::to_value(value).ok()?.as_str()?.to_owned())
}

pub(crate) fn history<'py>(py: Python<'py>, board: &Board) -> PyResult<Vec<Bound<'py, PyAny>>> {
    static EVENT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let class = EVENT.import(py, "dizhu.values", "Event")?;
    let events = board.history().iter().map(|event| {
        let action = action_object(py, event.action)?;
        class.call1((event.seat.index(), name_of(event.action.phase()), action))
    });
    events.collect()
}

pub(crate) fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// The value's JSON form, as dictionaries and lists.
pub(crate) fn to_plain<'py>(
    py: Python<'py>,
    value: &impl Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (to_json(value)?,))
}

/// The inverse of [`to_plain`].
pub(crate) fn from_plain(
    argument: &'static str,
    value: &Bound<PyAny>,
) -> PyResult<serde_json::Value> {
    let text: String = value.py().import("json")?.call_method1("dumps", (value,))?.extract()?;
    serde_json::from_str(&text).map_err(|error| bad_argument(argument, error))
}
