//! The ops that ask a bot what to do.

use dizhu_ai::{Bot, Candidate, Level, Objective};
use dizhu_rules::{Action, Bid, Rank, Role, View};
use serde::Serialize;

use crate::error::Result;
use crate::field::Field;
use crate::position::Position;
use crate::query::Query;
use crate::wire::{Chance, Optional, Wire};

/// The bot that a query asks for.
fn bot(query: &Query) -> Result<Bot> {
    let level = query.optional("bot").map(|bot| bot.one_of(Level::ALL, Level::name)).transpose()?;
    Ok(Bot::new(level.unwrap_or_default(), seed(query)?)
        .with_budget(query.budget(Bot::DEFAULT_BUDGET, Bot::MAX_BUDGET)?)
        .with_objective(objective(query)?))
}

pub(crate) fn seed(query: &Query) -> Result<u64> {
    query.optional("seed").map_or(Ok(0), Field::whole_number)
}

pub(crate) fn objective(query: &Query) -> Result<Objective> {
    let named = |field: Field| field.one_of(Objective::ALL, Objective::name);
    query.optional("objective").map_or(Ok(Objective::default()), named)
}

fn decide(query: &Query, position: fn(&Query) -> Result<Position>) -> Result<Action> {
    Ok(bot(query)?.decide_until(&position(query)?.view()?, &query.stop()?))
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct BidAnswer {
    bid: Wire<Bid>,
}

pub(crate) fn bid(query: &Query) -> Result<BidAnswer> {
    let Action::Bid(bid) = decide(query, Position::in_auction)? else {
        unreachable!("a bot can only bid in an auction");
    };
    Ok(BidAnswer { bid: Wire(bid) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct DoubleAnswer {
    double: bool,
}

pub(crate) fn double(query: &Query) -> Result<DoubleAnswer> {
    Ok(DoubleAnswer { double: decide(query, Position::in_doubling)? == Action::Double(true) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct OpenAnswer {
    open: bool,
}

pub(crate) fn open(query: &Query) -> Result<OpenAnswer> {
    Ok(OpenAnswer { open: decide(query, Position::in_opening)? == Action::Open(true) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct PlayAnswer {
    r#move: Wire<Action>,
}

pub(crate) fn play(query: &Query) -> Result<PlayAnswer> {
    Ok(PlayAnswer { r#move: Wire(decide(query, Position::in_play)?) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct HintsAnswer {
    /// Best first, with the pass if it is legal.
    hints: Wire<Vec<Action>>,
}

pub(crate) fn hints(query: &Query) -> Result<HintsAnswer> {
    let hints = bot(query)?.hints_until(&Position::in_play(query)?.view()?, &query.stop()?);
    Ok(HintsAnswer { hints: Wire(hints) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct AnalyzeAnswer {
    /// Best first.
    candidates: Wire<Vec<Candidate>>,
    /// From `master` only: the next seat and the previous one.
    #[serde(skip_serializing_if = "Optional::is_absent")]
    hidden: Optional<Vec<Guess>>,
}

pub(crate) fn analyze(query: &Query) -> Result<AnalyzeAnswer> {
    let mut bot = bot(query)?;
    let position = Position::in_play(query)?;
    let view = position.view()?;
    let candidates = bot.analyze_until(&view, &query.stop()?);
    let hidden = (bot.level() >= Level::Master)
        .then(|| bot.guess_hands(&view).iter().filter_map(|each| guess(&view, each)).collect());
    Ok(AnalyzeAnswer { candidates: Wire(candidates), hidden: Optional(hidden) })
}

/// What another seat probably holds.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Guess {
    role: Wire<Role>,
    /// For each unseen rank.
    ranks: Vec<RankGuess>,
    /// The chance of holding a bomb or the rocket.
    bomb: Chance,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct RankGuess {
    rank: Wire<Rank>,
    /// The chance of holding one such card or more, two or more, and so on.
    at_least: Vec<Chance>,
}

/// `None` until the seats have roles.
fn guess(view: &View, guess: &dizhu_ai::Guess) -> Option<Guess> {
    let unseen = view.unseen();
    let mut ranks = Vec::new();
    for rank in unseen.ranks() {
        let chances =
            (1..=unseen.count(rank)).map(|copies| Chance::new(guess.chance(rank, copies)));
        ranks.push(RankGuess { rank: Wire(rank), at_least: chances.collect() });
    }
    Some(Guess { role: Wire(view.board().role(guess.seat)?), ranks, bomb: Chance::new(guess.bomb) })
}
