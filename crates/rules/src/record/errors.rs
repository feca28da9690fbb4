use super::{Record, VERSION};
use crate::language::english_error;
use crate::notation::typed::excerpt;
use crate::{
    ActionError, BySeat, CardsError, DealError, Language, Localize, ReadingError, RulesError, Seat,
    variant,
};

/// Why some text is not a record, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    line: usize,
    /// The part of the line at fault: a word of the text form, or a path into the JSON.
    part: Option<String>,
    fault: RecordFault,
}

impl RecordError {
    /// The line, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong there.
    pub fn fault(&self) -> &RecordFault {
        &self.fault
    }

    pub(super) fn in_part(self, part: &str) -> Self {
        Self { part: Some(excerpt(part)), ..self }
    }

    /// The error with the classic API's own variant of its fault, if that has one.
    pub(super) fn narrowed(self) -> Self {
        let RecordFault::Game(fault) = &self.fault else { return self };
        Self { fault: fault.classic().unwrap_or(self.fault), ..self }
    }

    /// The message without its line.
    pub(super) fn cause(&self, language: Language) -> String {
        let part = self
            .part
            .as_ref()
            .map(|part| language.pick(format!("`{part}`: "), format!("“{part}”：")));
        part.unwrap_or_default() + &self.fault.localize(language)
    }
}

impl Localize for RecordError {
    fn localize(&self, language: Language) -> String {
        let (line, cause) = (self.line, self.cause(language));
        language.pick(format!("line {line}: {cause}"), format!("第 {line} 行：{cause}"))
    }
}

english_error!(RecordError);

/// What is wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordFault {
    /// The source failed, with this message.
    Unreadable(String),
    /// The record is larger than [`Record::MAX_BYTES`].
    TooLarge,
    /// There is nothing but blank lines and comments.
    NoRecord,
    /// One record was wanted, and another follows it.
    SeveralRecords,
    /// The record is of a version that this release cannot read.
    UnknownVersion,
    /// The JSON is malformed or of the wrong shape, as this message says.
    Json(String),
    /// The line starts with no keyword, and is not among the plays.
    UnknownLine,
    /// The record already has a line with this keyword.
    RepeatedLine,
    /// There is no hand for this seat.
    MissingHand(Seat),
    /// There is no kitty.
    MissingKitty,
    /// A seat is wanted.
    NotASeat,
    /// A bid is wanted.
    NotABid,
    /// A yes or a no is wanted.
    NotYesOrNo,
    /// A whole number for each seat is wanted.
    NotScores,
    /// The line could be one play or several.
    AmbiguousMoves,
    /// The rules cannot be read.
    Rules(RulesError),
    /// Some cards cannot be read.
    Cards(CardsError),
    /// The hands and the kitty are not a deal.
    Deal(DealError),
    /// Some cards are no play, or not the one stated.
    Reading(ReadingError),
    /// The referee refused an action of this seat, or of none once the game is over.
    Refused(Option<Seat>, ActionError),
    /// An action is given to another seat than this one, whose turn it is.
    OutOfTurn(Seat),
    /// The stated scores are not these, which the moves give if they finish the game.
    WrongScores(Option<BySeat<i64>>),
    /// A classic record was wanted, and this is of a variant or has a house option.
    NotClassic,
    /// A factor of a secret doubling is wanted.
    NotAFactor,
    /// There are no wild ranks, and the variant has them.
    MissingWilds,
    /// The cards said to be set aside are not those that the deal leaves over.
    WrongAside,
    /// A fault in the game, as the general referee finds it.
    Game(GameFault),
}

/// What the general referee finds wrong with a record. Each is as its namesake in [`RecordFault`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the namesakes have them")]
pub enum GameFault {
    MissingHand(variant::Seat),
    Deal(variant::DealError),
    Reading(variant::ReadingError),
    Refused(Option<variant::Seat>, variant::ActionError),
    OutOfTurn(variant::Seat),
    WrongScores(Option<variant::BySeat<i64>>),
}

impl GameFault {
    pub(super) fn at(self, line: usize) -> RecordError {
        RecordFault::Game(self).at(line)
    }

    fn classic(&self) -> Option<RecordFault> {
        Some(match self {
            Self::MissingHand(seat) => RecordFault::MissingHand(seat.classic()?),
            Self::Deal(error) => RecordFault::Deal(error.classic()?),
            Self::Reading(error) => RecordFault::Reading(error.classic()?),
            Self::Refused(None, error) => RecordFault::Refused(None, error.classic()?),
            Self::Refused(Some(seat), error) => {
                RecordFault::Refused(Some(seat.classic()?), error.classic()?)
            }
            Self::OutOfTurn(seat) => RecordFault::OutOfTurn(seat.classic()?),
            Self::WrongScores(None) => RecordFault::WrongScores(None),
            Self::WrongScores(Some(scores)) => RecordFault::WrongScores(Some(scores.classic()?)),
        })
    }
}

impl From<GameFault> for RecordFault {
    fn from(fault: GameFault) -> Self {
        Self::Game(fault)
    }
}

