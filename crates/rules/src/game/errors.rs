use super::{Bid, Phase, Seat};
use crate::language::english_error;
use crate::{Card, Hand, Language, Localize, Play, PlayError};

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

impl Localize for ActionError {
    fn localize(&self, language: Language) -> String {
        let either = |english: &str, chinese: &str| language.pick(english, chinese).to_owned();
        let not_held = |cards| {
            language.pick(format!("the hand is missing {cards}"), format!("手里缺 {cards}"))
        };
        match *self {
            Self::WrongPhase(Phase::Auction) => {
                either("the auction has not ended", "叫地主还没结束")
            }
            Self::WrongPhase(Phase::Doubling) => {
                either("it is time to say whether to double", "现在要决定是否加倍")
            }
            Self::WrongPhase(Phase::Opening) => {
                either("it is time to say whether to open the hand", "现在要决定是否明牌")
            }
            Self::WrongPhase(Phase::Play) => either("it is time to play cards", "现在该出牌了"),
            Self::WrongPhase(Phase::Over) => either("the game is over", "这一局已经结束"),
            Self::BidTooLow { highest } => language.pick(
                format!("a bid must be higher than {highest}, or 0 to pass"),
                format!("叫分必须高于 {highest} 分，或者不叫"),
            ),
            Self::BidIsYesOrNo => either(
                "this auction has no points: a bid is 1 to call or rob, or 0 to decline",
                "这种玩法不叫分：1 是叫或抢，0 是不叫",
            ),
            Self::MustLead => either("the leader may not pass", "轮到先出牌时不能不出"),
            Self::Play(error) => error.localize(language),
            Self::NotHeld { missing } => not_held(missing.localize(language)),
            Self::CardNotHeld(card) => not_held(card.localize(language)),
            Self::CardsAreNotThePlay(play) => {
                let play = play.localize(language);
                language
                    .pick(format!("the chosen cards are not {play}"), format!("选的牌不是 {play}"))
            }
            Self::TooFewCards { held } => language.pick(
                format!("the play has more cards than the {held} that the player has left"),
                format!("这位玩家只剩 {held} 张牌"),
            ),
            Self::CannotBeHeld { cards } => {
                let cards = cards.localize(language);
                language.pick(
                    format!("the player cannot hold {cards}: the other cards leave none"),
                    format!("这位玩家不可能还有 {cards}"),
                )
            }
        }
    }
}

english_error!(ActionError);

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

impl Localize for DealError {
    fn localize(&self, language: Language) -> String {
        match *self {
            Self::HandSize { seat, found, expected } => language.pick(
                format!("seat {seat} must be dealt {expected} cards, not {found}"),
                format!("{seat} 号位应有 {expected} 张牌，而不是 {found} 张"),
            ),
            Self::KittySize { found, expected } => language.pick(
                format!("the kitty must have {expected} cards, not {found}"),
                format!("底牌应有 {expected} 张，而不是 {found} 张"),
            ),
            Self::NotTheDeck { extra, missing } => {
                let (extra, missing) = (extra.localize(language), missing.localize(language));
                language.pick(
                    format!("the cards are not one deck: {extra} too many, and {missing} missing"),
                    format!("这不是一副牌：多了 {extra}，少了 {missing}"),
                )
            }
            Self::DealtTwice(card) => {
                let card = card.localize(language);
                language.pick(format!("{card} is dealt twice"), format!("{card} 发了两次"))
            }
        }
    }
}

english_error!(DealError);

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

impl Localize for PositionError {
    fn localize(&self, language: Language) -> String {
        let either = |english: &str, chinese: &str| language.pick(english, chinese).to_owned();
        match *self {
            Self::HandSize { found, expected } => language.pick(
                format!("the hand must have {expected} cards at this point, not {found}"),
                format!("此时手牌应有 {expected} 张，而不是 {found} 张"),
            ),
            Self::KittySize { found, expected } => {
                DealError::KittySize { found, expected }.localize(language)
            }
            Self::MoreThanTheDeck(extra) => {
                let extra = extra.localize(language);
                language.pick(
                    format!("the hand and the cards played are more than one deck, by {extra}"),
                    format!("手牌加上已出的牌比一副牌多了 {extra}"),
                )
            }
            Self::LandlordMustHold(cards) => {
                let cards = cards.localize(language);
                language.pick(
                    format!("the landlord was seen to have {cards} and has not played them, but cannot hold them now"),
                    format!("地主亮过 {cards} 且还没出，但现在不可能拿着这些牌"),
                )
            }
            Self::NoLandlord => {
                either("the kitty is not shown until there is a landlord", "确定地主之后才亮底牌")
            }
            Self::HandNotOpened => either("the landlord has not opened the hand", "地主没有明牌"),
            Self::CardsLeft { found, most } => language.pick(
                format!("that player must hold from 1 to {most} cards, not {found}"),
                format!("这位玩家的手牌应为 1 到 {most} 张，而不是 {found} 张"),
            ),
            Self::LandlordHasNotLed => either(
                "the landlord leads first, so cannot still hold every card",
                "地主先出牌，不可能一张都还没出",
            ),
            Self::PlayToBeat(play) => {
                let play = play.localize(language);
                language.pick(
                    format!("the play to beat must be another player's, and that player cannot have played {play}"),
                    format!("要管的牌必须是别人出的，而这位玩家不可能出过 {play}"),
                )
            }
            Self::TooManySeen { found, most } => language.pick(
                format!("{found} cards were seen, but only {most} have been played"),
                format!("见过 {found} 张牌，但一共只出了 {most} 张"),
            ),
        }
    }
}

english_error!(PositionError);
