//! What one seat knew at one moment.

use dizhu_rules::{Board, CardSet, Hand, Role, Seat, View};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::action::{Move, legal_actions};
use crate::convert::{by_seat, history, name_of, to_plain};
use crate::errors::impossible;
use crate::hand::PyHand;
use crate::rules::PyRules;

/// All that one seat knows. It holds no other hand, and does not change as the game goes on.
#[pyclass(name = "View", module = "dizhu", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct PyView {
    board: Board,
    seat: Seat,
    hand: Hand,
    cards: CardSet,
}

impl From<View<'_>> for PyView {
    fn from(view: View) -> Self {
        let board = view.board().clone();
        Self { board, seat: view.seat(), hand: view.hand(), cards: view.cards() }
    }
}

impl PyView {
    pub(crate) fn view(&self) -> PyResult<View<'_>> {
        self.board.view(self.seat, self.hand).map_err(impossible)
    }
}

#[pymethods]
impl PyView {
    /// The rules of the game.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(*self.board.rules())
    }

    /// Whose view this is.
    #[getter]
    fn seat(&self) -> usize {
        self.seat.index()
    }

    /// This seat's role, once there is a landlord.
    #[getter]
    fn role(&self) -> Option<&'static str> {
        self.board.role(self.seat).map(Role::name)
    }

    /// What this seat holds.
    #[getter]
    fn hand(&self) -> PyHand {
        self.hand.into()
    }

    /// The hand with its suits, lowest first.
    #[getter]
    fn cards(&self) -> Vec<String> {
        self.cards.iter().map(|card| card.to_string()).collect()
    }

    /// The cards that are neither in this hand nor played.
    #[getter]
    fn unseen(&self) -> PyResult<PyHand> {
        Ok(self.view()?.unseen().into())
    }

    /// What the game is waiting for.
    #[getter]
    fn phase(&self) -> Option<String> {
        name_of(self.board.phase())
    }

    /// The seat that acts next, or `None` once the game is over.
    #[getter]
    fn turn(&self) -> Option<usize> {
        self.board.turn().map(Seat::index)
    }

    /// The landlord's seat, once there is one.
    #[getter]
    fn landlord(&self) -> Option<usize> {
        self.board.landlord().map(Seat::index)
    }

    /// The kitty. Empty until it is shown.
    #[getter]
    fn kitty(&self) -> PyHand {
        self.board.kitty().into()
    }

    /// What the landlord holds, if the hand was opened.
    #[getter]
    fn open_hand(&self) -> Option<PyHand> {
        self.board.open_hand().map(PyHand::from)
    }

    /// How many cards each seat holds.
    #[getter]
    fn cards_left<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        by_seat(py, |seat| self.board.cards_left(seat))
    }

    /// The cards that each seat has played.
    #[getter]
    fn played<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        by_seat(py, |seat| PyHand::from(self.board.played_by(seat)))
    }

    /// The play to beat, or `None` on a lead.
    #[getter]
    fn to_beat(&self) -> Option<Move> {
        self.board.to_beat().map(|play| Some(play).into())
    }

    /// The seat that made the play to beat.
    #[getter]
    fn to_beat_by(&self) -> Option<usize> {
        self.board.trick_owner().map(Seat::index)
    }

    /// The bid and all that has doubled it, as the engine protocol writes them.
    #[getter]
    fn stakes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_plain(py, self.board.stakes())
    }

    /// Every action so far.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        history(py, &self.board)
    }

    /// All that this seat may do, with the pass or the no first. Empty out of turn.
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        legal_actions(py, &self.view()?)
    }

    fn __repr__(&self) -> String {
        format!("<View of seat {}: {}>", self.seat.index(), self.hand)
    }
}
