//! What a play is, whether some cards are one, and which plays a hand holds.
//!
//! The classifier and the generator share only the table of shapes, so each checks the other.

mod choose;
mod classify;
mod errors;
mod generate;
mod kind;
mod play;

pub use errors::{NoPlay, PlayError};
pub use generate::Moves;
pub use kind::Kind;
pub use play::Play;

/// The most cards in one play: all that a landlord holds.
const MAX_CARDS: usize = crate::Deal::LARGEST_HAND;
