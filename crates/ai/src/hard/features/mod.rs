//! The networks' inputs, shared by play and training.
//!
//! Weights are tied to these layouts, and users keep weights. So a layout only ever grows at its
//! end, under a new [`Generation`](super::Generation): older weights are zero for the new inputs.

mod auction;
mod deck;
mod hidden;
mod knowledge;
mod layout;
mod open;
mod outline;
mod seat;
mod tells;

pub(super) use auction::AuctionFeatures;
pub(crate) use deck::Deck;
pub(crate) use hidden::choose;
pub use hidden::{HiddenHands, Shares, Split};
pub(super) use open::OpenFeatures;
pub(super) use outline::Outliner;
pub use seat::SeatFeatures;
