use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::room::text::tidy;

/// In characters.
pub(crate) const LONGEST_NAME: usize = 16;

/// A person, as everybody sees them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub(crate) id: String,
    name: String,
    rating: i64,
}

impl Player {
    /// The rating of somebody who has not played.
    #[doc(hidden)]
    pub const FIRST_RATING: i64 = 1500;

    /// What stands for the name of a player who has been deleted.
    #[doc(hidden)]
    pub const NO_NAME: &str = "—";

    /// A newcomer, under a name as it was typed.
    pub fn new(id: String, name: &str) -> Result<Self, Refusal> {
        Self::stored(id, String::new(), Self::FIRST_RATING).renamed(name)
    }

    /// The same player under a name as it was typed.
    pub fn renamed(self, name: &str) -> Result<Self, Refusal> {
        Ok(Self { name: tidy(name, LONGEST_NAME).ok_or(Refusal::BadName)?, ..self })
    }

    /// A player from storage, whose name was checked when it was typed.
    #[doc(hidden)]
    pub fn stored(id: String, name: String, rating: i64) -> Self {
        Self { id, name, rating }
    }

    /// What identifies the player. It is public.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The nickname.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The Elo rating.
    pub fn rating(&self) -> i64 {
        self.rating
    }

    pub(crate) fn erase_name(&mut self) {
        self.name = Self::NO_NAME.into();
    }

    pub(crate) fn rate(&mut self, change: i64) {
        self.rating += change;
    }
}
