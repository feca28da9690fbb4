//! What a player is shown. All of it comes from the player's own view.

use anyhow::Result;
use dizhu_ai::{Goal, split};
use dizhu_rules::{Language, Localize, Phase, Rank, View};

use crate::narrate::Narrator;
use crate::options::InLanguage;

/// How many cards the others hold, an open hand, and the player's own.
pub(crate) fn situation(view: &View, narrator: &Narrator, language: Language) -> String {
    let (board, mut lines) = (view.board(), Vec::new());
    if board.phase() == Phase::Play {
        let holding = |seat| {
            let (player, left) = (narrator.player(board, seat), board.cards_left(seat));
            language.pick(format!("{player} has {left}"), format!("{player}剩 {left} 张"))
        };
        let others = [view.seat().next(), view.seat().previous()].map(holding);
        lines.push(others.join(language.pick(", ", "，")));
    }
    if let Some(open) = board.open_hand().filter(|_| board.landlord() != Some(view.seat())) {
        lines
            .push(language.pick("Open hand: ", "地主明牌：").to_owned() + &open.localize(language));
    }
    let (hand, size) = (view.hand().localize(language), view.hand().len());
    lines.push(
        language
            .pick(format!("Your cards ({size}): {hand}"), format!("你的手牌（{size} 张）：{hand}")),
    );
    lines.join("\n")
}

/// The ranks from the highest down, and how many of each are unseen.
pub(crate) fn counter_rows(view: &View, language: Language) -> Vec<Vec<String>> {
    let count = |rank| match view.unseen().count(rank) {
        0 => "-".into(),
        count => count.to_string(),
    };
    let ranks = rank_row(language.pick("Rank", "点数"), |rank| rank.localize(language));
    vec![ranks, rank_row(language.pick("Unseen", "未见"), count)]
}

/// A row of the card counter.
pub(crate) fn rank_row(label: &str, cell: impl Fn(Rank) -> String) -> Vec<String> {
    [label.to_owned()].into_iter().chain(Rank::all().rev().map(cell)).collect()
}

/// The hand split into plays.
pub(crate) fn groups(view: &View, language: Language) -> Result<String> {
    let split = split(view.board().rules(), view.hand(), Goal::Value).in_language(language)?;
    Ok(split.plays().iter().map(|play| play.localize(language)).collect::<Vec<_>>().join(" | "))
}
