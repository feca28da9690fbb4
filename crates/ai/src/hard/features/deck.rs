//! What cards mean in one game: which are wild, and which make the rocket.

use dizhu_rules::variant::{Pile, PlayRules};
use dizhu_rules::{Hand, RankSet};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Deck {
    wild_ranks: RankSet,
    rocket: Pile,
    longest_bomb: usize,
}

impl Deck {
    #[inline]
    pub(crate) fn new(plays: &PlayRules) -> Self {
        let variant = plays.variant();
        Self {
            wild_ranks: plays.wilds(),
            rocket: variant.rocket(),
            longest_bomb: variant.longest_bomb(),
        }
    }

    #[inline]
    pub(crate) fn is_double(self) -> bool {
        self.rocket != Hand::JOKERS.into()
    }

    #[inline]
    pub(crate) fn naturals(self, cards: Pile) -> Pile {
        cards.without(self.wild_ranks)
    }

    /// The natural cards that one deck has, and the others.
    #[inline]
    pub(super) fn naturals_by_deck(self, cards: Pile) -> (Pile, Pile) {
        let naturals = self.naturals(cards);
        if !self.is_double() {
            return (naturals, Pile::EMPTY);
        }
        let second = naturals - Hand::DECK.into();
        (naturals - second, second)
    }

    /// How many of the cards are wild.
    #[inline]
    pub(crate) fn wilds(self, cards: Pile) -> usize {
        if self.wild_ranks.is_empty() { 0 } else { cards.only(self.wild_ranks).len() }
    }

    #[inline]
    pub(crate) fn has_rocket(self, cards: Pile) -> bool {
        cards.only(RankSet::JOKERS) == self.rocket
    }

    /// How many bombs the cards hold with no wild card, the rocket included.
    #[inline]
    pub(crate) fn natural_bombs(self, cards: Pile) -> usize {
        self.naturals(cards).at_least(4).len() + usize::from(self.has_rocket(cards))
    }

    /// The most bombs that the cards can make at once, the rocket included.
    #[inline]
    pub(crate) fn bombs(self, cards: Pile) -> usize {
        let mut bombs = self.natural_bombs(cards);
        let mut wilds = self.wilds(cards);
        if wilds > 0 {
            let naturals = self.naturals(cards).without(RankSet::JOKERS);
            for needed in 1..=3 {
                let made = naturals.exactly(4 - needed).len().min(wilds / needed);
                bombs += made;
                wilds -= made * needed;
            }
        }
        bombs + wilds / 4
    }

    /// The most cards that can go into one bomb, which is less than four if there is none.
    #[inline]
    pub(super) fn longest_bomb(self, cards: Pile) -> usize {
        let naturals = self.naturals(cards).without(RankSet::JOKERS);
        let of_a_rank = (1..=8).take_while(|copies| !naturals.at_least(*copies).is_empty()).count();
        (of_a_rank + self.wilds(cards)).min(self.longest_bomb)
    }

    /// Whether a bomb can have more than four cards.
    #[inline]
    pub(super) fn has_long_bombs(self) -> bool {
        self.longest_bomb > 4
    }
}
