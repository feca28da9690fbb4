//! The one door to every bot.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use dizhu_rules::{Action, Phase, View, variant};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::master::Search;
use crate::{Candidate, Guess, Network, easy, hard, normal, random};

/// How strong a bot is. The default is the strongest that answers at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal action, each as likely as the others.
    Random,
    /// A beginner, who only tries to be rid of the hand in the fewest plays.
    Easy,
    /// Keeps its strong plays together, counts cards and works with its partner.
    Normal,
    /// Small neural networks trained by self-play.
    #[default]
    Hard,
    /// `hard`, with a search over the hidden hands that fit what it has seen.
    Master,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Easy, Self::Normal, Self::Hard, Self::Master];

    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Master => "master",
        }
    }

    /// The inverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|level| level.name() == name)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a bot plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The highest expected score, with bombs and springs as the rules count them.
    #[default]
    Points,
    /// The best chance of winning, whatever the stake.
    Win,
}

impl Objective {
    /// Every objective.
    pub const ALL: &[Self] = &[Self::Points, Self::Win];

    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Win => "win",
        }
    }
}

/// A player. It remembers nothing of a game, so one bot can serve any seat at any table.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    objective: Objective,
    budget: u64,
    pub(crate) rng: Xoshiro256PlusPlus,
    /// `None` for the embedded weights, which are not unpacked until they are needed.
    network: Option<Arc<Network>>,
}

impl Bot {
    /// How much work `master` may do for one decision, in evaluations of a network.
    pub const DEFAULT_BUDGET: u64 = 20_000;
    /// The largest budget, which bounds the memory that a search takes.
    pub const MAX_BUDGET: u64 = 10_000_000;

    /// A bot whose decisions are fixed by `seed` and the views that it is given.
    pub fn new(level: Level, seed: u64) -> Self {
        Self {
            level,
            objective: Objective::default(),
            budget: Self::DEFAULT_BUDGET,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            network: None,
        }
    }

    /// The same bot playing for `objective`.
    #[must_use]
    pub fn with_objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// The same bot with other weights, for `hard`, `master` and [`analyze`](Self::analyze).
    #[must_use]
    pub fn with_network(self, network: Arc<Network>) -> Self {
        Self { network: Some(network), ..self }
    }

    /// The same bot with another budget for `master`'s search, or [`MAX_BUDGET`](Self::MAX_BUDGET)
    /// if that is less. A search ends sooner once one move is clearly best.
    #[must_use]
    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget: budget.min(Self::MAX_BUDGET), ..self }
    }

    /// Starts the bot's random choices afresh, as if it had been made with `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    /// What this bot plays for.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// How strong this bot is.
    pub fn level(&self) -> Level {
        self.level
    }

    /// A legal action for the viewing seat, in any phase. Out of turn there is none, and the answer
    /// is [`Action::Pass`].
    #[inline(always)]
    pub fn decide(&mut self, view: &View) -> Action {
        self.decide_until(view, &|| false)
    }

    /// [`decide`](Self::decide), with a search that ends with its best move so far once `stop` says
    /// so. It asks about every millisecond, which is how to give it a time limit.
    #[inline(always)]
    pub fn decide_until(&mut self, view: &View, stop: &dyn Fn() -> bool) -> Action {
        if !view.is_my_turn() {
            return Action::Pass;
        }
        match self.level {
            Level::Random => random::decide_classic(view, &mut self.rng),
            Level::Easy => classic_action(view, easy::decide),
            Level::Normal => classic_action(view, normal::decide),
            Level::Hard => hard::decide(self.network(), view, self.objective),
            Level::Master => self.search(stop).decide(view),
        }
    }

    /// The moves worth suggesting to the viewing seat in the card play, from best to worst, with
    /// the pass where it belongs if it is legal. Empty in other phases and out of turn.
    ///
    /// Of plays that differ only in their kickers, just the best is given. The levels below `normal`
    /// give `normal`'s advice.
    pub fn hints(&mut self, view: &View) -> Vec<Action> {
        self.hints_until(view, &|| false)
    }

    /// [`hints`](Self::hints), with a search that ends once `stop` says so.
    pub fn hints_until(&mut self, view: &View, stop: &dyn Fn() -> bool) -> Vec<Action> {
        if view.board().phase() != Phase::Play {
            return Vec::new();
        }
        let mut hints = match self.level {
            Level::Hard | Level::Master => {
                self.analyze_until(view, stop).iter().map(|candidate| candidate.action).collect()
            }
            _ => ranked_by_normal(view),
        };
        let mut bodies = HashSet::new();
        hints.retain(|hint| bodies.insert(hint.play().map(|play| (play.kind(), play.body()))));
        hints
    }

    /// Every legal move of the viewing seat with its chance of winning and its expected score, best
    /// first for this bot's objective. Empty outside the card play and out of turn.
    ///
    /// The levels below `hard` have no such numbers, and give `hard`'s.
    pub fn analyze(&mut self, view: &View) -> Vec<Candidate> {
        self.analyze_until(view, &|| false)
    }

    /// [`analyze`](Self::analyze), with a search that ends once `stop` says so.
    pub fn analyze_until(&mut self, view: &View, stop: &dyn Fn() -> bool) -> Vec<Candidate> {
        if view.board().phase() != Phase::Play || !view.is_my_turn() {
            return Vec::new();
        }
        if self.level < Level::Master {
            return hard::analyze(self.network(), view, self.objective);
        }
        self.search(stop).examine(view, None).iter().map(|each| each.candidate).collect()
    }

    /// What the next player and the previous one probably hold, whoever's turn it is and whatever
    /// the level. Empty outside the card play.
    pub fn guess_hands(&mut self, view: &View) -> Vec<Guess> {
        if view.board().phase() != Phase::Play {
            return Vec::new();
        }
        self.search(&|| false).guess_hands(view)
    }

    pub(crate) fn search<'a>(&'a mut self, stop: &'a dyn Fn() -> bool) -> Search<'a> {
        let Self { objective, budget, ref mut rng, ref network, .. } = *self;
        let network = network.as_ref().unwrap_or_else(|| Network::embedded());
        Search { network, objective, budget, rng, stop }
    }

    fn network(&self) -> &Network {
        self.network.as_ref().unwrap_or_else(|| Network::embedded())
    }
}

/// What a bot for every variant does in a classic game.
fn classic_action(view: &View, decide: fn(&variant::View) -> variant::Action) -> Action {
    variant::View::of_classic(view, decide).classic().expect("a classic game has classic actions")
}

/// Every legal move of a classic card play, in `normal`'s order.
pub(crate) fn ranked_by_normal(view: &View) -> Vec<Action> {
    let ranked = variant::View::of_classic(view, normal::ranked);
    ranked.into_iter().filter_map(variant::Action::classic).collect()
}
