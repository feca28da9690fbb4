//! What a room says and is told.

pub(crate) mod action;
pub(crate) mod checked;
pub(crate) mod messages;
pub(crate) mod options;
pub(crate) mod refusal;
pub(crate) mod state;
pub(crate) mod summary;
pub(crate) mod switches;
