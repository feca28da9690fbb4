use super::{Bid, Phase, Seat};
use crate::language::worded_as_variant;
use crate::{Card, Hand, Play, PlayError};

/// Why an action was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ActionError {
    /// The game is in this phase, which takes another sort of action.
    WrongPhase(Phase),
    /// A bid must be above the highest so far.
    BidTooLow {
        /// The bid to beat.
        highest: Bid,
    },
    /// This auction has no points: a bid is 0 or 1.
    BidIsYesOrNo,
    /// A leader may not pass.
    MustLead,
    /// The rules do not allow the play, or it does not beat the table.
    Play(PlayError),
    /// The hand lacks some of the play's ranks.
    NotHeld {
        /// The cards that it lacks.
        missing: Hand,
    },
    /// The hand lacks this physical card.
    CardNotHeld(Card),
    /// The physical cards given for this play are of other ranks.
    CardsAreNotThePlay(Play),
    /// On a board with no hands: the seat has fewer cards left than the play has.
    TooFewCards {
        /// How many it has left.
        held: usize,
    },
    /// On a board with no hands: some cards are gone, or are known to be somebody else's.
    CannotBeHeld {
        /// Those cards.
        cards: Hand,
    },
}

impl From<PlayError> for ActionError {
    fn from(error: PlayError) -> Self {
        Self::Play(error)
    }
}

worded_as_variant!(ActionError);

/// Why some hands and a kitty are not a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DealError {
    /// A hand has the wrong number of cards.
    HandSize {
        /// Whose hand.
        seat: Seat,
        /// How many it has.
        found: usize,
        /// How many it needs.
        expected: usize,
    },
    /// The kitty has the wrong number of cards.
    KittySize {
        /// How many it has.
        found: usize,
        /// How many it needs.
        expected: usize,
    },
    /// The ranks do not add up to one deck.
    NotTheDeck {
        /// The cards beyond what the deck has.
        extra: Hand,
        /// The cards that nobody has.
        missing: Hand,
    },
    /// One physical card is in two places.
    DealtTwice(Card),
}

worded_as_variant!(DealError);

/// Why a position that was described from outside cannot come from any deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionError {
    /// The hand has more or fewer cards than the seat must hold by now.
    HandSize {
        /// How many it has.
        found: usize,
        /// How many it needs.
        expected: usize,
    },
    /// The kitty has the wrong number of cards.
    KittySize {
        /// How many it has.
        found: usize,
        /// How many it needs.
        expected: usize,
    },
    /// With those played, these cards of the hand are more than the deck has.
    MoreThanTheDeck(Hand),
    /// The kitty or the open hand puts these cards with the landlord, who cannot have them all.
    LandlordMustHold(Hand),
    /// The kitty was shown before there was a landlord.
    NoLandlord,
    /// A hand was shown, but the landlord did not open it.
    HandNotOpened,
    /// A snapshot gives a seat no cards, or more than it started with.
    CardsLeft {
        /// How many it gives.
        found: usize,
        /// How many the seat started with.
        most: usize,
    },
    /// In a snapshot a farmer has played or is to move, but the landlord holds every card.
    LandlordHasNotLed,
    /// In a snapshot a farmer is to lead, but holds every card and so has won no trick.
    LeaderHasNotPlayed,
    /// A snapshot's play to beat is the mover's own, is not allowed, or has more cards than its
    /// owner has played.
    PlayToBeat(Play),
    /// A snapshot has seen more cards than are gone.
    TooManySeen {
        /// How many it has seen.
        found: usize,
        /// How many are gone.
        most: usize,
    },
}

worded_as_variant!(PositionError);
