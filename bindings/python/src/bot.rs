//! The built-in bots.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use dizhu_ai::{Bot, Level, Network, Objective};
use dizhu_rules::{Action, ActionError, Phase, View};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyType};

use crate::action::{Move, action_object, move_list};
use crate::convert::{self, one_of, within};
use crate::errors::{bad_argument, illegal, misplayed};
use crate::interrupt::Interrupt;
use crate::view::PyView;

/// Keeps the decisions of bots with nearby seeds apart. Any large odd number would do.
const SEED_STRIDE: u64 = 0xd134_2543_de82_ef95;

/// A player. It remembers nothing of a game, so one bot can serve any seat, table or thread.
#[pyclass(name = "Bot", module = "dizhu", frozen)]
pub(crate) struct PyBot {
    pub bot: Bot,
    seed: u64,
    decisions: AtomicU64,
    /// The keyword arguments that made it, for `pickle`.
    options: Py<PyDict>,
}

impl PyBot {
    /// A copy for one decision, so that threads which share the bot do not wait for each other.
    pub(crate) fn next(&self) -> Bot {
        let mut bot = self.bot.clone();
        bot.reseed(self.seed ^ self.decisions.fetch_add(1, Relaxed).wrapping_mul(SEED_STRIDE));
        bot
    }
}

fn read_weights(py: Python, path: &PathBuf) -> PyResult<Network> {
    let file = File::open(path).map_err(|error| {
        PyOSError::new_err((
            error.raw_os_error(),
            error.kind().to_string(),
            path.clone().into_os_string(),
        ))
    })?;
    py.detach(|| Network::read(file)).map_err(|error| bad_argument("weights", error))
}

fn in_turn(view: &PyView) -> PyResult<View<'_>> {
    let view = view.view()?;
    match view.board().turn() {
        None => Err(illegal(ActionError::WrongPhase(Phase::Over))),
        Some(turn) if turn == view.seat() => Ok(view),
        Some(turn) => {
            let (seat, turn) = (view.seat().index(), turn.index());
            Err(misplayed(format!("the view is seat {seat}'s, and it is seat {turn}'s turn")))
        }
    }
}

fn in_play(view: &PyView) -> PyResult<View<'_>> {
    let view = in_turn(view)?;
    match view.board().phase() {
        Phase::Play => Ok(view),
        phase => Err(illegal(ActionError::WrongPhase(phase))),
    }
}

#[pymethods]
impl PyBot {
    #[new]
    #[pyo3(signature = (level = "hard", *, seed = 0, objective = "points", budget = None, weights = None))]
    fn new(
        py: Python,
        level: &str,
        seed: i128,
        objective: &str,
        budget: Option<i128>,
        weights: Option<PathBuf>,
    ) -> PyResult<Self> {
        let seed = convert::seed(seed)?;
        let mut bot = Bot::new(one_of("level", level, Level::ALL, Level::name)?, seed)
            .with_objective(one_of("objective", objective, Objective::ALL, Objective::name)?);
        if let Some(budget) = budget {
            bot = bot.with_budget(within("budget", budget, 1..=Bot::MAX_BUDGET)?);
        }
        if let Some(path) = &weights {
            bot = bot.with_network(Arc::new(read_weights(py, path)?));
        }
        let options = PyDict::new(py);
        options.set_item("seed", seed)?;
        options.set_item("objective", objective)?;
        options.set_item("budget", budget)?;
        options.set_item("weights", weights)?;
        Ok(Self { bot, seed, decisions: AtomicU64::new(0), options: options.unbind() })
    }

    /// How strong this bot is.
    #[getter]
    fn level(&self) -> &'static str {
        self.bot.level().name()
    }

    /// A legal action in any phase, for the view of the seat to act.
    fn decide<'py>(&self, py: Python<'py>, view: &PyView) -> PyResult<Bound<'py, PyAny>> {
        let view = in_turn(view)?;
        let action = Interrupt::during(py, |stop| self.next().decide_until(&view, &|| stop.poll()));
        action_object(py, action?)
    }

    /// The moves worth suggesting, best first.
    fn hints<'py>(&self, py: Python<'py>, view: &PyView) -> PyResult<Bound<'py, PyList>> {
        let view = in_play(view)?;
        let hints = Interrupt::during(py, |stop| self.next().hints_until(&view, &|| stop.poll()));
        move_list(py, hints?.into_iter().map(Action::play))
    }

    /// Every legal move with its chance of winning and its expected score, best first.
    fn analyze<'py>(&self, py: Python<'py>, view: &PyView) -> PyResult<Vec<Bound<'py, PyAny>>> {
        static CANDIDATE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let (view, class) = (in_play(view)?, CANDIDATE.import(py, "dizhu.values", "Candidate")?);
        let candidates =
            Interrupt::during(py, |stop| self.next().analyze_until(&view, &|| stop.poll()))?;
        let candidates = candidates.iter().map(|candidate| {
            class.call1((Move(candidate.action.play()), candidate.win, candidate.points))
        });
        candidates.collect()
    }

    fn __repr__(&self) -> String {
        format!("<Bot {}>", self.level())
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((&str,), Bound<'py, PyDict>)> {
        Ok(((self.level(),), self.options.bind(py).copy()?))
    }

    fn __getstate__(&self) -> u64 {
        self.decisions.load(Relaxed)
    }

    fn __setstate__(&self, decisions: u64) {
        self.decisions.store(decisions, Relaxed);
    }
}
