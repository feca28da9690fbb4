//! A game as questions and answers, for `play`, `advise` and `solve --step`.

mod console;
pub(crate) mod position;
mod turn;

pub(crate) use self::console::{Console, Reply, Request, UNDO, numbered};
pub(crate) use self::turn::{Turn, says_no};
