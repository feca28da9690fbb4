//! The engine and the referee for JavaScript. Values cross as JSON, and `js/` gives them their types.

#![cfg(target_arch = "wasm32")]

mod failure;
mod game;
mod view;

use wasm_bindgen::prelude::*;

pub use game::Referee;

/// The answer to a query of the engine protocol.
#[wasm_bindgen]
pub fn answer(query: &str) -> String {
    dizhu_engine::answer(query).to_string()
}
