//! The questions that need no game. The classic `Rules` ask them here too.

use dizhu_ai::Goal;
use dizhu_rules::variant::{Board, Pile, Play, PlayRules, Setup, Variant, Wilds};
use dizhu_rules::{NoPlay, Rules};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::PySetup;
use crate::action::{Move, Reduced, move_list, read_move};
use crate::convert::one_of;
use crate::errors::{bad_argument, illegal, not_in_deck};
use crate::hand::read_cards;

/// What is a play in one game, with the wild ranks that have been shown.
#[pyclass(name = "Plays", module = "dizhu.variant", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub(crate) struct PyPlays {
    pub setup: Setup,
    pub wilds: Wilds,
}

impl From<Rules> for PyPlays {
    fn from(rules: Rules) -> Self {
        Self { setup: rules.into(), wilds: Wilds::NONE }
    }
}

impl From<&Board> for PyPlays {
    fn from(board: &Board) -> Self {
        Self { setup: *board.setup(), wilds: board.wilds() }
    }
}

#[pymethods]
impl PyPlays {
    /// The game.
    #[getter]
    fn setup(&self) -> PySetup {
        PySetup(self.setup)
    }

    /// The wild ranks.
    #[getter]
    fn wilds(&self) -> String {
        self.wilds.to_string()
    }

    /// The preferred reading of the cards. `IllegalPlayError` says why they have none.
    pub(crate) fn classify(&self, cards: &Bound<PyAny>) -> PyResult<Move> {
        let play = self.rules().classify(self.pile(cards)?).map_err(illegal)?;
        Ok(Move::new(Some(play), *self))
    }

    /// Every reading of the cards, the preferred first. Empty if they are no play.
    pub(crate) fn readings<'py>(&self, cards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        self.list(cards.py(), &self.rules().readings(self.pile(cards)?))
    }

    /// Whether `play`, in any of its readings, may be played on `over`.
    pub(crate) fn beats(&self, play: &Bound<PyAny>, over: &Bound<PyAny>) -> PyResult<bool> {
        let over = self.allowed(over, None)?;
        Ok(Move::new(self.allowed(play, over)?, *self).beats(&Move::new(over, *self)))
    }

    /// Every play in the hand that beats `over`, or every lead. The pass is left out.
    #[pyo3(signature = (hand, over = None))]
    pub(crate) fn moves<'py>(
        &self,
        hand: &Bound<'py, PyAny>,
        over: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let cards = self.hand(hand)?;
        // Wild cards multiply the plays: a whole deck would have millions.
        let (found, most) = (cards.len(), self.variant().largest_hand());
        if !self.wilds.is_empty() && found > most {
            let cause = format!("with a wild rank a hand has at most {most} cards, not {found}");
            return Err(bad_argument("hand", cause));
        }
        let over = over.map_or(Ok(None), |over| self.allowed(over, None))?;
        self.list(hand.py(), &self.rules().moves(cards, over).to_vec())
    }

    /// Plays that use up the hand: the strongest such for `"value"`, or the `"fewest"`.
    #[pyo3(signature = (hand, goal = "value"))]
    pub(crate) fn split<'py>(
        &self,
        hand: &Bound<'py, PyAny>,
        goal: &str,
    ) -> PyResult<Bound<'py, PyList>> {
        let cards = self.hand(hand)?;
        let goal = one_of("goal", goal, Goal::ALL, Goal::name)?;
        let split = dizhu_ai::variant::split(&self.rules(), cards, goal);
        self.list(hand.py(), split.map_err(|error| bad_argument("hand", error))?.plays())
    }

    fn __repr__(&self) -> String {
        format!("{}.plays('{}')", self.setup().__repr__(), self.wilds)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let plays = Bound::new(py, self.setup())?.getattr("plays")?;
        Ok((plays, (self.wilds().into_bound_py_any(py)?,)))
    }
}

impl PyPlays {
    pub(crate) fn variant(&self) -> Variant {
        self.setup.variant()
    }

    pub(crate) fn rules(&self) -> PlayRules {
        self.setup.plays(self.wilds)
    }

    fn pile(&self, cards: &Bound<PyAny>) -> PyResult<Pile> {
        Ok(read_cards(cards, self.variant())?.pile())
    }

    /// Cards, none of which the variant takes out of the deck.
    fn hand(&self, cards: &Bound<PyAny>) -> PyResult<Pile> {
        let hand = self.pile(cards)?;
        match (hand - self.variant().deck()).ranks().lowest() {
            Some(rank) => Err(not_in_deck(NoPlay::NotInDeck(rank))),
            None => Ok(hand),
        }
    }

    fn list<'py>(&self, py: Python<'py>, plays: &[Play]) -> PyResult<Bound<'py, PyList>> {
        move_list(py, plays.iter().copied().map(Some), *self)
    }

    /// A move, unless it was made under other rules and these forbid it.
    fn allowed(&self, given: &Bound<PyAny>, over: Option<Play>) -> PyResult<Option<Play>> {
        let (play, _) = read_move(given, &self.rules(), over)?;
        play.map_or(Ok(()), |play| self.rules().check(play)).map_err(illegal)?;
        Ok(play)
    }
}
