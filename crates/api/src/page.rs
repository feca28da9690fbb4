//! The OpenAPI document, and the page that shows it with nothing from any other site.

use axum::Router;
use axum::body::Bytes;
use axum::http::header;
use axum::response::Redirect;
use axum::routing::{MethodRouter, get};

use crate::service::PREFIX;
use crate::{Config, openapi};

pub(crate) const PATH: &str = "/api/docs";

const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

pub(crate) fn routes<S: Clone + Send + Sync + 'static>(config: &Config) -> Router<S> {
    let document = format!("{:#}\n", openapi::document(config));
    let script = "text/javascript; charset=utf-8";
    let to_page = || get(Redirect::temporary(PATH));
    Router::new()
        .route(&format!("{PREFIX}openapi.json"), file("application/json", document))
        .route(PATH, file("text/html; charset=utf-8", include_str!("../page/docs.html")))
        .route("/api/docs/", to_page())
        .route("/api/docs.css", file("text/css; charset=utf-8", include_str!("../page/docs.css")))
        .route("/api/docs.js", file(script, include_str!("../page/docs.js")))
        .route("/api/schema.js", file(script, include_str!("../page/schema.js")))
        .route("/api", to_page())
        .route("/api/", to_page())
}

fn file<S: Clone + Send + Sync + 'static>(
    kind: &'static str,
    content: impl Into<Bytes>,
) -> MethodRouter<S> {
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    get((headers, content.into()))
}
