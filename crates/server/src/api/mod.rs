//! The HTTP routes of the socket protocol.

mod extract;
mod games;
mod players;
mod positions;
mod progress;
mod rooms;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use dizhu_table::Refusal;
use dizhu_table::study::Watch;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use serde_json::{Value, json};

use self::extract::{Asked, Body, Scope};
use crate::app::App;
use crate::guard::{Caller, Failure};

/// A QR code of more than this is slow to make and too fine to scan.
const LONGEST_PATH: usize = 800;

type Shared = State<Arc<App>>;
type Reply = Result<Json<Value>, Failure>;

pub(crate) fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
        .route("/options", get(options))
        .route("/players", post(players::create))
        .route("/me", get(players::me).patch(players::rename).delete(players::remove))
        .route("/me/games", get(games::own))
        .route("/me/results", get(games::results))
        .route("/me/imports", get(games::imports).post(games::import))
        .route("/players/{id}/games", get(games::public))
        .route("/me/transfers", post(players::offer_transfer))
        .route("/transfers", post(players::take_transfer))
        .route("/rooms", get(rooms::lobby).post(rooms::create))
        .route("/rooms/{code}", get(rooms::describe))
        .route("/games/{id}", get(games::one))
        .route("/games/{id}/replay", get(games::replay))
        .route("/games/{id}/review", get(games::review))
        .route("/games/{id}/rematch", post(games::rematch))
        .route("/cards", post(positions::cards))
        .route("/positions", post(positions::describe))
        .route("/positions/analysis", post(positions::analyze))
        .route("/puzzles", get(positions::puzzles))
        .route("/puzzles/{id}", post(positions::attempt))
        .route("/links", post(link))
        .route("/leaderboard", get(leaderboard))
        .method_not_allowed_fallback(async || Failure::from(Refusal::NotFound))
        .layer(middleware::from_fn_with_state(Arc::clone(app), count_request))
}

async fn count_request(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    app.limits.request(caller.address)?;
    Ok(next.run(request).await)
}

async fn options(Extension(caller): Extension<Caller>) -> Json<Value> {
    Json(dizhu_table::options(caller.language))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    path: String,
}

async fn link(
    State(app): Shared,
    Extension(caller): Extension<Caller>,
    Body(Place { path }): Body<Place>,
) -> Reply {
    if !path.starts_with('/') || path.len() > LONGEST_PATH {
        let cause = format!("path must start with / and have at most {LONGEST_PATH} bytes");
        return Err(Refusal::BadMessage(cause).into());
    }
    Ok(Json(invitation(&app, &caller, &path).await?))
}

async fn leaderboard(State(app): Shared, Asked(scope): Asked<Scope>) -> Reply {
    Ok(Json(json!({"players": app.store.leaderboard(scope.mode()).await?})))
}

/// The `link`, `qr` and `shareable` with which another device gets to `path`.
async fn invitation(app: &App, caller: &Caller, path: &str) -> Result<Value, Refusal> {
    let (base, shareable) = app.site.link_base(&caller.host);
    let link = format!("{base}{path}");
    let draw = move |_: &Watch| {
        let code = QrCode::new(&link)
            .map_err(|_| Refusal::BadMessage("the link is too long for a QR code".into()))?;
        let image = BASE64_STANDARD.encode(code.render::<svg::Color>().build());
        let qr = format!("data:image/svg+xml;base64,{image}");
        Ok(json!({"link": link, "qr": qr, "shareable": shareable}))
    };
    app.briefly(caller.address, draw).await
}
