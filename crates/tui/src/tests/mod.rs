//! The app and its screen against a real table, with no terminal, no thread and no waiting.

mod frames;
mod offline;
mod online;
mod picking;
mod sitting;
