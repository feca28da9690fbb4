//! Parts of a request, each refused in the protocol's own form.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use dizhu_api::web::{bearer, unmarked};
use dizhu_table::study::LARGEST_FILE;
use dizhu_table::{Mode, Player, Refusal};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::app::App;
use crate::guard::Failure;
use crate::limits::{LARGEST_MESSAGE, REQUEST_TIME};
use crate::secrets::read_code;
use crate::store::Cursor;

/// The player whose token the request bears.
pub(super) struct Me(pub Player);

impl FromRequestParts<Arc<App>> for Me {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let token = bearer(&parts.headers).ok_or(Refusal::BadToken)?;
        Ok(Self(app.store.authenticate(token).await?))
    }
}

/// The variable part of the path.
pub(super) struct Name(pub String);

impl FromRequestParts<Arc<App>> for Name {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let Path(name) =
            Path::from_request_parts(parts, app).await.map_err(|_| Refusal::NotFound)?;
        Ok(Self(name))
    }
}

/// The same for a room's code, or a player's or a game's id, which a person may have typed.
pub(super) struct Code(pub String);

impl FromRequestParts<Arc<App>> for Code {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        Ok(Self(read_code(&Name::from_request_parts(parts, app).await?.0)))
    }
}

/// The fields after the `?`.
pub(super) struct Asked<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Arc<App>> for Asked<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, Failure> {
        let query = Query::try_from_uri(&parts.uri);
        Ok(Self(query.map_err(|rejection| Refusal::BadMessage(rejection.body_text()))?.0))
    }
}

/// Which page of a list is wanted, and of which games.
pub(super) struct Before(pub Cursor, pub Scope);

impl FromRequestParts<Arc<App>> for Before {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Page {
            before: Option<String>,
            #[serde(default)]
            variants: bool,
            mode: Option<Mode>,
        }
        let Asked(Page { before, variants, mode }) = Asked::from_request_parts(parts, app).await?;
        Ok(Self(Cursor::read(&before.unwrap_or_default())?, Scope { variants, mode }))
    }
}

/// Which games a request is about. A client that says nothing knows only the classic one.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Scope {
    /// Whether a list may have every game.
    #[serde(default)]
    pub variants: bool,
    mode: Option<Mode>,
}

impl Scope {
    /// Whose ratings and statistics are meant.
    pub(super) fn mode(self) -> Mode {
        self.mode.unwrap_or_default()
    }

    /// The one mode that a list of games is to have, if not all.
    pub(super) fn only(self) -> Option<Mode> {
        self.mode.or((!self.variants).then(Mode::default))
    }
}

/// A body in any encoding.
pub(super) struct File(pub Bytes);

impl FromRequest<Arc<App>> for File {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &Arc<App>) -> Result<Self, Failure> {
        Ok(Self(read(request, LARGEST_FILE).await?))
    }
}

async fn read(request: Request, most: usize) -> Result<Bytes, Refusal> {
    match timeout(REQUEST_TIME, Limited::new(request.into_body(), most).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(Refusal::TooLarge(most)),
        Ok(Err(_)) => Err(Refusal::BadMessage("the request's body broke off".into())),
        Err(_) => Err(Refusal::TooSlow),
    }
}

/// A JSON body, whatever type it claims. None at all is an empty object.
pub(super) struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &Arc<App>) -> Result<Self, Failure> {
        let bytes = read(request, LARGEST_MESSAGE).await?;
        let json = unmarked(&bytes).trim_ascii();
        Ok(Self(serde_json::from_slice(if json.is_empty() { b"{}" } else { json })?))
    }
}
