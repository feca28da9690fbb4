//! Cards from up to two decks, with their suits or without, and the ranks that are wild.

mod card_set;
mod pile;
mod wilds;

pub use card_set::CardSet;
pub use pile::Pile;
pub(crate) use pile::part_tens;
pub use wilds::Wilds;
