//! A game in words, for the project's own terminals. Every function gives whole lines, with no line
//! break at the end.

mod cards;
mod narrator;
mod stake;

pub use cards::{hand, laid_out, play, rank, unmarked};
pub use narrator::Narrator;
pub use stake::stake;

use crate::variant::{Action, Board, Dealing, Factor, Seat, Setup, Variant};
use crate::{Auction, Bid, Language, Localize, Side};

/// All that the words for an action depend on.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub auction: Auction,
    /// Whether anybody has called or bid before.
    pub is_called: bool,
    /// Whether it is the landlord who acts.
    pub is_landlord: bool,
}

impl Moment {
    /// When `seat` acts, or might act, as number `index` of the board's history.
    pub fn of(board: &Board, index: usize, seat: Seat) -> Self {
        let mut earlier = board.history().iter().take(index);
        Self {
            auction: board.rules().auction,
            is_called: earlier.any(|event| event.action != Action::Bid(Bid::PASS)),
            is_landlord: board.landlord() == Some(seat),
        }
    }

    /// What is said in taking an action now.
    pub fn words(self, action: Action, language: Language) -> String {
        let (english, chinese) = match action {
            Action::Play(made) => return play(made, language),
            Action::Bid(bid) => {
                let is_number = self.auction.has_points() && bid != Bid::PASS;
                let verb = if is_number { language.pick("bid ", "") } else { "" };
                return verb.to_owned() + &self.auction.word_for(bid, self.is_called, language);
            }
            Action::Double(true) if self.is_landlord => ("redouble", "再加倍"),
            Action::Double(false) if self.is_landlord => ("no redouble", "不再加倍"),
            Action::Double(true) | Action::Factor(Factor::Two) => ("double", "加倍"),
            Action::Double(false) | Action::Factor(Factor::One) => ("no double", "不加倍"),
            Action::Factor(Factor::Four) => ("super double", "超级加倍"),
            Action::Sealed => ("chose in secret", "已选好，暂不公开"),
            Action::Open(true) => ("open hand", "明牌"),
            Action::Open(false) => ("no open hand", "不明牌"),
            Action::Pass => ("pass", "不出"),
        };
        language.pick(english, chinese).into()
    }
}

/// The variant, the dealing and the rules, without those that go without saying.
pub fn setup(setup: &Setup, language: Language) -> String {
    let mut parts = Vec::new();
    if setup.variant() != Variant::Classic {
        parts.push(setup.variant().localize(language));
    }
    if setup.dealing() != Dealing::Fair {
        parts.push(setup.dealing().localize(language));
    }
    if parts.is_empty() || *setup != Setup::new(setup.variant(), setup.dealing()) {
        parts.push(setup.rules_text());
    }
    parts.join(language.pick(", ", "，"))
}

/// What the player who plays `turns` after somebody is called, in speaking to that person.
pub fn neighbour(variant: Variant, turns: usize, language: Language) -> &'static str {
    let (english, chinese) = match (turns, variant.seats().len().saturating_sub(turns)) {
        (0, _) => ("You", "你"),
        (1, 1) => ("Opponent", "对手"),
        (1, _) => ("Right", "下家"),
        (_, 1) => ("Left", "上家"),
        _ => ("Across", "对家"),
    };
    language.pick(english, chinese)
}

/// Which side has won.
pub fn winner(variant: Variant, side: Side, language: Language) -> &'static str {
    match (side, variant.seats().len() - 1) {
        (Side::Landlord, _) => language.pick("The landlord wins", "地主获胜"),
        (Side::Farmers, 1) => language.pick("The farmer wins", "农民获胜"),
        (Side::Farmers, _) => language.pick("The farmers win", "农民获胜"),
    }
}

/// `label: text`.
pub fn labelled(label: &str, text: &str, language: Language) -> String {
    [label, text].join(language.pick(": ", "："))
}

/// Text in brackets, to follow other text.
fn aside(text: &str, language: Language) -> String {
    language.pick(format!(" ({text})"), format!("（{text}）"))
}

/// A number of things: `1 card`, `2 cards`.
fn counted(count: usize, english: &str, chinese: &str, language: Language) -> String {
    let plural = if count == 1 { "" } else { "s" };
    language.pick(format!("{count} {english}{plural}"), format!("{count} {chinese}"))
}
