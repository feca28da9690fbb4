//! The failures that are the service's and not the engine's, in the engine's shape.

use std::num::NonZeroU32;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("a batch must be a JSON list of queries: {0}")]
    NotABatch(String),
    #[error("the request's body broke off")]
    BrokenBody,
    #[error("this service needs a key that it knows: send `Authorization: Bearer KEY`")]
    NoKey,
    #[error("pages of this origin may not call the service: start it with --cors-origin")]
    ForeignOrigin,
    #[error("there is nothing here: /api/docs describes the service")]
    NotFound,
    #[error("this address does not take that method: /api/docs describes the service")]
    WrongMethod,
    #[error("the request's body did not arrive in time")]
    TooSlow,
    #[error("{what} takes at most {most} {unit}")]
    TooLarge { what: &'static str, most: usize, unit: &'static str },
    #[error("the batch ran out of time before this query: send it again")]
    BatchOutOfTime,
    #[error("the limit is {0} queries a second")]
    RateLimited(NonZeroU32),
    #[error("the service has more work than it can do now")]
    Busy,
    #[error("the engine failed on this query, which is a bug")]
    Bug,
}

impl Refusal {
    fn status_and_code(&self) -> (StatusCode, &'static str) {
        match self {
            Self::NotABatch(_) | Self::BrokenBody => (StatusCode::BAD_REQUEST, "bad_json"),
            Self::NoKey => (StatusCode::UNAUTHORIZED, "unauthorized"),
            Self::ForeignOrigin => (StatusCode::FORBIDDEN, "forbidden"),
            Self::NotFound => (StatusCode::NOT_FOUND, "not_found"),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "wrong_method"),
            Self::TooSlow => (StatusCode::REQUEST_TIMEOUT, "too_slow"),
            Self::TooLarge { .. } => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Self::BatchOutOfTime => (StatusCode::UNPROCESSABLE_ENTITY, "limit"),
            Self::RateLimited(_) => (StatusCode::TOO_MANY_REQUESTS, "rate_limited"),
            Self::Busy => (StatusCode::SERVICE_UNAVAILABLE, "busy"),
            Self::Bug => (StatusCode::INTERNAL_SERVER_ERROR, "internal"),
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        let (_, code) = self.status_and_code();
        json!({"error": {"code": code, "message": self.to_string(), "field": null}})
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let advice = match self {
            Self::NoKey => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            // An allowance is whole again after a second.
            Self::RateLimited(_) | Self::Busy => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        (self.status_and_code().0, advice, Json(self.to_json())).into_response()
    }
}
