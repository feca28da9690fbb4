//! Cards from text.

use std::str::FromStr;

use crate::{Hand, Rank};

/// Why text is not cards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not cards")]
#[non_exhaustive]
pub struct CardsError;

impl FromStr for Hand {
    type Err = CardsError;

    fn from_str(text: &str) -> Result<Self, CardsError> {
        text.chars().filter(|c| *c != ' ').try_fold(Hand::EMPTY, |hand, symbol| {
            let rank = Rank::from_symbol(symbol).ok_or(CardsError)?;
            hand.checked_add(Hand::of(rank, 1)).ok_or(CardsError)
        })
    }
}
