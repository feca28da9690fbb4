//! A refusal, thrown as the JSON of an engine failure.

use dizhu_engine::Code;
use dizhu_rules::{CardsError, Language, Localize};
use serde_json::json;

/// The error is what JavaScript catches.
pub(crate) type Result<T> = std::result::Result<T, String>;

pub(crate) fn bad_field(field: &str, cause: impl std::fmt::Display) -> String {
    json!({ "code": Code::BadField, "message": format!("{field}: {cause}"), "field": field })
        .to_string()
}

/// A refusal that a player may be shown.
pub(crate) fn refusal(code: Code, error: impl Localize) -> String {
    let [message, chinese] = [Language::English, Language::Chinese].map(|to| error.localize(to));
    json!({ "code": code, "message": message, "chinese": chinese }).to_string()
}

pub(crate) fn illegal(error: impl Localize) -> String {
    refusal(Code::IllegalPlay, error)
}

pub(crate) fn bad_cards(error: CardsError) -> String {
    refusal(if error.is_ambiguous() { Code::AmbiguousCards } else { Code::BadCards }, error)
}
