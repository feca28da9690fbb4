//! What one seat of any variant knew at one moment.

use dizhu_rules::variant::{Board, CardSet, Event, Pile, Seat, View};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple, PyType};

use super::{PyPlays, PySetup};
use crate::action::{Move, action_list};
use crate::convert::{events, name_of, to_plain};
use crate::errors::impossible;
use crate::hand::PyHand;

/// All that one seat knows. It holds no other hand, and does not change as the game goes on.
#[pyclass(name = "View", module = "dizhu.variant", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct PyView {
    board: Board,
    seat: Seat,
    hand: Pile,
    cards: CardSet,
    kitty: Pile,
}

pub(super) fn history<'py>(
    py: Python<'py>,
    history: impl Iterator<Item = Event>,
    board: &Board,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    static EVENT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    events(EVENT.import(py, "dizhu.variant", "Event")?, history, board.into())
}

impl PyView {
    /// A board has no kitty that only the landlord saw, so `kitty` is what this seat has seen.
    pub(crate) fn new(view: &View, kitty: Pile) -> Self {
        let board = view.board().clone();
        Self { board, seat: view.seat(), hand: view.hand(), cards: view.cards(), kitty }
    }

    pub(crate) fn view(&self) -> PyResult<View<'_>> {
        self.board.view(self.seat, self.hand).map_err(impossible)
    }

    fn hand_of(&self, cards: Pile) -> PyHand {
        PyHand::of(self.board.variant(), cards)
    }
}

#[pymethods]
impl PyView {
    /// The variant, the dealing and the rules.
    #[getter]
    fn setup(&self) -> PySetup {
        PySetup(*self.board.setup())
    }

    /// The wild ranks that have been shown.
    #[getter]
    fn wilds(&self) -> String {
        self.board.wilds().to_string()
    }

    /// What is a play with those wild ranks.
    #[getter]
    fn plays(&self) -> PyPlays {
        (&self.board).into()
    }

    /// Whose view this is.
    #[getter]
    fn seat(&self) -> usize {
        self.seat.index()
    }

    /// The side that this seat plays for, once there is a landlord.
    #[getter]
    fn side(&self) -> Option<String> {
        name_of(self.board.side(self.seat)?)
    }

    /// What this seat holds.
    #[getter]
    fn hand(&self) -> PyHand {
        self.hand_of(self.hand)
    }

    /// The hand with its suits, lowest first.
    #[getter]
    fn cards(&self) -> Vec<String> {
        self.cards.iter().map(|card| card.to_string()).collect()
    }

    /// The cards that are neither in this hand nor played, those set aside included.
    #[getter]
    fn unseen(&self) -> PyResult<PyHand> {
        Ok(self.hand_of(self.view()?.unseen()))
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

    /// The kitty. Empty until this seat has seen it.
    #[getter]
    fn kitty(&self) -> PyHand {
        self.hand_of(self.kitty)
    }

    /// What the landlord holds, if the hand was opened.
    #[getter]
    fn open_hand(&self) -> Option<PyHand> {
        self.board.open_hand().map(|cards| self.hand_of(cards))
    }

    /// How many cards each seat holds.
    #[getter]
    fn cards_left<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.board.seats().map(|seat| self.board.cards_left(seat)))
    }

    /// How many cards the farmer may still hold and win.
    #[getter]
    fn handicap(&self) -> usize {
        self.board.handicap()
    }

    /// How many more bombs each seat may play, or `None` for one with no limit.
    #[getter]
    fn bombs_allowed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.board.seats().map(|seat| self.board.bombs_allowed(seat)))
    }

    /// The cards that each seat has played.
    #[getter]
    fn played<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.board.seats().map(|seat| self.hand_of(self.board.played_by(seat))))
    }

    /// The play to beat, or `None` on a lead.
    #[getter]
    fn to_beat(&self) -> Option<Move> {
        self.board.to_beat().map(|play| Move::new(Some(play), self.plays()))
    }

    /// The seat that made the play to beat.
    #[getter]
    fn to_beat_by(&self) -> Option<usize> {
        self.board.trick_owner().map(Seat::index)
    }

    /// The bid and all that has raised it, as the engine protocol writes them.
    #[getter]
    fn stakes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_plain(py, self.board.stakes())
    }

    /// Every action so far. A secret double is `None` until all have chosen.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        history(py, self.board.history().iter().copied(), &self.board)
    }

    /// All that this seat may do, with the pass or the no first. Empty out of turn.
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        action_list(py, &self.view()?)
    }

    fn __repr__(&self) -> String {
        format!("<View of seat {}: {}>", self.seat, self.hand)
    }
}
