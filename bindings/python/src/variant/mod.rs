//! The classes of `dizhu.variant`, on the general referee. Cards, moves and bots are the same
//! classes as in the classic game, whose `Game` and `View` keep to the faster referee.

mod game;
mod plays;
mod setup;
mod view;

pub(crate) use game::{PyGame, read_deal};
pub(crate) use plays::PyPlays;
pub(crate) use setup::{AnySetup, PySetup};
pub(crate) use view::PyView;
