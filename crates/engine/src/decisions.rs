//! The ops that ask a bot what to do.

use dizhu_ai::{Bot, Candidate, Guess, Level, Objective};
use dizhu_rules::{Action, View};
use serde_json::{Value, json};

use crate::error::Result;
use crate::field::Field;
use crate::position::Position;
use crate::query::Query;

/// The bot that a query asks for.
pub(crate) fn bot(query: &Query) -> Result<Bot> {
    let level = query.optional("bot").map(|bot| bot.one_of(Level::ALL, Level::name)).transpose()?;
    let seed = query.optional("seed").map(Field::whole_number).transpose()?;
    let bot = Bot::new(level.unwrap_or_default(), seed.unwrap_or_default())
        .with_budget(query.budget(Bot::DEFAULT_BUDGET)?);
    let Some(objective) = query.optional("objective") else { return Ok(bot) };
    Ok(bot.with_objective(objective.one_of(Objective::ALL, Objective::name)?))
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
    let mut answer = json!({ "candidates": candidates.iter().map(candidate).collect::<Value>() });
    if bot.level() >= Level::Master {
        answer["hidden"] = bot.guess_hands(&view).iter().map(|each| guess(&view, each)).collect();
    }
    Ok(answer)
}

fn candidate(candidate: &Candidate) -> Value {
    let (win, points) = (round(candidate.win), round(candidate.points));
    json!({ "move": candidate.action, "win": win, "points": points })
}

fn guess(view: &View, guess: &Guess) -> Value {
    let unseen = view.unseen();
    let of_rank = |rank| {
        let at_least = (1..=unseen.count(rank)).map(|copies| round(guess.chance(rank, copies)));
        json!({ "rank": rank.symbol(), "at_least": at_least.collect::<Value>() })
    };
    let ranks: Value = unseen.ranks().into_iter().map(of_rank).collect();
    json!({ "role": view.board().role(guess.seat), "ranks": ranks, "bomb": round(guess.bomb) })
}

/// More digits than this would be noise, and would differ between SIMD paths.
fn round(number: f32) -> f64 {
    (f64::from(number) * 1e4).round() / 1e4
}
