//! Hands and plays, with wild cards in square brackets.

use super::aside;
use crate::variant::{Pile, Play, PlayRules, part_tens};
use crate::{Language, Localize, Rank, RankSet};

/// The most cards of a rank that can be counted at a glance.
const GLANCE: usize = 4;

/// A rank, in brackets if it is wild.
pub fn rank(rank: Rank, wilds: RankSet, language: Language) -> String {
    group(rank, 1, wilds, language)
}

/// Cards as a player holds them, the wild ones first: `[77] R 2 AA`. With two decks the ranks stand
/// further apart, and a long one has its count: `RR  AAAAAA(6)  10 10`.
pub fn hand(cards: Pile, plays: &PlayRules, language: Language) -> String {
    let wilds = plays.wilds();
    let spell = |rank| match cards.count(rank) {
        count @ ..=GLANCE => group(rank, count, wilds, language),
        count => format!("{}({count})", group(rank, count, wilds, language)),
    };
    let parts = [cards.ranks() & wilds, cards.ranks() - wilds];
    let groups = parts.into_iter().flat_map(|ranks| ranks.into_iter().rev()).map(spell);
    groups.collect::<Vec<_>>().join(&" ".repeat(plays.variant().decks()))
}

/// A play and its name: `444333 65 (plane with solos)`, `87[9]54 as 87654 (straight)`.
pub fn play(play: Play, language: Language) -> String {
    laid_out(play, language) + &aside(&play.name(language), language)
}

/// A play's cards, and what they stand for unless that is plain.
pub fn laid_out(play: Play, language: Language) -> String {
    let (cards, places): (Vec<_>, Vec<_>) = play.laid_out().into_iter().unzip();
    let spell = |ranks: &[Rank], wilds| {
        let (body, kickers) = ranks.split_at(play.body().len());
        let parts = [body, kickers].map(|part| run(part, wilds, language));
        part_tens(parts.join(" ").trim_end())
    };
    let shown = spell(&cards, play.wild_cards().ranks());
    if cards == places || play.kind().is_bomb() {
        return shown;
    }
    format!("{shown} {} {}", language.pick("as", "当"), spell(&places, RankSet::EMPTY))
}

/// Typed cards without the brackets that they may have been copied with.
pub fn unmarked(text: &str) -> String {
    text.replace(['[', ']', '［', '］', '【', '】'], " ")
}

fn run(ranks: &[Rank], wilds: RankSet, language: Language) -> String {
    // With a ten among them, ranks run together: `J1098`.
    let gap = if ranks.contains(&Rank::TEN) { " " } else { "" };
    let spell = |alike: &[Rank]| group(alike[0], alike.len(), wilds, language);
    ranks.chunk_by(Rank::eq).map(spell).collect::<Vec<_>>().join(gap)
}

fn group(rank: Rank, count: usize, wilds: RankSet, language: Language) -> String {
    let cards = part_tens(&rank.localize(language).repeat(count));
    if wilds.contains(rank) { format!("[{cards}]") } else { cards }
}
