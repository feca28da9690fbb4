//! The ops that ask a bot what to do.

use dizhu_ai::{Bot, Candidate, Level, Objective};
use dizhu_rules::Action;
use serde_json::{Value, json};

use crate::error::Result;
use crate::field::Field;
use crate::position::Position;
use crate::query::Query;

/// The bot that a query asks for.
pub(crate) fn bot(query: &Query) -> Result<Bot> {
    let level = query.optional("bot").map(|bot| bot.one_of(Level::ALL, Level::name)).transpose()?;
    let seed = query.optional("seed").map(Field::whole_number).transpose()?;
    let bot = Bot::new(level.unwrap_or_default(), seed.unwrap_or_default());
    let Some(objective) = query.optional("objective") else { return Ok(bot) };
    let objectives = [("points", Objective::Points), ("win", Objective::Win)];
    Ok(bot.with_objective(objective.one_of(&objectives, |(name, _)| name)?.1))
}

fn decide(query: &Query, position: fn(&Query) -> Result<Position>) -> Result<Action> {
    Ok(bot(query)?.decide(&position(query)?.view()?))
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
    Ok(json!({ "hints": bot(query)?.hints(&Position::in_play(query)?.view()?) }))
}

pub(crate) fn analyze(query: &Query) -> Result<Value> {
    // More digits than this would be noise, and would differ between SIMD paths.
    let round = |number: f32| (f64::from(number) * 1e4).round() / 1e4;
    let candidates = bot(query)?.analyze(&Position::in_play(query)?.view()?);
    let describe = |candidate: &Candidate| json!({ "move": candidate.action, "win": round(candidate.win), "points": round(candidate.points) });
    Ok(json!({ "candidates": candidates.iter().map(describe).collect::<Value>() }))
}
