use super::{Kind, MAX_CARDS, Play};
use crate::language::{english_error, worded_as_variant};
use crate::{Language, Localize, Rank};

/// Why some cards are not a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPlay {
    /// There are no cards.
    Empty,
    /// There are more cards than any play has.
    TooManyCards,
    /// They would be a play of a kind that these rules do not have.
    Banned(Kind),
    /// More solo kickers are of one rank than `solo_copies` allows.
    RepeatedKickers,
    /// Both jokers are kickers, and `both_jokers` is off.
    BothJokers,
    /// Three kickers would extend the body, and `adjacent_trio` is off.
    AdjacentTrio,
    /// A four stands as two pair kickers, and `twin_pairs` is off.
    TwinPairs,
    /// A kicker is of one of the body's ranks, and `body_kicker` is off.
    BodyKicker,
    /// A chain has a two or a joker in it.
    ChainPastAce,
    /// A chain skips a rank.
    ChainGap,
    /// A chain of this kind needs more ranks.
    ChainTooShort(Kind),
    /// There is a trio or a four, but the other cards are not its kickers.
    WrongKickers,
    /// They resemble no play.
    NoShape,
    /// There are more cards than any play has, in a variant where that is this many.
    LongerThan(usize),
    /// The variant's deck has no card of this rank, or not so many.
    NotInDeck(Rank),
    /// The play was made with other wild ranks, or in another variant.
    OfAnotherGame,
    /// A wild card would have to stand for a joker.
    WildJoker,
    /// Whatever the wild cards stand for, there is no play.
    WildsDoNotFit,
    /// With two decks, these jokers are neither a pair nor all four.
    ShortRocket,
}

impl NoPlay {
    pub(crate) fn longer_than(most: usize) -> Self {
        if most == MAX_CARDS { Self::TooManyCards } else { Self::LongerThan(most) }
    }
}

impl Localize for NoPlay {
    fn localize(&self, language: Language) -> String {
        let either = |english: &str, chinese: &str| language.pick(english, chinese).to_owned();
        match *self {
            Self::Empty => either("there are no cards", "没有选牌"),
            Self::TooManyCards => Self::LongerThan(MAX_CARDS).localize(language),
            Self::LongerThan(most) => language.pick(
                format!("a play has at most {most} cards"),
                format!("一手最多出 {most} 张牌"),
            ),
            Self::Banned(kind) => {
                let kind = kind.localize(language);
                language.pick(
                    format!("these rules do not allow a {kind}"),
                    format!("当前规则不允许出{kind}"),
                )
            }
            Self::RepeatedKickers => either(
                "these rules do not allow so many solo kickers of one rank",
                "当前规则不允许带这么多相同的单牌",
            ),
            Self::BothJokers => either(
                "these rules do not allow both jokers as kickers",
                "当前规则不允许同时带大小王",
            ),
            Self::AdjacentTrio => either(
                "these rules do not allow three kickers of a rank next to the body",
                "当前规则不允许把相连的三张当作带牌",
            ),
            Self::TwinPairs => either(
                "these rules do not allow a four as two pair kickers",
                "当前规则不允许把四张当作两对来带",
            ),
            Self::BodyKicker => either(
                "these rules do not allow a kicker of the same rank as the body",
                "当前规则不允许带与飞机同点数的牌",
            ),
            Self::ChainPastAce => either(
                "a chain stops at the ace: it cannot have a 2 or a joker",
                "连牌最大到 A，不能带上 2 或王",
            ),
            Self::ChainGap => either("a chain cannot skip a rank", "连牌的点数必须相连"),
            Self::ChainTooShort(kind) => {
                let (name, ranks) = (kind.localize(language), kind.shape().min_length);
                language.pick(
                    format!("a {name} needs at least {ranks} ranks in a row"),
                    format!("{name}至少要连续 {ranks} 个点数"),
                )
            }
            Self::WrongKickers => either(
                "the kickers do not fit: each trio takes one and a four takes two, all solos or all pairs",
                "带牌不对：每个三张带一份，四张带两份，且须都是单张或都是对子",
            ),
            Self::NoShape => either("these cards do not form a play", "这些牌不成牌型"),
            Self::NotInDeck(rank) => {
                let rank = rank.localize(language);
                language.pick(
                    format!("this game's deck has no {rank}, or not so many"),
                    format!("这种玩法的牌里没有 {rank}，或者没有这么多张"),
                )
            }
            Self::OfAnotherGame => either(
                "the play was made with other wild ranks, or in another variant",
                "这手牌是按别的癞子或别的玩法算的",
            ),
            Self::WildJoker => either("a wild card cannot stand for a joker", "癞子不能当王"),
            Self::WildsDoNotFit => either(
                "these cards do not form a play, whatever the wild cards stand for",
                "不管癞子当什么，这些牌都不成牌型",
            ),
            Self::ShortRocket => either(
                "with two decks the rocket is all four jokers, and a pair is two of the same joker",
                "两副牌的王炸是四张王，对子要两张相同的王",
            ),
        }
    }
}

english_error!(NoPlay);

/// Why some cards may not be played now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayError {
    /// They are not a play.
    NoPlay(NoPlay),
    /// They are a play, but not one that beats the table.
    DoesNotBeat {
        /// What was offered.
        play: Play,
        /// What it had to beat.
        over: Play,
    },
}

impl From<NoPlay> for PlayError {
    fn from(reason: NoPlay) -> Self {
        Self::NoPlay(reason)
    }
}

worded_as_variant!(PlayError);
