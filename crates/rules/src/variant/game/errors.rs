use super::Seat;
use crate::game::MOST_ROBS_OF_TWO;
use crate::language::english_error;
use crate::variant::{Pile, Play, PlayError, Wilds};
use crate::{Bid, Card, Language, Localize, Phase};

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
    /// `forced_bid` demands this bid of the hand.
    MustBid(Bid),
    /// The doubling is secret, and takes a factor.
    DoublingIsSecret,
    /// The doubling is not secret, and takes a yes or a no.
    DoublingIsYesOrNo,
    /// The seat has played all the bombs that `bomb_limits` allow it.
    NoBombsLeft,
    /// A leader may not pass.
    MustLead,
    /// The rules do not allow the play, or it does not beat the table.
    Play(PlayError),
    /// The hand lacks some of the play's ranks.
    NotHeld {
        /// The cards that it lacks.
        missing: Pile,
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
        cards: Pile,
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
            Self::MustBid(Bid::ONE) => either(
                "a hand with both jokers or four twos must call",
                "有双王或四个 2 必须叫地主",
            ),
            Self::MustBid(bid) => language.pick(
                format!("a hand with both jokers or four twos must bid {bid}"),
                format!("有双王或四个 2 必须叫 {bid} 分"),
            ),
            Self::DoublingIsSecret => either(
                "this doubling is secret: choose a factor of 1, 2 or 4",
                "这种玩法要选倍数：1 是不加倍，2 是加倍，4 是超级加倍",
            ),
            Self::DoublingIsYesOrNo => either(
                "this doubling has no factors: say yes or no",
                "这种玩法不选倍数：只能加倍或不加倍",
            ),
            Self::NoBombsLeft => either(
                "this farmer has played all the bombs that their bid allows",
                "这位农民按叫分能出的炸弹已经出完了",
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
    /// The ranks do not add up to the variant's deck.
    NotTheDeck {
        /// The cards beyond what the deck has.
        extra: Pile,
        /// The cards that nobody has.
        missing: Pile,
    },
    /// A physical card is in more places than there are decks.
    DealtTooOften {
        /// The card.
        card: Card,
        /// How many of it there are.
        most: usize,
    },
    /// There are too few hands or too many.
    Seats {
        /// How many there are.
        found: usize,
        /// How many the variant has.
        expected: usize,
    },
    /// There are too few wild ranks or too many.
    Wilds {
        /// How many there are.
        found: usize,
        /// How many the variant has.
        expected: usize,
    },
    /// The variant has no such seat.
    NoSuchSeat(Seat),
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
            Self::NotTheDeck { extra, missing: Pile::EMPTY } => {
                let extra = extra.localize(language);
                language.pick(
                    format!("these cards are not in the deck, or are dealt too often: {extra}"),
                    format!("和整副牌对不上：多了 {extra}"),
                )
            }
            Self::NotTheDeck { extra, missing } => {
                let (extra, missing) = (extra.localize(language), missing.localize(language));
                language.pick(
                    format!("the cards are not the deck: {extra} too many, and {missing} missing"),
                    format!("和整副牌对不上：多了 {extra}，少了 {missing}"),
                )
            }
            Self::DealtTooOften { card, most } => {
                let card = card.localize(language);
                let (english, chinese) =
                    if most < 2 { ("twice", "两次") } else { ("three times", "三次") };
                language.pick(format!("{card} is dealt {english}"), format!("{card} 发了{chinese}"))
            }
            Self::Seats { found, expected } => language.pick(
                format!("this game has {expected} hands, not {found}"),
                format!("这种玩法有 {expected} 手牌，而不是 {found} 手"),
            ),
            Self::Wilds { found, expected } => language.pick(
                format!("this game has {}, not {found}", wild_ranks(expected)),
                format!("这种玩法有 {expected} 种癞子，而不是 {found} 种"),
            ),
            Self::NoSuchSeat(seat) => language
                .pick(format!("this game has no seat {seat}"), format!("这种玩法没有 {seat} 号位")),
        }
    }
}

