//! The ops that ask a bot what to do.

use dizhu_ai::internals::rounded;
use dizhu_ai::{Bot, Guess, Level, Objective};
use dizhu_rules::{Action, View};
use serde_json::{Value, json};

use crate::error::Result;
use crate::field::Field;
use crate::position::Position;
use crate::query::Query;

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

pub(crate) fn bid(query: &Query) -> Result<Value> {
    Ok(json!(decide(query, Position::in_auction)?))
}

pub(crate) fn double(query: &Query) -> Result<Value> {
    Ok(json!(decide(query, Position::in_doubling)?))
}

pub(crate) fn open(query: &Query) -> Result<Value> {
    Ok(json!(decide(query, Position::in_opening)?))
}

pub(crate) fn play(query: &Query) -> Result<Value> {
    Ok(json!({ "move": decide(query, Position::in_play)? }))
}

pub(crate) fn hints(query: &Query) -> Result<Value> {
    let hints = bot(query)?.hints_until(&Position::in_play(query)?.view()?, &query.stop()?);
    Ok(json!({ "hints": hints }))
}

pub(crate) fn analyze(query: &Query) -> Result<Value> {
    let (mut bot, position) = (bot(query)?, Position::in_play(query)?);
    let view = position.view()?;
    let candidates = bot.analyze_until(&view, &query.stop()?);
    let mut answer = json!({ "candidates": candidates });
    if bot.level() >= Level::Master {
        answer["hidden"] = bot.guess_hands(&view).iter().map(|each| guess(&view, each)).collect();
    }
    Ok(answer)
}

fn guess(view: &View, guess: &Guess) -> Value {
    let unseen = view.unseen();
    let of_rank = |rank| {
        let at_least = (1..=unseen.count(rank)).map(|copies| rounded(guess.chance(rank, copies)));
        json!({ "rank": rank.symbol(), "at_least": at_least.collect::<Value>() })
    };
    let ranks: Value = unseen.ranks().into_iter().map(of_rank).collect();
    json!({ "role": view.board().role(guess.seat), "ranks": ranks, "bomb": rounded(guess.bomb) })
}
