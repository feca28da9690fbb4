//! A game from the deal to the settlement.
//!
//! [`Board`] is the state machine, and holds only what everybody knows. [`Game`] adds the hidden
//! cards, and a [`View`] is the board with one hand, so a view has nothing in it to leak.

mod action;
mod auction;
mod board;
mod deal;
mod errors;
mod position;
pub(crate) mod random;
mod referee;
mod seat;
mod stakes;
mod view;

pub use action::{Action, Bid, Event, Phase};
pub(crate) use auction::{Bidding, MOST_ROBS_OF_TWO};
pub use board::Board;
pub use deal::Deal;
pub use errors::{ActionError, DealError, PositionError};
pub use position::Snapshot;
pub use referee::Game;
pub use seat::{BySeat, Role, Seat, Side};
pub use stakes::{Settlement, Spring, Stakes};
pub use view::View;

const SEATS: usize = 3;
const HAND_SIZE: usize = 17;
const KITTY_SIZE: usize = 3;