english_error!(DealError);

fn wild_ranks(count: usize) -> String {
    format!("{count} wild rank{}", if count == 1 { "" } else { "s" })
}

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
    MoreThanTheDeck(Pile),
    /// The kitty or the open hand puts these cards with the landlord, who cannot have them all.
    LandlordMustHold(Pile),
    /// The kitty has these cards, which the variant's deck does not.
    KittyNotInDeck(Pile),
    /// The kitty was shown before there was a landlord.
    NoLandlord,
    /// The kitty was shown before the doubling, at whose end it is taken.
    KittyNotTaken,
    /// The variant has no such seat.
    NoSuchSeat(Seat),
    /// More or fewer wild ranks were given than have been shown by now.
    Wilds {
        /// How many were given.
        found: usize,
        /// How many have been shown.
        expected: usize,
    },
    /// The wild ranks do not start with these, which were shown earlier.
    WildsChanged(Wilds),
    /// A snapshot limits a seat's bombs, in a variant that has no such limits.
    NoBombLimits,
    /// A snapshot has more robs than any auction allows.
    TooManyRobs,
    /// A hand was shown, but the landlord did not open it.
    HandNotOpened,
    /// A snapshot gives a seat so few cards that it has won, or more than it started with.
    CardsLeft {
        /// How many it gives.
        found: usize,
        /// The fewest with which the seat has not won.
        least: usize,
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
                    format!("the hand and the cards played are more than the deck, by {extra}"),
                    format!("手牌加上已出的牌比整副牌多了 {extra}"),
                )
            }
            Self::LandlordMustHold(cards) => {
                let cards = cards.localize(language);
                language.pick(
                    format!("the landlord was seen to have {cards} and has not played them, but cannot hold them now"),
                    format!("地主亮过 {cards} 且还没出，但现在不可能拿着这些牌"),
                )
            }
            Self::KittyNotInDeck(extra) => {
                let extra = extra.localize(language);
                language.pick(
                    format!("these cards of the kitty are not in this game's deck: {extra}"),
                    format!("底牌和这种玩法的牌对不上：多了 {extra}"),
                )
            }
            Self::NoLandlord => {
                either("the kitty is not shown until there is a landlord", "确定地主之后才亮底牌")
            }
            Self::KittyNotTaken => {
                either("the kitty is not shown until the doubling is over", "加倍结束之后才亮底牌")
            }
            Self::NoSuchSeat(seat) => DealError::NoSuchSeat(seat).localize(language),
            Self::Wilds { found, expected } => language.pick(
                format!("by now this game has shown {}, not {found}", wild_ranks(expected)),
                format!("此时应已亮出 {expected} 种癞子，而不是 {found} 种"),
            ),
            Self::WildsChanged(shown) => {
                let shown = shown.localize(language);
                language.pick(
                    format!("the wild ranks must start with {shown}, as shown earlier"),
                    format!("癞子应以先前亮出的 {shown} 开头"),
                )
            }
            Self::NoBombLimits => either(
                "only a game of four players limits a seat's bombs",
                "只有四人玩法才限制炸弹的个数",
            ),
            Self::TooManyRobs => language.pick(
                format!("the landlord is robbed at most {MOST_ROBS_OF_TWO} times"),
                format!("最多抢 {MOST_ROBS_OF_TWO} 次地主"),
            ),
            Self::HandNotOpened => either("the landlord has not opened the hand", "地主没有明牌"),
            Self::CardsLeft { found, least, most } => language.pick(
                format!("that player must hold from {least} to {most} cards, not {found}"),
                format!("这位玩家的手牌应为 {least} 到 {most} 张，而不是 {found} 张"),
            ),
            Self::LandlordHasNotLed => either(
                "the landlord leads first, so cannot still hold every card",
                "地主先出牌，不可能一张都还没出",
            ),
            Self::LeaderHasNotPlayed => either(
                "a farmer who has played no card cannot be leading: there must be a play to beat",
                "农民还没出过牌，不可能轮到先出：一定有要管的牌",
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
