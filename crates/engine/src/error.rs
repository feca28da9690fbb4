use serde::Serialize;

/// The sort of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The query is not a JSON object in UTF-8.
    BadJson,
    /// There is no such op.
    UnknownOp,
    /// A field is missing, unknown, of the wrong type or out of range.
    BadField,
    /// Text or numbers are not cards.
    BadCards,
    /// Text could be cards in more than one way.
    AmbiguousCards,
    /// The rules refuse a bid or a move.
    IllegalPlay,
    /// The cards and the moves cannot come from one deal.
    ImpossiblePosition,
    /// The query is longer than [`MAX_QUERY_BYTES`](crate::MAX_QUERY_BYTES).
    TooLarge,
    /// A search ran out of its budget before it had an answer.
    Limit,
}

/// Why a query has no answer. `Display` writes the message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    code: Code,
    message: String,
    field: Option<String>,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// A failure of the query as a whole.
    pub(crate) fn new(code: Code, message: impl ToString) -> Self {
        Self { code, message: message.to_string(), field: None }
    }

    /// A failure of one field.
    pub(crate) fn at(code: Code, field: &str, cause: impl ToString) -> Self {
        Self::within(code, field, field, cause)
    }

    /// A failure of the part of a field that is at `path`.
    pub(crate) fn within(code: Code, field: &str, path: &str, cause: impl ToString) -> Self {
        Self { code, message: format!("{path}: {}", cause.to_string()), field: Some(field.into()) }
    }

    /// No deal can explain a field.
    pub(crate) fn impossible(field: &str, cause: impl ToString) -> Self {
        Self::at(Code::ImpossiblePosition, field, cause)
    }

    /// Something that serves only the classic game was asked about another.
    pub(crate) fn only_classic(server: &str) -> Self {
        Self::at(Code::BadField, "variant", format!("{server} serves only the classic game"))
    }

    /// `over_by` names another seat than the one to move, and `over` is missing or a pass.
    pub(crate) fn owner_without_play() -> Self {
        let cause = "needs the cards that `over_by` played; on a lead, leave both out";
        Self::at(Code::BadField, "over", cause)
    }

    /// The sort of failure.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The query's field at fault, if one is. The message also says which part of it.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }
}
