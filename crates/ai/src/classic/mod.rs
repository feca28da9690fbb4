//! The API on the classic types. It converts, and calls the general one.

pub(crate) mod bot;
pub(crate) mod reason;
pub(crate) mod review;

use dizhu_rules::{Action, Seat, View, variant};

fn action(action: variant::Action) -> Action {
    action.classic().expect("a classic game has classic actions")
}

fn seat(seat: variant::Seat) -> Seat {
    seat.classic().expect("a classic game has three seats")
}

/// Every legal move of the card play, in `normal`'s order.
pub(crate) fn ranked_by_normal(view: &View) -> Vec<Action> {
    variant::View::of_classic(view, crate::normal::ranked).into_iter().map(action).collect()
}
