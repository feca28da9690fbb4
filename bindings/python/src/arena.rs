//! Duplicate matches, in which a Python function can be a player.

use std::error::Error;
use std::iter::successors;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use dizhu_arena::variant::Match;
use dizhu_arena::{MatchError, Player, Report};
use dizhu_rules::variant::{Action, View};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::action::read_action;
use crate::bot::PyBot;
use crate::convert::{self, to_plain, within};
use crate::errors::bad_argument;
use crate::interrupt::{Interrupt, POLL};
use crate::rules::AnyRules;
use crate::variant::{self, AnySetup};
use crate::view::PyView;

/// The arguments of `dizhu.arena`, by name.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Conditions {
    /// Rules, or from `dizhu.variant.arena` a setup.
    game: Py<PyAny>,
    /// Whether a policy is given the classic `View`.
    is_classic: bool,
    deals: i128,
    seed: i128,
    threads: Option<i128>,
    timeout: f64,
    sprt: Option<String>,
}

/// Plays a match between two named players, and gives the report as dictionaries.
#[pyfunction]
pub(crate) fn play_match<'py>(
    py: Python<'py>,
    players: [(String, Bound<PyAny>); 2],
    conditions: Conditions,
) -> PyResult<Bound<'py, PyAny>> {
    let is_classic = conditions.is_classic;
    let contest = contest(py, conditions)?;
    let halt = Halt { interrupt: Interrupt::new(), stop: Arc::default() };
    let [first, second] = players;
    let enter = |argument, given| {
        let player = player(argument, given, is_classic, &halt)?;
        match player.check(&contest.setup) {
            Err(error @ MatchError::Unserved { .. }) => {
                Err(bad_argument(argument, with_causes(&error)))
            }
            _ => Ok(player),
        }
    };
    let (first, second) = (enter("first", first)?, enter("second", second)?);
    let report = py.detach(|| play(&contest, &first, &second, &halt));
    halt.interrupt.finish()?;
    to_plain(py, &report.map_err(|error| PyOSError::new_err(with_causes(&error)))?)
}

fn contest(py: Python, given: Conditions) -> PyResult<Match> {
    let setup = if given.is_classic {
        given.game.extract::<AnyRules>(py)?.0.into()
    } else {
        given.game.extract::<AnySetup>(py)?.0
    };
    let mut contest = Match::new(setup);
    contest.deals = within("deals", given.deals, 2..=Match::MAX_DEALS)?;
    contest.seed = convert::seed(given.seed)?;
    if let Some(threads) = given.threads {
        let threads = within("threads", threads, 1..=Match::MAX_THREADS)?;
        contest.threads = NonZero::new(threads).unwrap_or(NonZero::<usize>::MIN);
    }
    contest.timeout = Duration::try_from_secs_f64(given.timeout)
        .ok()
        .filter(|timeout| !timeout.is_zero() && *timeout <= Match::MAX_TIMEOUT)
        .ok_or_else(|| bad_argument("timeout", "must be above 0 seconds, and at most an hour"))?;
    let sprt = given.sprt.map(|text| text.parse()).transpose();
    contest.sprt = sprt.map_err(|error| bad_argument("sprt", error))?;
    Ok(contest)
}

/// Ends a match with an exception.
#[derive(Clone)]
struct Halt {
    interrupt: Interrupt,
    stop: Arc<AtomicBool>,
}

/// The match has a thread of its own, because only Python's main thread can handle Ctrl-C.
fn play(
    contest: &Match,
    first: &Player,
    second: &Player,
    halt: &Halt,
) -> Result<Report, MatchError> {
    thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let work = move || {
            let _running = running;
            contest.play_watched(first, second, &halt.stop, |_| {})
        };
        let worker =
            thread::Builder::new().spawn_scoped(scope, work).map_err(MatchError::Thread)?;
        while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            halt.stop.fetch_or(halt.interrupt.poll(), Relaxed);
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn player(
    argument: &'static str,
    (name, given): (String, Bound<PyAny>),
    is_classic: bool,
    halt: &Halt,
) -> PyResult<Player> {
    if let Ok(text) = given.cast::<PyString>() {
        let player = text.to_str()?.parse::<Player>();
        return player.map_err(|error| bad_argument(argument, with_causes(&error)));
    }
    if let Ok(bot) = given.cast::<PyBot>() {
        return Ok(Player::from(bot.get().bot.clone()).named(name));
    }
    let (policy, halt) = (given.unbind(), halt.clone());
    Ok(Player::from_variant_policy(name, move |view, _| ask(&policy, view, is_classic, &halt)))
}

/// An exception ends the match, and an answer that is no legal action forfeits the game.
fn ask(policy: &Py<PyAny>, view: &View, is_classic: bool, halt: &Halt) -> Result<Action, String> {
    let stopped = || String::from("the match was stopped");
    if halt.stop.load(Relaxed) {
        return Err(stopped());
    }
    let action = Python::try_attach(|py| match call(policy.bind(py), view, is_classic) {
        Ok(answer) => match read_action(&answer, view.board()) {
            Ok((action, _)) => Ok(action),
            Err(refusal) => Err(refusal.value(py).to_string()),
        },
        Err(exception) => {
            halt.interrupt.raise(exception);
            halt.stop.store(true, Relaxed);
            Err(stopped())
        }
    });
    action.unwrap_or_else(|| Err(stopped()))
}

fn call<'py>(
    policy: &Bound<'py, PyAny>,
    view: &View,
    is_classic: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let classic = if is_classic { view.as_classic(|view| PyView::from(*view)) } else { None };
    let view = match classic {
        Some(view) => view.into_bound_py_any(policy.py())?,
        None => variant::PyView::new(view, view.board().kitty()).into_bound_py_any(policy.py())?,
    };
    policy.call1((view,))
}

fn with_causes(error: &dyn Error) -> String {
    let chain = successors(Some(error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
