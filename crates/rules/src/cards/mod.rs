//! Physical cards for deals, records and screens; rank counts for rules and search.
//!
//! Every set here gives each rank four bits of a `u64`, threes lowest, so that converting between
//! them takes a few shifts and no `pext`, which is slow on older AMD processors.

mod card;
mod hand;
mod rank;
mod rank_set;

pub use card::{Card, CardSet, Suit};
pub use hand::Hand;
pub use rank::Rank;
pub use rank_set::{RankSet, Ranks};

/// The lowest bit of each rank's four.
const ONES: u64 = 0x0111_1111_1111_1111;
