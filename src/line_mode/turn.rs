//! The question that a turn puts to the player, and what an answer to it means.

use dizhu_rules::{Action, ActionError, Bid, Board, Hand, Language, Localize, Notation, Phase};

use crate::narrate;

const YES: &[&str] = &[
    "y",
    "yes",
    "1",
    "call",
    "rob",
    "double",
    "open",
    "是",
    "要",
    "叫",
    "叫地主",
    "抢",
    "抢地主",
    "加倍",
    "再加倍",
    "明牌",
];
const NO: &[&str] = &["n", "no", "0", "否", "不", "不叫", "不抢", "不加倍", "不再加倍", "不明牌"];

/// Whether `text` is a no or a pass.
pub(crate) fn says_no(text: &str) -> bool {
    NO.contains(&text) || Notation::Common.parse_move(text) == Ok(None)
}

/// One turn, which is asked about.
pub(crate) struct Turn<'a> {
    pub board: &'a Board,
    /// What the seat to act holds, if that is known.
    pub hand: Option<Hand>,
    pub language: Language,
}

impl Turn<'_> {
    pub(crate) fn question(&self) -> String {
        let (board, language) = (self.board, self.language);
        let (english, chinese) = match board.phase() {
            Phase::Auction if self.bids_points() => {
                let bids = board.legal_bids().iter().filter(|bid| **bid != Bid::PASS);
                let bids = bids.map(Bid::to_string).collect::<Vec<_>>().join("/");
                return language.pick(
                    format!("Bid {bids}, or p to pass"),
                    format!("叫几分？{bids}，不叫输 p"),
                );
            }
            Phase::Auction if board.stakes().bid == Bid::PASS => {
                ("Call landlord? y/n", "叫地主吗？y/n")
            }
            Phase::Auction => ("Rob the landlord? y/n", "抢地主吗？y/n"),
            Phase::Doubling if board.turn() == board.landlord() => {
                ("Redouble? y/n", "再加倍吗？y/n")
            }
            Phase::Doubling => ("Double? y/n", "加倍吗？y/n"),
            Phase::Opening => {
                ("Open the hand, for twice the stake? y/n", "明牌吗（分数翻倍）？y/n")
            }
            _ if self.must_pass() => ("You cannot beat it: Enter to pass", "要不起，按回车过"),
            _ => match board.to_beat().map(|over| over.localize(language)) {
                None => ("Your lead", "请出牌"),
                Some(over) => {
                    return language.pick(
                        format!("Beat {over}, or p to pass"),
                        format!("要管 {over}，不出输 p"),
                    );
                }
            },
        };
        language.pick(english, chinese).into()
    }

    pub(crate) fn must_pass(&self) -> bool {
        let (rules, over) = (self.board.rules(), self.board.to_beat());
        over.is_some() && self.hand.is_some_and(|hand| rules.moves(hand, over).is_empty())
    }

    /// An action as advice.
    pub(crate) fn describe(&self, action: Action) -> String {
        let (english, chinese) = match action {
            Action::Play(play) => return narrate::play(play, self.language),
            Action::Bid(Bid::PASS) if self.bids_points() => ("pass", "不叫"),
            Action::Bid(bid) if self.bids_points() => {
                return self.language.pick(format!("bid {bid}"), format!("叫 {bid} 分"));
            }
            Action::Bid(Bid::ONE) | Action::Double(true) | Action::Open(true) => ("yes", "要"),
            Action::Pass => ("pass", "不出"),
            _ => ("no", "不要"),
        };
        self.language.pick(english, chinese).into()
    }

    /// The legal actions that `text` can mean, which are several if cards read in several ways, or
    /// else what is wrong with it.
    pub(crate) fn interpret(&self, text: &str) -> Result<Vec<Action>, String> {
        let (board, language) = (self.board, self.language);
        let says_no = says_no(text);
        let yes_or_no = || match says_no || YES.contains(&text) {
            true => Ok(!says_no),
            false => Err(language.pick("answer y or n", "请输入 y（要）或 n（不要）").to_owned()),
        };
        let action = match board.phase() {
            Phase::Auction if says_no => Action::Bid(Bid::PASS),
            Phase::Auction if self.bids_points() => Action::Bid(self.points(text)?),
            Phase::Auction => yes_or_no().map(|_| Action::Bid(Bid::ONE))?,
            Phase::Doubling => Action::Double(yes_or_no()?),
            Phase::Opening => Action::Open(yes_or_no()?),
            // It spells the small joker, but here it is more likely a yes to a hint.
            _ if text == "y" => {
                let advice = language.pick(
                    "`y` could be a yes or the small joker: Enter takes a hint, and B is the joker",
                    "分不清“y”是“要”还是小王：采纳提示请按回车，出小王请输 B",
                );
                return Err(advice.into());
            }
            _ => return self.moves(text),
        };
        Ok(vec![action])
    }

    fn bids_points(&self) -> bool {
        self.board.rules().auction.has_points()
    }

    fn points(&self, text: &str) -> Result<Bid, String> {
        let board = self.board;
        let number = match text.trim_start_matches("bid").trim_matches(['叫', '分', ' ']) {
            "一" => "1",
            "二" | "两" => "2",
            "三" => "3",
            number => number,
        };
        match number.parse().ok().and_then(Bid::new) {
            Some(bid) if board.legal_bids().contains(&bid) => Ok(bid),
            Some(_) => Err(self.words(ActionError::BidTooLow { highest: board.stakes().bid })),
            None => Err(self
                .language
                .pick("a bid is 1, 2 or 3, or p to pass", "请输入 1、2、3，或输 p 不叫")
                .into()),
        }
    }

    fn moves(&self, text: &str) -> Result<Vec<Action>, String> {
        let (rules, over) = (self.board.rules(), self.board.to_beat());
        let Some(cards) = Notation::Common.parse_move(text).map_err(|error| self.words(error))?
        else {
            return over
                .map(|_| vec![Action::Pass])
                .ok_or_else(|| self.words(ActionError::MustLead));
        };
        // Suits are never shown here, so any that were typed are ignored.
        let (cards, missing) = (cards.hand(), cards.hand() - self.hand.unwrap_or(Hand::DECK));
        if !missing.is_empty() {
            return Err(self.words(ActionError::NotHeld { missing }));
        }
        let preferred = rules.classify_over(cards, over).map_err(|error| self.words(error))?;
        if self.board.turn().is_some_and(|seat| self.board.cards_left(seat) == cards.len()) {
            return Ok(vec![Action::Play(preferred)]);
        }
        let readings = rules.readings(cards).into_iter();
        Ok(readings
            .filter(|play| over.is_none_or(|over| play.beats(over)))
            .map(Action::Play)
            .collect())
    }

    fn words(&self, error: impl Localize) -> String {
        error.localize(self.language)
    }
}
