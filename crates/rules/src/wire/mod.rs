//! How values are written for other programs: serde, in the shapes of the engine protocol.

mod actions;
mod errors;
mod rules;
mod setup;
mod stakes;
mod switches;
mod values;

pub use actions::StatedAction;
pub use errors::RulesError;
pub(crate) use setup::Switches;
