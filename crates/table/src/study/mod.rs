//! What players do away from the table: replays, reviews, positions and puzzles.
//!
//! Nothing here is given a hand in play, so all of it may show every card.

mod hidden;
mod layout;
mod past;
mod position;
mod puzzles;
mod rematch;
mod review;
mod solving;

use std::sync::Arc;

pub(crate) use past::moments;
pub use past::{LARGEST_FILE, Past};
pub use position::{Position, read_cards};
pub use puzzles::{Attempt, Standing, puzzles};

/// Long work tells this how much of it is done, from 0 to 1, and goes on only if it says yes.
pub type Watch = Arc<dyn Fn(f32) -> bool + Send + Sync>;

/// Cards that came without suits get them from this seed, so that they always look the same.
const SUITS: u64 = 0;
