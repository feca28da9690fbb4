//! The cards, the plays and the game, through the public interface.

mod auctions;
mod boards;
mod cards;
mod deals;
mod games;
mod messages;
mod naive;
mod perft;
mod plays;
mod scoring;
mod support;
mod views;
