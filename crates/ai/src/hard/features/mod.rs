//! The networks' inputs, shared by play and training.
//!
//! Weights are tied to these layouts, and users keep weights. To change a layout, add one under a
//! new [`FEATURES`] name and keep this one for the files that name it.

mod auction;
mod hidden;
mod knowledge;
mod layout;
mod open;
mod outline;
mod seat;
mod tells;

pub(super) use auction::AuctionFeatures;
pub use hidden::{HiddenHands, Shares};
pub(crate) use layout::bombs;
pub(super) use open::OpenFeatures;
pub use open::{OpenPosition, Outcome};
pub(super) use outline::Outliner;
pub use seat::SeatFeatures;
pub(super) use seat::most_enemy_cards;

/// The name that weights files give to this set of layouts.
pub const FEATURES: &str = "dizhu-features-1";
