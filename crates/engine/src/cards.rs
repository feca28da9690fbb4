//! The ops that are about cards alone, with no game around them.

use dizhu_ai::Goal;
use dizhu_rules::variant::Play;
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
    let plays = query.plays()?;
    let cards = query.cards(query.required("cards")?)?.pile();
    let reason = plays.classify(cards).err().map(|reason| reason.to_string());
    Ok(ClassifyAnswer { readings: Wire(plays.readings(cards)), reason: Optional(reason) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct BeatsAnswer {
    beats: bool,
}

pub(crate) fn beats(query: &Query) -> Result<BeatsAnswer> {
    let plays = query.plays()?;
    let offered = query.required("play")?;
    let over = query.play(query.required("over")?, &plays, None)?;
    let play = query.play(offered, &plays, over)?;
    Ok(BeatsAnswer { beats: play.is_some_and(|play| over.is_none_or(|over| play.beats(over))) })
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct MovesAnswer {
    /// Without the pass.
    moves: Wire<Vec<Play>>,
}

pub(crate) fn moves(query: &Query) -> Result<MovesAnswer> {
    let plays = query.plays()?;
    let hand = query.hand("hand")?;
    // Wild cards multiply the plays: a whole deck would have millions.
    let (found, most) = (hand.len(), query.variant().largest_hand());
    if !query.wilds.is_empty() && found > most {
        let cause = format!("with a wild rank a hand has at most {most} cards, not {found}");
        return Err(Error::at(Code::BadField, "hand", cause));
    }
    Ok(MovesAnswer { moves: Wire(plays.moves(hand, query.over(&plays)?).to_vec()) })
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
    let split = dizhu_ai::variant::split(&query.plays()?, query.hand("hand")?, goal)
        .map_err(|error| Error::at(Code::BadField, "hand", error))?;
    Ok(SplitAnswer { plays: Wire(split.plays().to_vec()), value: split.value() })
}