impl RecordFault {
    pub(super) fn at(self, line: usize) -> RecordError {
        RecordError { line, part: None, fault: self }
    }
}

impl Localize for RecordFault {
    fn localize(&self, language: Language) -> String {
        let either = |english: &str, chinese: &str| language.pick(english, chinese).to_owned();
        match self {
            Self::Unreadable(why) => either("cannot read: ", "无法读取：") + why,
            Self::TooLarge => language.pick(
                format!("a record or a line takes at most {} bytes", Record::MAX_BYTES),
                format!("一份牌谱或一行最多 {} 字节", Record::MAX_BYTES),
            ),
            Self::NoRecord => either("there is no record", "没有牌谱"),
            Self::SeveralRecords => either("a second record starts here", "这里开始了第二份牌谱"),
            Self::UnknownVersion => language.pick(
                format!("this release reads records up to version {VERSION} only"),
                format!("当前程序只能读第 {VERSION} 版及以前的牌谱"),
            ),
            Self::Json(why) => either("bad JSON: ", "JSON 有误：") + why,
            Self::UnknownLine => either(
                "a line starts with variant, dealing, rules, seat 0, seat 1, seat 2, kitty, wilds, first bidder, bids, doubles, open hand, plays or scores",
                "每行应以 玩法、发牌、规则、0号位、1号位、2号位、底牌、癞子、先叫、叫牌、加倍、明牌、出牌 或 得分 开头",
            ),
            Self::RepeatedLine => {
                either("the record already has such a line", "这一项前面已经写过了")
            }
            Self::MissingHand(seat) => GameFault::MissingHand((*seat).into()).localize(language),
            Self::MissingKitty => either(
                "the record that starts here has no line `kitty: …`",
                "从这里开始的牌谱缺少“底牌：…”这一行",
            ),
            Self::NotASeat => either(
                "a seat is 0, 1 or 2, or 3 with four players",
                "座位只能是 0、1 或 2，四人时还有 3",
            ),
            Self::NotABid => either(
                "a bid is 1, 2, 3, call, rob or pass",
                "叫牌只能是 1分、2分、3分、叫地主、抢地主、不叫 或 不抢",
            ),
            Self::NotYesOrNo => either("write yes or no", "请写“是”或“否”"),
            Self::NotScores => {
                either("scores are one whole number for each seat", "得分应是每个座位一个整数")
            }
            Self::AmbiguousMoves => either(
                "this could be one play or several: put commas between moves, or no spaces within a play",
                "分不清这是一手牌还是几手牌：请用逗号隔开每一手，或把一手牌连着写",
            ),
            Self::Rules(error) => error.localize(language),
            Self::Cards(error) => error.localize(language),
            Self::Deal(error) => error.localize(language),
            Self::Reading(error) => error.localize(language),
            Self::Refused(seat, error) => {
                GameFault::Refused(seat.map(Into::into), (*error).into()).localize(language)
            }
            Self::OutOfTurn(seat) => GameFault::OutOfTurn((*seat).into()).localize(language),
            Self::WrongScores(scores) => {
                GameFault::WrongScores(scores.map(Into::into)).localize(language)
            }
            Self::NotClassic => either(
                "only classic games serve here, and this one is a variant or has a house option",
                "这里只支持经典玩法，而这份牌谱是别的玩法或带有附加规则",
            ),
            Self::NotAFactor => either(
                "a secret doubling takes 1, 2 or 4",
                "请写 1、2 或 4，也就是 不加倍、加倍 或 超级加倍",
            ),
            Self::MissingWilds => either(
                "the record that starts here has no line `wilds: …`",
                "从这里开始的牌谱缺少“癞子：…”这一行",
            ),
            Self::WrongAside => either(
                "the cards set aside are not those that the hands and the kitty leave over",
                "弃牌应是手牌和底牌以外剩下的那些牌",
            ),
            Self::Game(fault) => fault.localize(language),
        }
    }
}

impl Localize for GameFault {
    fn localize(&self, language: Language) -> String {
        let either = |english: &str, chinese: &str| language.pick(english, chinese).to_owned();
        match self {
            Self::MissingHand(seat) => language.pick(
                format!("the record that starts here has no line `seat {seat}: …`"),
                format!("从这里开始的牌谱缺少“{seat}号位：…”这一行"),
            ),
            Self::Deal(error) => error.localize(language),
            Self::Reading(error) => error.localize(language),
            Self::Refused(None, error) => error.localize(language),
            Self::Refused(Some(seat), error) => {
                language.pick(
                    format!("seat {seat} cannot do this: "),
                    format!("{seat} 号位不能这样做："),
                ) + &error.localize(language)
            }
            Self::OutOfTurn(seat) => language
                .pick(format!("it is the turn of seat {seat}"), format!("现在轮到 {seat} 号位")),
            Self::WrongScores(None) => either(
                "there are scores, but the moves do not finish the game",
                "写了得分，但这一局还没打完",
            ),
            Self::WrongScores(Some(scores)) => {
                either("the moves give the scores ", "按出牌算，得分应是 ")
                    + &super::write::scores(scores)
            }
        }
    }
}
