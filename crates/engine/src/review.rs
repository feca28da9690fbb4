//! The `review` op.

use dizhu_ai::Level;
use dizhu_ai::variant::Bot;
use dizhu_ai::variant::review::{Review, Reviewer};
use dizhu_rules::variant::{Game, GameFault, Record};
use dizhu_rules::{RecordError, RecordFault};
use serde_json::Value;

use crate::error::Result;
use crate::query::Query;
use crate::wire::Wire;
use crate::{Code, Error, decisions, params, replay};

pub(crate) fn review(query: &Query) -> Result<Wire<Review>> {
    let game = game(query)?;
    let served = Bot::new(Level::Master, 0).check_analysis(game.board().setup());
    served.map_err(|error| Error::at(Code::BadField, "variant", error))?;
    let mut reviewer = Reviewer::new()
        .with_objective(decisions::objective(query)?)
        .with_seed(decisions::seed(query)?)
        .with_budget(query.budget(Reviewer::DEFAULT_BUDGET, Reviewer::MAX_BUDGET)?);
    if let Some(seat) = query.optional("seat") {
        reviewer = reviewer.with_seat(seat.seat(game.board().variant())?);
    }
    let stop = query.stop()?;
    let review = reviewer.review_while(&game, |_| !stop()).ok_or_else(|| {
        Error::new(Code::Limit, "the review ran out of time: lower `budget`, or ask for one `seat`")
    })?;
    Ok(Wire(review))
}

/// A saved record in either form, or else the game that `replay` would be told.
fn game(query: &Query) -> Result<Game> {
    let Some(field) = query.optional("record") else {
        if query.optional("hands").is_none() {
            let cause = "this field is missing: give it, or the game as for `replay`";
            return Err(Error::at(Code::BadField, "record", cause));
        }
        return replay::game(query);
    };
    let mut others = params::GAME.iter().chain(&[
        params::VARIANT,
        params::DEALING,
        params::RULES,
        params::WILDS,
        params::NOTATION,
    ]);
    if let Some(other) = others.find_map(|param| query.optional(param.name)) {
        return Err(other.error(Code::BadField, "must be left out, since `record` says it all"));
    }
    let record = match field.value {
        Value::String(text) => text.parse::<Record>(),
        Value::Object(_) => field.value.to_string().parse(),
        _ => return Err(field.error(Code::BadField, "must be a record: an object, or its text")),
    };
    record.map(Record::into_game).map_err(|error| field.error(code(&error), error))
}

fn code(error: &RecordError) -> Code {
    match error.fault() {
        RecordFault::Cards(cards) if cards.is_ambiguous() => Code::AmbiguousCards,
        RecordFault::AmbiguousMoves => Code::AmbiguousCards,
        RecordFault::Cards(_) => Code::BadCards,
        RecordFault::Game(GameFault::Deal(_)) => Code::ImpossiblePosition,
        RecordFault::Reading(_)
        | RecordFault::Game(
            GameFault::Reading(_) | GameFault::Refused(..) | GameFault::OutOfTurn(_),
        ) => Code::IllegalPlay,
        _ => Code::BadField,
    }
}
