use super::{Kind, MAX_CARDS, Play};
use crate::language::english_error;
use crate::{Language, Localize};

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
}

impl Localize for NoPlay {
    fn localize(&self, language: Language) -> String {
        let either = |english: &str, chinese: &str| language.pick(english, chinese).to_owned();
        match *self {
            Self::Empty => either("there are no cards", "没有选牌"),
            Self::TooManyCards => language.pick(
                format!("a play has at most {MAX_CARDS} cards"),
                format!("一手最多出 {MAX_CARDS} 张牌"),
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

impl Localize for PlayError {
    fn localize(&self, language: Language) -> String {
        let (play, over) = match *self {
            Self::NoPlay(reason) => return reason.localize(language),
            Self::DoesNotBeat { play, over } => (play, over),
        };
        let (mine, theirs) = (play.localize(language), over.localize(language));
        let (kind, cards) = (over.kind().localize(language), over.cards().len());
        let (english, chinese) = if over.kind() == Kind::Rocket {
            ("nothing beats the rocket".into(), "王炸最大".into())
        } else if play.kind() == over.kind() && play.length() == over.length() {
            ("it must be higher".into(), "点数要更大".into())
        } else if over.kind() == Kind::Bomb {
            ("that takes a higher bomb or the rocket".into(), "要出更大的炸弹或王炸".into())
        } else if over.length() > 1 {
            (
                format!("that takes a higher {kind} of {cards} cards, or a bomb"),
                format!("要出更大的 {cards} 张{kind}或炸弹"),
            )
        } else {
            (format!("that takes a higher {kind} or a bomb"), format!("要出更大的{kind}或炸弹"))
        };
        language.pick(
            format!("{mine} does not beat {theirs}: {english}"),
            format!("{mine} 管不上 {theirs}：{chinese}"),
        )
    }
}

english_error!(PlayError);
