//! How strong a bot is, and what it plays for.

use std::fmt;

/// How strong a bot is. The default is the strongest that answers at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal action, each as likely as the others.
    Random,
    /// A beginner, who only tries to be rid of the hand in the fewest plays.
    Easy,
    /// Keeps its strong plays together, counts cards and works with its partner.
    Normal,
    /// Small neural networks trained by self-play.
    #[default]
    Hard,
    /// `hard`, with a search over the hidden hands that fit what it has seen.
    Master,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Easy, Self::Normal, Self::Hard, Self::Master];

    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Master => "master",
        }
    }

    /// The inverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|level| level.name() == name)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a bot plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// The highest expected score, with bombs and springs as the rules count them.
    #[default]
    Points,
    /// The best chance of winning, whatever the stake.
    Win,
}

impl Objective {
    /// Every objective.
    pub const ALL: &[Self] = &[Self::Points, Self::Win];

    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Win => "win",
        }
    }
}
