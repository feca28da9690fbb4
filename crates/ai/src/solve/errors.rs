//! Why a position cannot be set up, or was not solved.

use dizhu_rules::{Hand, Language, Localize, NoPlay};
use thiserror::Error;

/// Why some hands are not an [`Endgame`](crate::Endgame).
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{}", self.localize(Language::English))]
#[non_exhaustive]
pub enum EndgameError {
    /// A hand is empty or too large.
    HandSize {
        /// How many cards it has.
        found: usize,
        /// The limit.
        most: usize,
    },
    /// The hands and the play to beat need these cards more than one deck has.
    MoreThanTheDeck(Hand),
    /// The rules do not allow the play to beat.
    PlayToBeat(NoPlay),
    /// The seat to move made the play to beat.
    OwnPlayToBeat,
}

impl Localize for EndgameError {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::HandSize { found, most } => language.pick(
                format!("a hand has 1 to {most} cards, and one has {found}"),
                format!("每家应有 1 到 {most} 张牌，有一家是 {found} 张"),
            ),
            Self::MoreThanTheDeck(extra) => {
                let extra = extra.localize(language);
                language.pick(
                    format!("one deck does not have all these cards: {extra} too many"),
                    format!("一副牌里没有这么多牌：多了 {extra}"),
                )
            }
            Self::PlayToBeat(reason) => reason.localize(language),
            Self::OwnPlayToBeat => language
                .pick("the seat to move cannot have made the play to beat", "不能压自己出的牌")
                .into(),
        }
    }
}

/// Why a [`Solver`](crate::Solver) has no answer. It never guesses.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{}", self.localize(Language::English))]
#[non_exhaustive]
pub enum Limit {
    /// The budget ran out.
    Budget,
    /// The stop check asked for it.
    Stopped,
}

impl Localize for Limit {
    fn localize(&self, language: Language) -> String {
        match self {
            Self::Budget => language.pick(
                "the search ran out of its budget before it had an answer",
                "计算量已用完，还没有算出结果",
            ),
            Self::Stopped => language.pick("the search was stopped", "计算已停止"),
        }
        .into()
    }
}
