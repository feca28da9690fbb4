//! Parts of a request, each refused in the protocol's own form.

use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::header;
use axum::http::request::Parts;
use dizhu_table::{Player, Refusal};
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::app::App;
use crate::guard::{Failure, text};
use crate::limits::LARGEST_MESSAGE;
use crate::server::REQUEST_TIME;

/// The player whose token the request bears.
pub(super) struct Me(pub Player);

impl FromRequestParts<Arc<App>> for Me {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let words = text(&parts.headers, header::AUTHORIZATION).and_then(|it| it.split_once(' '));
        let bearer = words.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let (_, token) = bearer.ok_or(Refusal::BadToken)?;
        Ok(Self(app.store.authenticate(token.trim()).await?))
    }
}

/// The code or id in the path.
pub(super) struct Name(pub String);

impl FromRequestParts<Arc<App>> for Name {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let Path(name) =
            Path::from_request_parts(parts, app).await.map_err(|_| Refusal::NotFound)?;
        Ok(Self(name))
    }
}

/// A JSON body, whatever type it claims. None at all is an empty object.
pub(super) struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &Arc<App>) -> Result<Self, Failure> {
        let read = timeout(REQUEST_TIME, to_bytes(request.into_body(), LARGEST_MESSAGE)).await;
        let bytes = read.map_err(|_| Refusal::TooSlow)?;
        let bytes = bytes.map_err(|_| Refusal::TooLarge(LARGEST_MESSAGE))?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        Ok(Self(serde_json::from_slice(if json.is_empty() { b"{}" } else { json })?))
    }
}
