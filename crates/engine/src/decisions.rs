//! The ops that ask a bot what to do.

use dizhu_ai::variant::{Bot, Candidate};
use dizhu_ai::{Level, Objective};
use dizhu_rules::variant::{Action, Factor, View};
use dizhu_rules::{Bid, Rank};
use serde::Serialize;

use crate::error::Result;
use crate::field::Field;
use crate::position::Position;
use crate::query::Query;
use crate::role::role;
use crate::wire::{Chance, Optional, Role, Wire};
use crate::{Code, Error};

/// The bot that a query asks for.
fn bot(query: &Query) -> Result<Bot> {
    let level = query.optional("bot").map(|bot| bot.one_of(Level::ALL, Level::name)).transpose()?;
    let bot = Bot::new(level.unwrap_or_default(), seed(query)?)
        .with_budget(query.budget(Bot::DEFAULT_BUDGET, Bot::MAX_BUDGET)?)
        .with_objective(objective(query)?);
    bot.check(&query.setup).map_err(|error| Error::at(Code::BadField, "bot", error))?;
    Ok(bot)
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
    /// Whether the seat raises the stake.
    double: bool,
    /// With `secret_doubling`: by how much.
    #[serde(skip_serializing_if = "Optional::is_absent")]
    factor: Optional<Wire<Factor>>,
}

pub(crate) fn double(query: &Query) -> Result<DoubleAnswer> {
    Ok(match decide(query, Position::in_doubling)? {
        Action::Factor(factor) => {
            DoubleAnswer { double: factor > Factor::One, factor: Wire(factor).into() }
        }
        action => DoubleAnswer { double: action == Action::Double(true), factor: Optional(None) },
    })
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
    /// From `master` only: the other seats, in the order of play.
    #[serde(skip_serializing_if = "Optional::is_absent")]
    hidden: Optional<Vec<Guess>>,
}

pub(crate) fn analyze(query: &Query) -> Result<AnalyzeAnswer> {
    let mut bot = bot(query)?;
    bot.check_analysis(&query.setup)
        .map_err(|error| Error::at(Code::BadField, "variant", error))?;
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
    role: Role,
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
fn guess(view: &View, guess: &dizhu_ai::variant::Guess) -> Option<Guess> {
    let unseen = view.unseen();
    let mut ranks = Vec::new();
    for rank in unseen.ranks() {
        let chances =
            (1..=unseen.count(rank)).map(|copies| Chance::new(guess.chance(rank, copies)));
        ranks.push(RankGuess { rank: Wire(rank), at_least: chances.collect() });
    }
    Some(Guess {
        role: Role(role(view.board(), guess.seat)?),
        ranks,
        bomb: Chance::new(guess.bomb),
    })
}
