//! How values are written for other programs: serde, in the shapes of the engine protocol.

mod actions;
mod rules;
mod switches;
mod values;

pub use rules::RulesError;
