//! Bots for Dou Dizhu. They see only a seat's [`View`](dizhu_rules::View), read no clock and start
//! no thread, so a seeded decision repeats.
//!
//! ```
//! use dizhu_ai::{Bot, Level};
//! use dizhu_rules::{Deal, Game, Rules};
//!
//! let mut game = Game::new(Rules::standard(), Deal::from_seed(7));
//! let mut bot = Bot::new(Level::default(), 7);
//! while let Some(seat) = game.turn() {
//!     game.apply(bot.decide(&game.view(seat)))?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod random;

pub use bot::{Bot, Level, Objective};
