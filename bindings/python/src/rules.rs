//! A rule set, and the questions that need no game.

use dizhu_ai::Goal;
use dizhu_rules::{Play, Rules};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyType};

use crate::action::{Move, move_list, read_move};
use crate::convert::{from_plain, one_of, to_plain};
use crate::errors::{bad_argument, illegal};
use crate::hand::AnyHand;

/// Which plays are allowed, how the landlord is chosen and how a game is scored.
#[pyclass(name = "Rules", module = "dizhu", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub(crate) struct PyRules(pub Rules);

/// An argument that is `Rules` or their text form.
#[derive(Default)]
pub(crate) struct AnyRules(pub Rules);

impl FromPyObject<'_, '_> for AnyRules {
    type Error = PyErr;

    fn extract(rules: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(rules) = rules.cast::<PyRules>() {
            return Ok(Self(rules.get().0));
        }
        let Ok(text) = rules.cast::<PyString>() else {
            let found = rules.get_type().name()?;
            return Err(PyTypeError::new_err(format!("rules are a str or Rules, not {found}")));
        };
        text.to_str()?.parse().map(Self).map_err(|error| bad_argument("rules", error))
    }
}

fn moves_of<'py>(py: Python<'py>, plays: &[Play]) -> PyResult<Bound<'py, PyList>> {
    move_list(py, plays.iter().copied().map(Some))
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (rules = AnyRules::default(), **switches))]
    fn new(py: Python, rules: AnyRules, switches: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let Some(switches) = switches else { return Ok(Self(rules.0)) };
        // Every switch is stated below, so a preset would be overruled without a word.
        if switches.contains("preset")? {
            return Err(bad_argument("rules", "give the preset first, as in Rules('casual')"));
        }
        let all = to_plain(py, &rules.0)?;
        for (name, value) in switches {
            // NumPy's numbers have no JSON form of their own.
            let is_numpy = value.hasattr("tolist")?;
            all.set_item(name, if is_numpy { value.call_method0("tolist")? } else { value })?;
        }
        let rules = Rules::from_json(&from_plain("rules", &all)?);
        rules.map(Self).map_err(|error| bad_argument("rules", error))
    }

    /// The names of the presets.
    #[staticmethod]
    fn presets() -> Vec<&'static str> {
        Rules::presets().map(|(name, _)| name).collect()
    }

    /// Every switch with its value.
    #[getter]
    fn switches<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_plain(py, &self.0)
    }

    /// The preferred reading of the cards. `IllegalPlayError` says why they have none.
    fn classify(&self, cards: AnyHand) -> PyResult<Move> {
        Ok(Move(Some(self.0.classify(cards.0).map_err(illegal)?)))
    }

    /// Every reading of the cards, the preferred first. Empty if they are no play.
    fn readings<'py>(&self, py: Python<'py>, cards: AnyHand) -> PyResult<Bound<'py, PyList>> {
        moves_of(py, &self.0.readings(cards.0))
    }

    /// Whether `play`, in any of its readings, may be played on `over`.
    fn beats(&self, play: &Bound<PyAny>, over: &Bound<PyAny>) -> PyResult<bool> {
        let over = self.allowed(over, None)?;
        Ok(Move(self.allowed(play, over)?).beats(&Move(over)))
    }

    /// Every play in the hand that beats `over`, or every lead. The pass is left out.
    #[pyo3(signature = (hand, over = None))]
    fn moves<'py>(
        &self,
        py: Python<'py>,
        hand: AnyHand,
        over: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let over = over.map_or(Ok(None), |over| self.allowed(over, None))?;
        moves_of(py, &self.0.moves(hand.0, over).to_vec())
    }

    /// Plays that use up the hand: the strongest such for `"value"`, or the `"fewest"`.
    #[pyo3(signature = (hand, goal = "value"))]
    fn split<'py>(
        &self,
        py: Python<'py>,
        hand: AnyHand,
        goal: &str,
    ) -> PyResult<Bound<'py, PyList>> {
        let goal = one_of("goal", goal, Goal::ALL, Goal::name)?;
        let split = dizhu_ai::split(&self.0, hand.0, goal);
        moves_of(py, split.map_err(|error| bad_argument("hand", error))?.plays())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rules('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

impl PyRules {
    /// A move, unless it was made under other rules and these forbid it.
    fn allowed(&self, given: &Bound<PyAny>, over: Option<Play>) -> PyResult<Option<Play>> {
        let (play, _) = read_move(given, &self.0, over)?;
        play.map_or(Ok(()), |play| self.0.check(play)).map_err(illegal)?;
        Ok(play)
    }
}
