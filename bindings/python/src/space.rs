//! A number for each action of a rule set. Trained policies depend on the numbers: never change them.

use dizhu_rules::{Action, Auction, Bid, Board, Hand, Kind, Phase, Play, Rules, Seat, View};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rustc_hash::FxHashMap;

use crate::action::{classic_object, read_classic_action, yes_or_no};
use crate::errors::bad_argument;
use crate::observation::{CARDS, write_cards};
use crate::rules::{AnyRules, PyRules};
use crate::view::PyView;

/// Where a play comes in the numbering, which is RLCard's down to the groups within long planes.
fn order(play: Play) -> impl Ord {
    let kickers = play.kickers();
    let group = match (play.kind(), play.length()) {
        (Kind::PlaneSolos, 3) => (kickers.ranks().len() % 3, kickers.at_least(2).lowest()),
        (Kind::PlaneSolos, 4..) => (usize::from((kickers & Hand::JOKERS).is_empty()), None),
        _ => (0, None),
    };
    (play.kind(), play.length(), play.rank(), group, Vec::from_iter(kickers.iter()))
}

/// Every play, then the pass, then the bids and the no and yes if the rules have them.
#[pyclass(module = "dizhu._native", frozen)]
pub(crate) struct Space {
    pub rules: Rules,
    /// `Double` stands for `Open` too.
    actions: Vec<Action>,
    plays: FxHashMap<Play, u32>,
}

impl Space {
    fn pass(&self) -> u32 {
        self.plays.len() as u32
    }

    /// The number of an action that the rules have.
    pub(crate) fn number(&self, action: Action) -> u32 {
        match action {
            Action::Play(play) => self.plays[&play],
            Action::Bid(bid) => self.pass() + 1 + u32::from(bid.value()),
            Action::Double(yes) | Action::Open(yes) => {
                self.actions.len() as u32 - 2 + u32::from(yes)
            }
            _ => self.pass(),
        }
    }

    /// The action with this number, as it is meant in `phase`.
    pub(crate) fn action(&self, number: i64, phase: Phase) -> Option<Action> {
        Some(match *self.actions.get(usize::try_from(number).ok()?)? {
            Action::Double(yes) => yes_or_no(yes, phase),
            action => action,
        })
    }

    /// Adds the numbers of the view's legal actions to a list.
    pub(crate) fn list_legal(&self, view: &View, numbers: &mut Vec<u32>) {
        if view.board().phase() == Phase::Play && view.is_my_turn() {
            // As `View::actions`, without a list for each game.
            numbers.extend(view.board().to_beat().map(|_| self.pass()));
            view.moves().for_each(|play| numbers.push(self.plays[&play]));
        } else {
            numbers.extend(view.actions().into_iter().map(|action| self.number(action)));
        }
    }
}

#[pymethods]
impl Space {
    #[new]
    fn new(rules: AnyRules) -> Self {
        let AnyRules(rules) = rules;
        let mut plays = rules.moves(Hand::DECK, None).to_vec();
        plays.sort_by_cached_key(|play| order(*play));
        let mut actions: Vec<_> = plays.iter().copied().map(Action::Play).collect();
        actions.push(Action::Pass);
        if rules.auction != Auction::None {
            actions.extend((0..).map_while(Bid::new).map(Action::Bid));
        }
        if rules.doubling || rules.open_hand {
            actions.extend([false, true].map(Action::Double));
        }
        Self { rules, actions, plays: plays.into_iter().zip(0..).collect() }
    }

    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(self.rules)
    }

    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.actions.iter().map(|action| classic_object(py, *action)).collect()
    }

    fn index(&self, action: &Bound<PyAny>) -> PyResult<Option<usize>> {
        Ok(match read_classic_action(action, &Board::new(self.rules, Seat::FIRST))?.0 {
            Action::Play(play) => self.plays.get(&play).map(|number| *number as usize),
            Action::Open(yes) => self.actions.iter().rposition(|each| *each == Action::Double(yes)),
            other => self.actions.iter().rposition(|each| *each == other),
        })
    }

    fn legal(&self, view: &PyView) -> PyResult<Vec<u32>> {
        let view = view.view()?;
        if *view.board().rules() != self.rules {
            let cause = format!("its rules are {}, not {}", view.board().rules(), self.rules);
            return Err(bad_argument("view", cause));
        }
        let mut numbers = Vec::new();
        self.list_legal(&view, &mut numbers);
        Ok(numbers)
    }

    /// The cards of each action, a row for each.
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.actions.len() * CARDS, |rows| {
            for (action, row) in self.actions.iter().zip(rows.as_chunks_mut().0) {
                write_cards(action.play().map_or(Hand::EMPTY, Play::cards), row);
            }
            Ok(())
        })
    }

    fn __len__(&self) -> usize {
        self.actions.len()
    }
}
