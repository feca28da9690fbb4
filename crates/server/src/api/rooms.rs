use axum::extract::State;
use axum::{Extension, Json};
use dizhu_table::{NewRoom, Refusal};
use serde_json::json;

use super::extract::{Asked, Body, Code, Me, Scope};
use super::{Reply, Shared, invitation};
use crate::guard::Caller;

pub(super) async fn create(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Me(host): Me,
    Body(mut request): Body<NewRoom>,
) -> Reply {
    app.limits.creation(caller.address)?;
    if let Some(id) = request.origin() {
        let source = app.store.past(id).await?;
        request = request.with_source(source.record().clone());
    }
    // A task of its own, so that a caller who hangs up cannot leave a room stored but not open.
    let opening = tokio::spawn(app.open_room(host, request.with_variants(), caller.address));
    Ok(Json(json!({"code": opening.await.map_err(|_| Refusal::Busy)??})))
}

pub(super) async fn lobby(State(app): Shared, Asked(scope): Asked<Scope>) -> Reply {
    Ok(Json(json!({"rooms": app.lobby(scope.variants).await})))
}

pub(super) async fn describe(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Code(code): Code,
) -> Reply {
    let (room, _) = app.locate(&code).await?;
    let mut answer = invitation(&app, &caller, &format!("/r/{code}")).await?;
    answer["room"] = room.summary;
    Ok(Json(answer))
}
