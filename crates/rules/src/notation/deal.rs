use super::Cards;
use crate::{BySeat, CardSet, Deal, DealError, Seat};

impl Deal {
    /// A deal as somebody wrote it, with suits made up where none was given.
    pub fn from_cards(
        hands: BySeat<Cards>,
        kitty: Cards,
        first_bidder: Seat,
    ) -> Result<Self, DealError> {
        Self::from_ranks(hands.map(Cards::hand), kitty.hand(), first_bidder)?;
        let mut unnamed = CardSet::DECK - kitty.suited();
        for hand in hands.values() {
            if let Some(card) = (hand.suited() - unnamed).iter().next() {
                return Err(DealError::DealtTwice(card));
            }
            unnamed = unnamed - hand.suited();
        }
        let mut complete = |cards: Cards| {
            let cards = cards.pick_from(unnamed);
            unnamed = unnamed - cards;
            cards
        };
        Self::new(hands.map(&mut complete), complete(kitty), first_bidder)
    }
}
