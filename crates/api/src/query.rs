//! `POST /api/v1/{op}`: one query.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use dizhu_ai::Level;
use dizhu_engine::{Answer, Code, MAX_QUERY_BYTES};
use dizhu_rules::{Deal, Hand};
use serde::Deserialize;
use serde_json::Value;

use crate::refusal::Refusal;
use crate::service::{Lane, PREFIX, Shared};
use crate::web::unmarked;

/// The ops that search whichever bot they are given.
const SEARCHES: &[&str] = &["solve", "review"];

pub(crate) async fn answer(
    State(shared): State<Arc<Shared>>,
    request: Request,
) -> Result<Response, Refusal> {
    shared.callers.identify(request.headers())?.spend(1)?;
    let op = request.uri().path().strip_prefix(PREFIX).unwrap_or_default().to_owned();
    let query = shared.transfers.receive(request.into_body(), "a query", MAX_QUERY_BYTES).await?;
    let (status, json) = shared
        .ask(lane(Some(&op), &query), move |host| {
            let answer = host.answer_op(&op, &query);
            (status(&answer), answer.to_string())
        })
        .await?;
    shared.transfers.send(status, json)
}

fn status(answer: &Answer) -> StatusCode {
    match answer.error().map(|error| error.code()) {
        None => StatusCode::OK,
        Some(Code::BadJson | Code::BadField) => StatusCode::BAD_REQUEST,
        Some(Code::UnknownOp) => StatusCode::NOT_FOUND,
        Some(Code::TooLarge) => StatusCode::PAYLOAD_TOO_LARGE,
        Some(_) => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

/// Where a query belongs, if its op is `given` or else in it.
pub(crate) fn lane(given: Option<&str>, query: &[u8]) -> Lane {
    #[derive(Deserialize)]
    struct Outline {
        op: Option<String>,
        bot: Option<String>,
        hand: Option<Value>,
    }
    // The engine takes some that this cannot, such as a field given twice.
    let Ok(Outline { op, bot, hand }) = serde_json::from_slice(unmarked(query)) else {
        return Lane::Search;
    };
    let op = given.or(op.as_deref());
    let searches = op.is_some_and(|op| SEARCHES.contains(&op))
        || (op == Some("moves") && hand.is_some_and(|hand| cards_in(&hand) > Deal::LARGEST_HAND))
        || bot.as_deref().and_then(Level::from_name).is_some_and(|level| level > Level::Hard);
    if searches { Lane::Search } else { Lane::Quick }
}

/// No fewer than there are, in any notation.
fn cards_in(hand: &Value) -> usize {
    match hand {
        Value::String(text) => text.parse().map_or(text.len(), Hand::len),
        other => other.as_array().map_or(0, Vec::len),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_may_search_stays_out_of_the_quick_lane() {
        for (op, fields) in dizhu_engine::ops() {
            let is_up_to_the_bot = fields.contains(&"bot") && !SEARCHES.contains(&op);
            let searches = fields.contains(&"budget") && !is_up_to_the_bot;
            let in_body = format!("\u{feff}{{\"op\": \"{op}\"}}");
            assert_eq!(lane(Some(op), b"{}") == Lane::Search, searches, "{op}");
            assert_eq!(lane(None, in_body.as_bytes()) == Lane::Search, searches, "{op}");
        }
        assert_eq!(lane(Some("play"), br#"{"bot": "hard"}"#), Lane::Quick);
        assert_eq!(lane(Some("moves"), br#"{"hand": "3..A 3..10"}"#), Lane::Quick);
        assert_eq!(lane(Some("moves"), br#"{"hand": "3..A 3..J"}"#), Lane::Search);
        assert_eq!(lane(Some("play"), br#"{"bot": "master"}"#), Lane::Search);
        assert_eq!(lane(Some("play"), br#"{"bot": "hard", "bot": "master"}"#), Lane::Search);
    }
}
