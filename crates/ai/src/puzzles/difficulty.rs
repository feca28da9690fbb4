use dizhu_rules::{Language, Localize};

/// How hard a [`Puzzle`](crate::Puzzle) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// A few cards and one idea.
    Easy,
    /// The right start needs a right follow-up.
    Medium,
    /// Several moves go against habit.
    Hard,
    /// Long hands, with hardly a move to spare.
    Fiendish,
}

impl Difficulty {
    /// Every difficulty, from the easiest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Fiendish];

    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Fiendish => "fiendish",
        }
    }

    /// The inverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|difficulty| difficulty.name() == name)
    }
}

impl Localize for Difficulty {
    fn localize(&self, language: Language) -> String {
        let chinese = match self {
            Self::Easy => "简单",
            Self::Medium => "中等",
            Self::Hard => "困难",
            Self::Fiendish => "极难",
        };
        language.pick(self.name(), chinese).into()
    }
}
