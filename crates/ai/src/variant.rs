//! The bots for every game, on the types of [`dizhu_rules::variant`].

use std::sync::Arc;

use dizhu_rules::variant::{Action, Setup, View};
use dizhu_rules::{Language, Localize};
use serde::Serialize;

pub use crate::split::variant::{Split, split};
use crate::{Level, Network, Objective, easy, normal, random};

/// A player of any variant. Its methods are those of the classic [`Bot`](crate::Bot).
#[derive(Clone, Debug)]
pub struct Bot(crate::Bot);

/// A legal move and what to expect after it. It serialises as in the engine's answers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// A play or the pass.
    #[serde(rename = "move")]
    pub action: Action,
    /// The chance that the player's side wins, from 0 to 1.
    #[serde(serialize_with = "crate::rounding::serialize")]
    pub win: f32,
    /// The player's expected score in the settlement.
    #[serde(serialize_with = "crate::rounding::serialize")]
    pub points: f32,
}

/// A bot's weights were not trained for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.localize(Language::English))]
#[non_exhaustive]
pub struct Unserved {
    /// The game.
    pub setup: Setup,
}

impl Localize for Unserved {
    fn localize(&self, language: Language) -> String {
        let variant = self.setup.variant();
        language.pick(
            format!(
                "no weights here were trained for this game of {variant}: choose normal or easy"
            ),
            format!(
                "没有为这种{}玩法训练过的网络：请选 normal 或 easy",
                variant.localize(language)
            ),
        )
    }
}

impl From<crate::Bot> for Bot {
    fn from(bot: crate::Bot) -> Self {
        Self(bot)
    }
}

#[expect(missing_docs, reason = "the classic bot has them")]
impl Bot {
    pub const DEFAULT_BUDGET: u64 = crate::Bot::DEFAULT_BUDGET;
    pub const MAX_BUDGET: u64 = crate::Bot::MAX_BUDGET;

    pub fn new(level: Level, seed: u64) -> Self {
        Self(crate::Bot::new(level, seed))
    }

    #[must_use]
    pub fn with_objective(self, objective: Objective) -> Self {
        Self(self.0.with_objective(objective))
    }

    #[must_use]
    pub fn with_network(self, network: Arc<Network>) -> Self {
        Self(self.0.with_network(network))
    }

    #[must_use]
    pub fn with_budget(self, budget: u64) -> Self {
        Self(self.0.with_budget(budget))
    }

    pub fn reseed(&mut self, seed: u64) {
        self.0.reseed(seed);
    }

    pub fn objective(&self) -> Objective {
        self.0.objective()
    }

    pub fn level(&self) -> Level {
        self.0.level()
    }

    /// Whether this bot can play such a game at its level. The rule bots play any.
    pub fn check(&self, setup: &Setup) -> Result<(), Unserved> {
        if self.level() < Level::Hard { Ok(()) } else { self.check_analysis(setup) }
    }

    /// Whether this bot's weights serve such a game, as [`analyze`](Self::analyze) needs at any level.
    pub fn check_analysis(&self, setup: &Setup) -> Result<(), Unserved> {
        setup.classic().map(drop).ok_or(Unserved { setup: *setup })
    }

    pub fn decide(&mut self, view: &View) -> Action {
        self.decide_until(view, &|| false)
    }

    pub fn decide_until(&mut self, view: &View, stop: &dyn Fn() -> bool) -> Action {
        match self.level() {
            _ if !view.is_my_turn() => Action::Pass,
            Level::Random => random::decide(view, &mut self.0.rng),
            Level::Easy => easy::decide(view),
            Level::Normal => normal::decide(view),
            _ => {
                let classic = view.as_classic(|view| self.0.decide_until(view, stop).into());
                classic.unwrap_or_else(|| normal::decide(view))
            }
        }
    }

    pub fn hints(&mut self, view: &View) -> Vec<Action> {
        self.hints_until(view, &|| false)
    }

    pub fn hints_until(&mut self, view: &View, stop: &dyn Fn() -> bool) -> Vec<Action> {
        let hints = view.as_classic(|view| self.0.hints_until(view, stop));
        hints.map_or_else(
            || normal::hints(view),
            |hints| hints.into_iter().map(Into::into).collect(),
        )
    }

    pub fn analyze(&mut self, view: &View) -> Vec<Candidate> {
        self.analyze_until(view, &|| false)
    }

    pub fn analyze_until(&mut self, view: &View, stop: &dyn Fn() -> bool) -> Vec<Candidate> {
        let candidates = view.as_classic(|view| self.0.analyze_until(view, stop));
        let widen = |crate::Candidate { action, win, points }| Candidate {
            action: action.into(),
            win,
            points,
        };
        candidates.into_iter().flatten().map(widen).collect()
    }
}
