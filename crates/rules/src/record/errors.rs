use super::{Record, VERSION};
use crate::language::english_error;
use crate::notation::typed::excerpt;
use crate::{
    ActionError, BySeat, CardsError, DealError, Language, Localize, ReadingError, RulesError, Seat,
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
                format!("a record takes at most {} bytes", Record::MAX_BYTES),
                format!("一份牌谱最多 {} 字节", Record::MAX_BYTES),
            ),
            Self::NoRecord => either("there is no record", "没有牌谱"),
            Self::SeveralRecords => either("a second record starts here", "这里开始了第二份牌谱"),
            Self::UnknownVersion => language.pick(
                format!("this release reads records of version {VERSION} only"),
                format!("当前程序只能读第 {VERSION} 版牌谱"),
            ),
            Self::Json(why) => either("bad JSON: ", "JSON 有误：") + why,
            Self::UnknownLine => either(
                "a line starts with rules, seat 0, seat 1, seat 2, kitty, first bidder, bids, doubles, open hand, plays or scores",
                "每行应以 规则、0号位、1号位、2号位、底牌、先叫、叫牌、加倍、明牌、出牌 或 得分 开头",
            ),
            Self::RepeatedLine => {
                either("the record already has such a line", "这一项前面已经写过了")
            }
            Self::MissingHand(seat) => language.pick(
                format!("the record that starts here has no line `seat {seat}: …`"),
                format!("从这里开始的牌谱缺少“{seat}号位：…”这一行"),
            ),
            Self::MissingKitty => either(
                "the record that starts here has no line `kitty: …`",
                "从这里开始的牌谱缺少“底牌：…”这一行",
            ),
            Self::NotASeat => either("a seat is 0, 1 or 2", "座位只能是 0、1 或 2"),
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
