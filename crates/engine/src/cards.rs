//! The ops that are about cards alone, with no game around them.

use dizhu_ai::Goal;
use serde_json::{Value, json};

use crate::error::Result;
use crate::query::Query;
use crate::{Code, Error};

pub(crate) fn classify(query: &Query) -> Result<Value> {
    let cards = query.hand("cards")?;
    Ok(match query.rules.classify(cards) {
        Ok(_) => json!({ "readings": query.rules.readings(cards) }),
        Err(reason) => json!({ "readings": [], "reason": reason.to_string() }),
    })
}

pub(crate) fn beats(query: &Query) -> Result<Value> {
    let offered = query.required("play")?;
    let over = query.play(query.required("over")?, None)?;
    let play = query.play(offered, over)?;
    Ok(json!({ "beats": play.is_some_and(|play| over.is_none_or(|over| play.beats(over))) }))
}

pub(crate) fn moves(query: &Query) -> Result<Value> {
    Ok(json!({ "moves": query.rules.moves(query.hand("hand")?, query.over()?).to_vec() }))
}

pub(crate) fn split(query: &Query) -> Result<Value> {
    let goal = query
        .optional("goal")
        .map_or(Ok(Goal::Value), |goal| goal.one_of(Goal::ALL, Goal::name))?;
    let split = dizhu_ai::split(&query.rules, query.hand("hand")?, goal)
        .map_err(|error| Error::at(Code::BadField, "hand", error))?;
    Ok(json!({ "plays": split.plays(), "value": split.value() }))
}
