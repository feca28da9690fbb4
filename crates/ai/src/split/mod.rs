//! Splitting a hand into plays.

mod appraise;
mod bound;
mod candidates;
mod fewest;
mod groups;
pub(crate) mod variant;
mod worth;

use dizhu_rules::variant::{Setup, Wilds};
use dizhu_rules::{Hand, Language, Localize, NoPlay, Play, Rank, Rules};
use thiserror::Error;

pub(crate) use appraise::{Appraisal, Appraiser};
pub(crate) use candidates::for_each_candidate;
pub(crate) use fewest::Fewest;
pub(crate) use groups::Limits;
pub(crate) use worth::{Worth, wastes_cards};

/// What makes one split better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Exactly the fewest plays that the rules allow, whatever that does to the bombs.
    Fewest,
    /// The strongest plays, as a good player would arrange the hand.
    #[default]
    Value,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] = &[Self::Fewest, Self::Value];

    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fewest => "fewest",
            Self::Value => "value",
        }
    }

    /// The inverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|goal| goal.name() == name)
    }
}

/// Legal plays that use up a hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    plays: Vec<Play>,
    value: i32,
}

impl Split {
    /// The plays in the order in which to arrange them: the rocket and bombs, then the others from
    /// the largest to the smallest, and from high to low within a size.
    pub fn plays(&self) -> &[Play] {
        &self.plays
    }

    /// How strong these plays are. A low solo, which costs a lead to get rid of, counts about −100,
    /// the big joker about +50 and a bomb over +200. The scale may be tuned between releases.
    pub fn value(&self) -> i32 {
        self.value
    }
}

/// Why a hand was not split.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{}", self.localize(Language::English))]
#[non_exhaustive]
pub enum SplitError {
    /// There are more cards than any seat can hold.
    TooManyCards {
        /// How many there are.
        found: usize,
        /// The limit.
        most: usize,
    },
    /// There are more cards of this rank than the variant's deck has.
    NotInDeck(Rank),
}

impl Localize for SplitError {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::TooManyCards { found, most } => language.pick(
                format!("a hand has at most {most} cards, and this has {found}"),
                format!("一手牌最多 {most} 张，这里有 {found} 张"),
            ),
            Self::NotInDeck(rank) => NoPlay::NotInDeck(rank).localize(language),
        }
    }
}

/// Splits a hand of at most 20 cards into plays that `rules` allow.
pub fn split(rules: &Rules, hand: Hand, goal: Goal) -> Result<Split, SplitError> {
    let split = variant::split(&Setup::from(*rules).plays(Wilds::NONE), hand.into(), goal)?;
    let plays = split.plays().iter().filter_map(|play| play.classic()).collect();
    Ok(Split { plays, value: split.value() })
}
