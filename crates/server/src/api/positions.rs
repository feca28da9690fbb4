//! The analysis board and the puzzles.

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use dizhu_table::Refusal;
use dizhu_table::study::{self, Attempt, Position};
use serde::Deserialize;
use serde_json::json;

use super::extract::{Asked, Body, Me, Name};
use super::progress::follow;
use super::{Reply, Shared};
use crate::clock::date;
use crate::guard::{Caller, Failure};

const DAY: u64 = 24 * 60 * 60_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Typed {
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Today {
    day: Option<u32>,
}

pub(super) async fn cards(Body(Typed { text }): Body<Typed>) -> Reply {
    Ok(Json(json!({"ranks": study::read_cards(&text)?})))
}

pub(super) async fn describe(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(position): Body<Position>,
) -> Result<Response, Failure> {
    let layout =
        app.briefly(caller.address, move |_| Ok(Json(position.describe()?).into_response()));
    Ok(layout.await?)
}

pub(super) async fn analyze(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(position): Body<Position>,
) -> Result<Response, Failure> {
    // An impossible position is refused at once, and not after a wait in the queue.
    position.check()?;
    let study = app.open_ended_study(caller.address, move |watch| position.analyze(watch))?;
    Ok(follow(&app, caller.language, study, async |analysis| Ok(analysis)))
}

pub(super) async fn puzzles(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Me(me): Me,
    Asked(Today { day }): Asked<Today>,
) -> Reply {
    let mut puzzles = study::puzzles(day.map_or(date() / DAY, u64::from), caller.language);
    puzzles["standings"] = app.store.puzzle_standings(me.id()).await?;
    Ok(Json(puzzles))
}

pub(super) async fn attempt(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Me(me): Me,
    Name(id): Name,
    Body(attempt): Body<Attempt>,
) -> Reply {
    let id = id.parse().map_err(|_| Refusal::NotFound)?;
    let (answer, standing) =
        app.briefly(caller.address, move |watch| attempt.judge(id, watch)).await?;
    if let Some(standing) = standing {
        app.store.note_puzzle(me.id(), id, standing).await?;
    }
    Ok(Json(answer))
}
