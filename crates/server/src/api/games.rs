//! Games that are over: their lists, replays, imports and reviews.

use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use dizhu_rules::variant::Seat;
use dizhu_table::Refusal;
use dizhu_table::study::Past;
use serde::Deserialize;
use serde_json::json;

use super::extract::{Asked, Before, Body, Code, File, Me, Scope};
use super::progress::{at_once, follow};
use super::{Reply, Shared};
use crate::guard::{Caller, Failure};
use crate::secrets::derived_id;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rematch {
    seat: Seat,
}

pub(super) async fn own(State(app): Shared, Me(me): Me, Before(cursor, scope): Before) -> Reply {
    Ok(Json(json!(app.store.games_of(me.id(), true, scope.only(), cursor).await?)))
}

pub(super) async fn public(
    State(app): Shared,
    Code(id): Code,
    Before(cursor, scope): Before,
) -> Reply {
    Ok(Json(json!(app.store.games_of(&id, false, scope.only(), cursor).await?)))
}

pub(super) async fn results(State(app): Shared, Me(me): Me, Asked(scope): Asked<Scope>) -> Reply {
    Ok(Json(json!({"results": app.store.results_of(me.id(), scope.mode()).await?})))
}

pub(super) async fn one(State(app): Shared, Code(id): Code) -> Reply {
    Ok(Json(app.store.game(&id).await?))
}

pub(super) async fn replay(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Code(id): Code,
) -> Result<Response, Failure> {
    let game = app.store.past(&id).await?;
    let replay = app.briefly(caller.address, move |_| {
        Ok(Json(game.replay(&id, caller.language)).into_response())
    });
    Ok(replay.await?)
}

pub(super) async fn imports(State(app): Shared, Me(me): Me, Before(cursor, _): Before) -> Reply {
    Ok(Json(json!(app.store.imports_of(me.id(), cursor).await?)))
}

pub(super) async fn import(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Me(me): Me,
    File(file): File,
) -> Reply {
    // The same game imported twice is one game.
    let identify =
        |game: Past| (derived_id(&format!("{} {}", me.id(), game.record().to_json())), game);
    let games = app.briefly(caller.address, move |_| Past::import(&file)).await?;
    let games: Vec<_> = games.into_iter().map(identify).collect();
    app.limits.import(caller.address, games.len())?;
    app.store.add_imports(me.id(), &games).await?;
    Ok(Json(json!({"games": games.iter().map(|(id, _)| id).collect::<Vec<_>>()})))
}

pub(super) async fn review(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Code(id): Code,
) -> Result<Response, Failure> {
    let (game, key) = (app.store.past(&id).await?, (id, caller.language));
    if let Some(review) = app.reviews.get(&key) {
        return Ok(at_once(&review));
    }
    let shared = Arc::clone(&app);
    let study = app.study(caller.address, move |watch| {
        // Those who played a game often ask together, and the first may have finished by now.
        if let Some(review) = shared.reviews.get(&key) {
            return Ok(review);
        }
        let review = game.review(caller.language, watch)?;
        shared.reviews.keep(key, &review);
        Ok(review)
    })?;
    Ok(follow(&app, caller.language, study, async |review| Ok(review)))
}

pub(super) async fn rematch(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Code(id): Code,
    Body(Rematch { seat }): Body<Rematch>,
) -> Result<Response, Failure> {
    let (game, language) = (app.store.past(&id).await?, caller.language);
    let id = derived_id(&format!("{id} {} {}", seat.index(), language.pick("en", "zh")));
    match app.store.past(&id).await {
        Ok(known) => return Ok(at_once(&known.summary(&id))),
        Err(Refusal::NotFound) => app.limits.creation(caller.address)?,
        Err(refusal) => return Err(refusal.into()),
    }
    let study = app.study(caller.address, move |watch| game.rematch(seat, language, watch))?;
    let shared = Arc::clone(&app);
    Ok(follow(&app, language, study, move |game| async move {
        shared.store.add_rematch(&id, &game).await?;
        Ok(game.summary(&id))
    }))
}
