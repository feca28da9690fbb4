//! What can be said against a decision, and the words for it.

use dizhu_rules::variant::{Pile, Play};
use dizhu_rules::{Kind, Language, Localize};

/// A player of the other side. The landlord tells the farmers apart by where they sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// The landlord.
    Landlord,
    /// The only farmer.
    Farmer,
    /// 下家: the farmer who plays next.
    Next,
    /// 对家: the second of three farmers.
    Across,
    /// 上家: the farmer who plays last.
    Previous,
}

/// A fact about a decision that does not hold for the best alternative. It uses only what the
/// player could know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A bid, double or open hand that raises the stake too far for the hand.
    TooBold,
    /// One that raises it less than the hand is worth.
    TooTimid,
    /// The whole hand was a legal play.
    MissesGoingOut,
    /// The best move starts a run that no deal of the unseen cards can stop.
    MissesCertainWin,
    /// More of the hands that an opponent might hold can now go out at once.
    RisksLettingOut {
        /// The opponent.
        opponent: Opponent,
        /// How many cards that opponent has: one or two.
        cards_left: usize,
    },
    /// Fewer of the hands that the partner, who is next, might hold can now go out at once.
    ShutsPartnerIn {
        /// How many cards the partner has: one or two.
        cards_left: usize,
    },
    /// It beats the partner's play, where a pass was best.
    BeatsPartner,
    /// It plays a bomb or the rocket, where the best move keeps it.
    SpendsBomb,
    /// The best move is a bomb that doubles a game which is nearly won.
    MissesBomb,
    /// It takes cards out of a play that the best move leaves whole.
    BreaksUp {
        /// That play, without any kickers.
        play: Play,
    },
    /// The best move has the same body, and keeps these kickers.
    WrongKickers {
        /// The cards that should have stayed.
        kickers: Pile,
    },
    /// A pass that ends the trick in an opponent's favour.
    GivesUpLead {
        /// Who leads next.
        opponent: Opponent,
    },
    /// The rest of the hand takes more plays than it would after the best move.
    LeavesMorePlays {
        /// The fewest plays after this move.
        plays: usize,
        /// The fewest after the best.
        instead_of: usize,
    },
    /// The best move is of the same kind and length, and lower.
    TooHigh,
    /// The best move is of the same kind and length and higher, with an opponent next.
    TooLow,
}

impl Reason {
    /// The name in machine formats.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TooBold => "too_bold",
            Self::TooTimid => "too_timid",
            Self::MissesGoingOut => "misses_going_out",
            Self::MissesCertainWin => "misses_certain_win",
            Self::RisksLettingOut { .. } => "risks_letting_out",
            Self::ShutsPartnerIn { .. } => "shuts_partner_in",
            Self::BeatsPartner => "beats_partner",
            Self::SpendsBomb => "spends_bomb",
            Self::MissesBomb => "misses_bomb",
            Self::BreaksUp { .. } => "breaks_up",
            Self::WrongKickers { .. } => "wrong_kickers",
            Self::GivesUpLead { .. } => "gives_up_lead",
            Self::LeavesMorePlays { .. } => "leaves_more_plays",
            Self::TooHigh => "too_high",
            Self::TooLow => "too_low",
        }
    }
}

impl Localize for Reason {
    fn localize(&self, language: Language) -> String {
        let either = |english: &str, chinese: &str| language.pick(english, chinese).to_owned();
        let who = |opponent| match opponent {
            Opponent::Landlord => language.pick("the landlord", "地主"),
            Opponent::Farmer => language.pick("the farmer", "农民"),
            Opponent::Next => language.pick("the next farmer", "下家"),
            Opponent::Across => language.pick("the farmer across", "对家"),
            Opponent::Previous => language.pick("the previous farmer", "上家"),
        };
        let cards = |count| match count {
            1 => language.pick("one card", "一张牌"),
            _ => language.pick("two cards", "两张牌"),
        };
        match *self {
            Self::TooBold => either("the hand is too weak for that", "牌力不够，太冒进"),
            Self::TooTimid => either("the hand is worth more", "牌力够强，太保守"),
            Self::MissesGoingOut => either("the hand could have gone out", "本可以一手出完"),
            Self::MissesCertainWin => either(
                "there was a win whatever the others held",
                "不管别人拿着什么牌，本来都能稳赢",
            ),
            Self::RisksLettingOut { opponent, cards_left } => {
                let (who, cards) = (who(opponent), cards(cards_left));
                language.pick(
                    format!("it may let {who} out, who has {cards} left"),
                    format!("{who}只剩{cards}，这样可能放走{who}"),
                )
            }
            Self::ShutsPartnerIn { cards_left } => {
                let cards = cards(cards_left);
                language.pick(
                    format!("it does less to let the partner out, who has {cards} left"),
                    format!("队友只剩{cards}，应该送队友走"),
                )
            }
            Self::BeatsPartner => either("it beats the partner", "压了队友的牌"),
            Self::SpendsBomb => either("it spends a bomb that was better kept", "这时不该炸"),
            Self::MissesBomb => {
                either("a bomb would have doubled a likely win", "胜算很大，炸了可以多赢一倍")
            }
            Self::BreaksUp { play } if play.kind() == Kind::Rocket => {
                either("it breaks up the rocket", "拆了王炸")
            }
            Self::BreaksUp { play } => {
                let (kind, play) = (play.name(language), play.localize(language));
                language
                    .pick(format!("it breaks up the {kind} {play}"), format!("拆了{kind} {play}"))
            }
            Self::WrongKickers { kickers } => {
                let kickers = kickers.localize(language);
                language.pick(
                    format!("it spends {kickers} on kickers"),
                    format!("不该把 {kickers} 带出去"),
                )
            }
            Self::GivesUpLead { opponent } => {
                let who = who(opponent);
                language.pick(format!("it gives {who} the lead"), format!("把出牌权让给了{who}"))
            }
            Self::LeavesMorePlays { plays, instead_of } => language.pick(
                format!("it leaves {plays} plays to make instead of {instead_of}"),
                format!("剩下的牌要 {plays} 手才能出完，本来只要 {instead_of} 手"),
            ),
            Self::TooHigh => either("it spends high cards too soon", "大牌出早了"),
            Self::TooLow => either("it is too low to hold the opponent", "出得太小，顶不住对手"),
        }
    }
}
