//! The names that a query with no seat numbers has for the players.

use dizhu_rules::variant::{Board, Seat, Variant};

use crate::error::Result;
use crate::field::Field;

/// Every role, in the order of play.
pub(crate) const ROLES: &[&str] = &["landlord", "down", "across", "up"];

/// The roles of a variant, in the order of play.
pub(crate) fn roles(variant: Variant) -> &'static [&'static str] {
    match variant.seats().len() {
        2 => &ROLES[..2],
        3 => &["landlord", "down", "up"],
        _ => ROLES,
    }
}

/// A seat's role, once there is a landlord.
pub(crate) fn role(board: &Board, seat: Seat) -> Option<&'static str> {
    Some(roles(board.variant())[board.turns_between(board.landlord()?, seat)])
}

impl Field<'_> {
    /// The seat with this role, where seat 0 is the landlord.
    pub(crate) fn role(self, variant: Variant) -> Result<Seat> {
        self.one_of(&Vec::from_iter(variant.seats()), |seat| roles(variant)[seat.index()])
    }
}
