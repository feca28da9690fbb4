//! Splitting a hand into plays.

mod appraise;
mod fewest;
mod worth;

use std::cmp::Reverse;

use dizhu_rules::{Deal, Hand, Language, Localize, Play, Rules};
use thiserror::Error;

pub(crate) use appraise::Appraiser;
pub(crate) use fewest::Fewest;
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
}

impl Localize for SplitError {
    fn localize(&self, language: Language) -> String {
        let Self::TooManyCards { found, most } = self;
        match language {
            Language::Chinese => format!("一手牌最多 {most} 张，这里有 {found} 张"),
            _ => format!("a hand has at most {most} cards, and this has {found}"),
        }
    }
}

/// Splits a hand of at most 20 cards into plays that `rules` allow.
pub fn split(rules: &Rules, hand: Hand, goal: Goal) -> Result<Split, SplitError> {
    if hand.len() > Deal::LARGEST_HAND {
        return Err(SplitError::TooManyCards { found: hand.len(), most: Deal::LARGEST_HAND });
    }
    let worth = Worth::at_the_deal(hand);
    let mut plays = match goal {
        Goal::Fewest => Fewest::new(rules).split(hand),
        Goal::Value => Appraiser::new(rules, &worth).split(hand),
    };
    plays.sort_by_key(|play| {
        let size = if play.kind().is_bomb() { usize::MAX } else { play.cards().len() };
        Reverse((size, play.top_rank(), play.cards()))
    });
    let leads: f32 = plays.iter().map(|play| worth.of_play(*play).leads).sum();
    Ok(Split { plays, value: (100.0 * leads).round() as i32 })
}
