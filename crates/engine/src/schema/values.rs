//! Seats, moves and stakes, as the rules write them.

use schemars::JsonSchema;

use crate::wire::{Chance, Optional};

/// Play goes in the order of the seats.
#[derive(JsonSchema)]
pub(crate) struct Seat(#[schemars(range(max = 2))] usize);

/// `down` is the farmer who plays after the landlord, and `up` the one before.
#[derive(JsonSchema)]
#[schemars(extend("enum" = dizhu_rules::Role::ALL))]
pub(crate) struct Role(String);

/// One of the two sides.
#[derive(JsonSchema)]
#[schemars(extend("enum" = ["landlord", "farmers"]))]
pub(crate) struct Side(String);

#[derive(JsonSchema)]
#[schemars(inline, extend("enum" = ["auction", "doubling", "opening", "play", "over"]))]
pub(crate) struct Phase(String);

/// 0 to pass, 1 to call or rob, or the points bid.
#[derive(JsonSchema)]
pub(crate) struct Bid(#[schemars(range(max = 3))] usize);

/// One rank.
#[derive(JsonSchema)]
#[schemars(extend("enum" = Vec::from_iter(dizhu_rules::Rank::all())))]
pub(crate) struct Rank(String);

/// The shape of a play, or the pass.
#[derive(JsonSchema)]
#[schemars(extend("enum" = kinds()))]
pub(crate) struct Kind(String);

fn kinds() -> Vec<&'static str> {
    dizhu_rules::Kind::ALL.iter().map(|kind| kind.name()).chain(["pass"]).collect()
}

/// A play or a pass, as an answer gives it.
#[derive(JsonSchema)]
pub(crate) struct Move {
    /// Ranks in ascending order. Empty for a pass.
    cards: String,
    kind: Kind,
    /// How many ranks the body has. A pass has no such field.
    length: Optional<usize>,
    /// The lowest rank of the body. A pass has no such field.
    rank: Optional<Rank>,
}

/// A move and what it is worth.
#[derive(JsonSchema)]
pub(crate) struct Candidate {
    r#move: Move,
    /// The chance that the seat's side wins after this move.
    win: Chance,
    /// The seat's expected score.
    points: f64,
}

/// The bid and all that has doubled it.
#[derive(JsonSchema)]
pub(crate) struct Stakes {
    bid: Bid,
    /// How many times the landlord was robbed.
    robs: usize,
    /// By seat.
    doubled: Vec<bool>,
    redoubled: bool,
    open_hand: bool,
    /// The bombs and rockets that the rules count.
    bombs: usize,
    /// The side that shut the other out.
    spring: Option<Side>,
    /// The most that the multiplier can reach.
    cap: Option<u32>,
}
