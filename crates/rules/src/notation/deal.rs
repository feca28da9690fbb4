use super::Cards;
use crate::variant::{self, Setup, Wilds};
use crate::{BySeat, Deal, DealError, Seat};

impl Deal {
    /// A deal as somebody wrote it, with suits made up where none was given.
    pub fn from_cards(
        hands: BySeat<Cards>,
        kitty: Cards,
        first_bidder: Seat,
    ) -> Result<Self, DealError> {
        let hands = variant::BySeat::from(hands.map(variant::Cards::from));
        let setup = Setup::default();
        match variant::Deal::new(setup, hands, kitty.into(), Wilds::NONE, first_bidder.into()) {
            Ok(deal) => Ok(deal.classic().expect("the deal is of the classic game")),
            Err(error) => Err(error.classic().expect("the deal is of the classic game")),
        }
    }
}
