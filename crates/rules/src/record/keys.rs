//! The keywords that start the lines of the text form.

use crate::Language;
use crate::variant::Seat;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Title,
    Variant,
    Dealing,
    Rules,
    Hand(Seat),
    Kitty,
    Aside,
    Wilds,
    FirstBidder,
    Bids,
    Doubles,
    Open,
    Plays,
    Scores,
}

/// Each key's spellings: the English one that is written, the Chinese one, and others that are read.
const SPELLINGS: &[(Key, &[&str])] = &[
    (Key::Title, &["dizhu record", "斗地主牌谱", "鬥地主牌譜"]),
    (Key::Variant, &["variant", "玩法"]),
    (Key::Dealing, &["dealing", "发牌", "發牌"]),
    (Key::Rules, &["rules", "规则", "規則"]),
    (Key::Hand(Seat(0)), &["seat 0", "0号位", "0號位", "座位0"]),
    (Key::Hand(Seat(1)), &["seat 1", "1号位", "1號位", "座位1"]),
    (Key::Hand(Seat(2)), &["seat 2", "2号位", "2號位", "座位2"]),
    (Key::Hand(Seat(3)), &["seat 3", "3号位", "3號位", "座位3"]),
    (Key::Kitty, &["kitty", "底牌"]),
    (Key::Aside, &["set aside", "弃牌", "棄牌", "aside"]),
    (Key::Wilds, &["wilds", "癞子", "wild", "癩子", "赖子"]),
    (Key::FirstBidder, &["first bidder", "先叫", "first_bidder"]),
    (Key::Bids, &["bids", "叫牌", "bid", "叫分", "叫地主"]),
    (Key::Doubles, &["doubles", "加倍", "double"]),
    (Key::Open, &["open hand", "明牌", "open"]),
    (Key::Plays, &["plays", "出牌", "play", "moves", "history"]),
    (Key::Scores, &["scores", "得分", "score"]),
];

impl Key {
    pub(super) fn word(self, language: Language) -> &'static str {
        let spellings = SPELLINGS.iter().find(|(key, _)| *key == self);
        spellings.map_or("", |(_, words)| language.pick(words[0], words[1]))
    }

    /// The key that starts a folded line, and the rest of the line.
    pub(super) fn split(line: &str) -> Option<(Self, &str)> {
        SPELLINGS.iter().find_map(|(key, words)| {
            words.iter().find_map(|word| after(line, word)).map(|rest| (*key, rest))
        })
    }

    /// Whether this line comes before the actions, so that a second one starts another record.
    pub(super) fn sets_up(self) -> bool {
        matches!(self, Self::Title | Self::Variant | Self::Dealing | Self::Rules | Self::Hand(_))
    }
}

/// What follows `word` at the start of `line`, however the two are spaced.
fn after<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let mut letters = word.chars().filter(|letter| *letter != ' ');
    letters.try_fold(line, |rest, letter| rest.trim_start().strip_prefix(letter))
}
