//! Actions as Python has them: a `Move`, an `int` for a bid, or a `bool` to double or to open.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use dizhu_rules::{Action, Bid, Board, Cards, Hand, Notation, Phase, Play, Reading, Rules, View};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyList, PyString};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Deserialize;

use crate::convert::{equals_or_spells, from_plain, hash_of_text, to_plain};
use crate::errors::{bad_argument, bad_cards, illegal, misplayed};
use crate::hand::{PyHand, read_cards};

/// A play in one reading, or the pass.
#[pyclass(module = "dizhu", frozen, str)]
#[derive(PartialEq)]
pub(crate) struct Move(pub Option<Play>);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(play) => play.fmt(f),
            None => f.write_str("pass"),
        }
    }
}

/// Room for the moves of nearly any turn.
const USUAL_MOVES: usize = 64;

/// The object of each move that has been listed. Making and freeing them would be most of the time
/// of a game, and there are only so many plays.
static LISTED: Mutex<FxHashMap<Option<Play>, Py<Move>>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

pub(crate) fn action_object(py: Python, action: Action) -> PyResult<Bound<PyAny>> {
    match action {
        Action::Bid(bid) => bid.value().into_bound_py_any(py),
        Action::Double(yes) | Action::Open(yes) => yes.into_bound_py_any(py),
        _ => Move(action.play()).into_bound_py_any(py),
    }
}

pub(crate) fn move_list<'py>(
    py: Python<'py>,
    moves: impl IntoIterator<Item = Option<Play>>,
) -> PyResult<Bound<'py, PyList>> {
    list_with(py, |add| moves.into_iter().for_each(add))
}

/// [`View::actions`], which in the card play is worth making without a list in between.
pub(crate) fn legal_actions<'py>(py: Python<'py>, view: &View) -> PyResult<Bound<'py, PyList>> {
    if view.board().phase() != Phase::Play || !view.is_my_turn() {
        let actions = view.actions().into_iter().map(|action| action_object(py, action));
        return PyList::new(py, actions.collect::<PyResult<Vec<_>>>()?);
    }
    list_with(py, |add| {
        if view.board().to_beat().is_some() {
            add(None);
        }
        view.moves().for_each(|play| add(Some(play)));
    })
}

fn list_with<'py>(
    py: Python<'py>,
    visit: impl FnOnce(&mut dyn FnMut(Option<Play>)),
) -> PyResult<Bound<'py, PyList>> {
    let (mut objects, mut failure) = (Vec::with_capacity(USUAL_MOVES), None);
    let mut listed = LISTED.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
    visit(&mut |play| match listed.get(&play) {
        Some(object) => objects.push(object.bind(py).clone()),
        None => match Bound::new(py, Move(play)) {
            Ok(object) => {
                listed.insert(play, object.clone().unbind());
                objects.push(object);
            }
            Err(error) => failure = Some(error),
        },
    });
    // Making a list can collect garbage, and so run code that lists moves too.
    drop(listed);
    failure.map_or_else(|| PyList::new(py, objects), Err)
}

/// A move, and the cards as they were written if it was given as cards.
pub(crate) fn read_move(
    given: &Bound<PyAny>,
    rules: &Rules,
    over: Option<Play>,
) -> PyResult<(Option<Play>, Option<Cards>)> {
    if let Ok(given) = given.cast::<Move>() {
        return Ok((given.get().0, None));
    }
    let cards = match given.cast::<PyString>() {
        Ok(text) => Notation::Common.parse_move(text.to_str()?).map_err(bad_cards)?,
        Err(_) => Some(read_cards(given)?),
    };
    let cards = cards.filter(|cards| !cards.hand().is_empty());
    let play = cards.map(|cards| Reading::default().choose(rules, cards.hand(), over));
    Ok((play.transpose().map_err(illegal)?, cards))
}

/// As [`read_move`], for any action. The referee has yet to check it.
#[inline]
pub(crate) fn read_action(
    given: &Bound<PyAny>,
    board: &Board,
) -> PyResult<(Action, Option<Cards>)> {
    if let Ok(given) = given.cast_exact::<Move>() {
        return Ok((given.get().0.into(), None));
    }
    if given.is_instance_of::<PyString>() || given.is_instance_of::<PyHand>() {
        let (play, cards) = read_move(given, board.rules(), board.to_beat())?;
        return Ok((play.into(), cards));
    }
    if let Ok(yes) = given.extract::<bool>() {
        return Ok((yes_or_no(yes, board.phase()), None));
    }
    let Ok(number) = given.extract::<i128>() else {
        let found = given.get_type().name()?;
        let message = format!("an action is a Move, cards, an int or a bool, not {found}");
        return Err(PyTypeError::new_err(message));
    };
    let bid = number.try_into().ok().and_then(Bid::new);
    let bid = bid.ok_or_else(|| misplayed(format!("a number is a bid, 0 to 3, not {number}")))?;
    Ok((Action::Bid(bid), None))
}

/// The phase says which question is answered.
pub(crate) fn yes_or_no(yes: bool, phase: Phase) -> Action {
    if phase == Phase::Opening { Action::Open(yes) } else { Action::Double(yes) }
}

#[pymethods]
impl Move {
    /// The move that the engine protocol writes as this object.
    #[staticmethod]
    fn from_dict(fields: &Bound<PyAny>) -> PyResult<Self> {
        match Action::deserialize(from_plain("fields", fields)?) {
            Ok(action) if action.phase() == Phase::Play => Ok(Self(action.play())),
            Ok(_) => Err(bad_argument("fields", "a move has `cards` and `kind`")),
            Err(error) => Err(bad_argument("fields", error)),
        }
    }

    /// The move as the engine protocol writes it.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_plain(py, &Action::from(self.0))
    }

    /// The cards. A pass has none.
    #[getter]
    fn cards(&self) -> PyHand {
        PyHand(self.0.map_or(Hand::EMPTY, Play::cards))
    }

    /// The kind, such as `"plane_solos"`, or `"pass"`.
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.map_or("pass", |play| play.kind().name())
    }

    /// How many ranks the body has.
    #[getter]
    fn length(&self) -> usize {
        self.0.map_or(0, Play::length)
    }

    /// The lowest rank of the body.
    #[getter]
    fn rank(&self) -> Option<char> {
        self.0.map(|play| play.rank().symbol())
    }

    /// Whether this is the pass.
    #[getter]
    fn is_pass(&self) -> bool {
        self.0.is_none()
    }

    /// Whether this may be played on `other`. Any play beats a pass, and a pass beats nothing.
    pub(crate) fn beats(&self, other: &Self) -> bool {
        self.0.is_some_and(|play| other.0.is_none_or(|over| play.beats(over)))
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        equals_or_spells(other, self)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        hash_of_text(py, self)
    }

    fn __repr__(&self) -> String {
        self.0.map_or("<Move pass>".into(), |play| format!("<Move {play} {}>", Reading::from(play)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        Ok((py.get_type::<Self>().getattr("from_dict")?, (self.to_dict(py)?,)))
    }
}

/// For `pickle`: a function, and the argument from which it makes the object again.
pub(crate) type Reduced<'py> = (Bound<'py, PyAny>, (Bound<'py, PyAny>,));
