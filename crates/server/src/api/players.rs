use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use dizhu_rules::Language;
use dizhu_table::{Millis, Player, Refusal};
use serde::Deserialize;
use serde_json::json;

use super::extract::{Asked, Body, Me, Scope};
use super::{Reply, Shared, invitation};
use crate::clock::{LARGEST_SKEW, date};
use crate::guard::{Caller, Failure};
use crate::secrets::{ID, TRANSFER_CODE, random_code, random_number, read_code};

const TRANSFER_LIFE: Millis = 10 * 60_000;

const ANIMALS: [(&str, &str); 8] = [
    ("Panda", "熊猫"),
    ("Tiger", "老虎"),
    ("Crane", "仙鹤"),
    ("Otter", "水獭"),
    ("Fox", "狐狸"),
    ("Koi", "锦鲤"),
    ("Magpie", "喜鹊"),
    ("Rabbit", "玉兔"),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Naming {
    name: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Transfer {
    code: String,
}

pub(super) async fn create(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(Naming { name }): Body<Naming>,
) -> Reply {
    let name = name.unwrap_or_else(|| made_up_name(caller.language));
    let player = Player::new(random_code::<ID>(), &name)?;
    app.limits.creation(caller.address)?;
    let token = app.store.add_player(&player).await?;
    tracing::info!(player = player.id(), address = %caller.address, "player made");
    Ok(Json(json!({"token": token, "player": player})))
}

fn made_up_name(language: Language) -> String {
    let (english, chinese) = ANIMALS[random_number() as usize % ANIMALS.len()];
    let number = 10 + random_number() % 90;
    language.pick(format!("{english} {number}"), format!("{chinese}{number}"))
}

pub(super) async fn me(State(app): Shared, Me(player): Me, Asked(scope): Asked<Scope>) -> Reply {
    let (stats, rank) = app.store.standing(player.id(), scope.mode()).await?;
    let player = app.store.rated(player, scope.mode()).await?;
    let rooms = app.seating(player.id(), scope.variants).await;
    Ok(Json(json!({"player": player, "stats": stats, "rank": rank, "rooms": rooms})))
}

pub(super) async fn rename(
    State(app): Shared,
    Me(player): Me,
    Body(Naming { name }): Body<Naming>,
) -> Reply {
    let player = player.renamed(&name.unwrap_or_default())?;
    app.limits.change(player.id())?;
    app.store.rename(&player).await?;
    app.update(&player).await;
    Ok(Json(json!({ "player": player })))
}

pub(super) async fn remove(State(app): Shared, Me(player): Me) -> Result<StatusCode, Failure> {
    // A task of its own, so that it is finished even if the caller hangs up.
    let removal = tokio::spawn(async move {
        app.store.remove_player(player.id()).await?;
        tracing::info!(player = player.id(), "player deleted");
        app.removed.send_if_modified(|removed| removed.insert(player.id().into()));
        Ok(StatusCode::NO_CONTENT)
    });
    removal.await.map_err(|_| Refusal::Busy)?
}

pub(super) async fn offer_transfer(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Me(player): Me,
) -> Reply {
    app.limits.creation(caller.address)?;
    let code = random_code::<TRANSFER_CODE>();
    // After the `#`, the code stays out of every proxy's log.
    let mut answer = invitation(&app, &caller, &format!("/#transfer={code}")).await?;
    app.store.offer_transfer(player.id(), &code, date() + TRANSFER_LIFE).await?;
    (answer["code"], answer["expires_ms"]) = (code.into(), TRANSFER_LIFE.into());
    Ok(Json(answer))
}

pub(super) async fn take_transfer(State(app): Shared, Body(transfer): Body<Transfer>) -> Reply {
    let latest = date() + TRANSFER_LIFE + LARGEST_SKEW;
    let token = app.store.take_transfer(&read_code(&transfer.code), latest).await?;
    Ok(Json(json!({"player": app.store.authenticate(&token).await?, "token": token})))
}
