//! The ops that are about cards alone, with no game around them.

use dizhu_ai::Goal;
use dizhu_rules::Play;
use serde::Serialize;

use crate::error::Result;
use crate::query::Query;
use crate::wire::{Optional, Wire};
use crate::{Code, Error};

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct ClassifyAnswer {
    /// The preferred first.
    readings: Wire<Vec<Play>>,
    /// Why there is none.
    #[serde(skip_serializing_if = "Optional::is_absent")]
    reason: Optional<String>,
}

pub(crate) fn classify(query: &Query) -> Result<ClassifyAnswer> {
    let cards = query.hand("cards")?;
    let reason = query.rules.classify(cards).err().map(|reason| reason.to_string());
    Ok(ClassifyAnswer { readings: Wire(query.rules.readings(cards)), reason: Optional(reason) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct BeatsAnswer {
    beats: bool,
}

pub(crate) fn beats(query: &Query) -> Result<BeatsAnswer> {
    let offered = query.required("play")?;
    let over = query.play(query.required("over")?, None)?;
    let play = query.play(offered, over)?;
    Ok(BeatsAnswer { beats: play.is_some_and(|play| over.is_none_or(|over| play.beats(over))) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct MovesAnswer {
    /// Without the pass.
    moves: Wire<Vec<Play>>,
}

pub(crate) fn moves(query: &Query) -> Result<MovesAnswer> {
    Ok(MovesAnswer { moves: Wire(query.rules.moves(query.hand("hand")?, query.over()?).to_vec()) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct SplitAnswer {
    plays: Wire<Vec<Play>>,
    /// How strong the hand is when split so.
    value: i32,
}

pub(crate) fn split(query: &Query) -> Result<SplitAnswer> {
    let goal = query
        .optional("goal")
        .map_or(Ok(Goal::Value), |goal| goal.one_of(Goal::ALL, Goal::name))?;
    let split = dizhu_ai::split(&query.rules, query.hand("hand")?, goal)
        .map_err(|error| Error::at(Code::BadField, "hand", error))?;
    Ok(SplitAnswer { plays: Wire(split.plays().to_vec()), value: split.value() })
}
