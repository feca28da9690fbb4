//! Plays that need no search, because another is at least as good.
//!
//! A loose solo or pair is all of its rank in the hand, and is in no chain. Higher cards can do all
//! that it can, unless the partner could have played over it and cannot play over them. So it is
//! never worse to spend the loose cards and keep the higher ones: always as kickers, and as the
//! body if the same cards beat both.

use dizhu_rules::{Hand, Kind, Play, Rank, RankSet, Rules, SoloCopies};

use super::layouts::CHAINS;
use super::position::Position;

/// For one position. Each array is for solos and then for pairs.
pub(super) struct Dominance {
    loose: [RankSet; 2],
    /// The ranks that can stand in for loose cards in any play.
    stand_ins: [RankSet; 2],
    partner: RankSet,
    opponents: [RankSet; 2],
    /// The ranks that are high enough to be a body.
    playable: RankSet,
}

impl Dominance {
    pub(super) fn new(rules: &Rules, position: &Position) -> Self {
        let (hand, [first, second]) = (position.hand(), position.opponents());
        let (chained, fours) = (chained(hand), hand.at_least(4));
        // The switches limit repeats and jokers among the kickers of a plane or a four.
        let stand_ins = if (hand.at_least(3).chain_starts(2) | fours).is_empty() {
            [RankSet::ALL; 2]
        } else {
            let repeats = if rules.solo_copies > SoloCopies::One { 2 } else { 1 };
            let solos = hand.ranks() - hand.at_least(repeats + 1) - (chained & RankSet::JOKERS);
            [solos, hand.exactly(2)]
        };
        Self {
            loose: [1, 2].map(|copies| hand.exactly(copies) - chained),
            stand_ins,
            partner: position.partner().ranks(),
            opponents: [1, 2].map(|copies| first.at_least(copies) | second.at_least(copies)),
            playable: position.over.map_or(RankSet::ALL, |over| RankSet::above(over.rank())),
        }
    }

    /// The moves that no other covers, with `None` for the pass.
    pub(super) fn moves(rules: &Rules, position: &Position) -> Vec<Option<Play>> {
        let (dominance, mut moves) = (Self::new(rules, position), Vec::new());
        position.for_each_move(rules, |play| {
            moves.extend(play.is_none_or(|play| !dominance.covers(play)).then_some(play));
        });
        moves
    }

    /// Whether a play with lower cards is at least as good.
    #[inline]
    pub(super) fn covers(&self, play: Play) -> bool {
        match (play.kind(), play.kind().kicker_size()) {
            (Kind::Solo | Kind::Pair, _) => {
                let size = play.kind().copies() - 1;
                let (spare, watchers) = (self.loose[size] & self.playable, self.opponents[size]);
                self.stand_ins[size].contains(play.rank())
                    && replaces(spare, play.rank(), watchers | self.partner)
            }
            (_, 0) => false,
            (_, copies) => {
                let spare = self.loose[copies - 1] - play.cards().ranks();
                let mut ranks = (play.kickers().ranks() & self.stand_ins[copies - 1]).into_iter();
                ranks.any(|rank| replaces(spare, rank, self.partner))
            }
        }
    }
}

/// Whether one of `spare` is below `rank`, and none of `watchers` beats only the lower of the two.
#[inline]
fn replaces(spare: RankSet, rank: Rank, watchers: RankSet) -> bool {
    let lower = (spare & RankSet::below(rank)).highest();
    lower
        .is_some_and(|lower| (watchers & (RankSet::above(lower) - RankSet::above(rank))).is_empty())
}

/// The ranks that are in a chain of the hand, or in its rocket.
#[inline]
fn chained(hand: Hand) -> RankSet {
    let mut ranks = if hand.contains(Hand::JOKERS) { RankSet::JOKERS } else { RankSet::EMPTY };
    for (kind, length) in CHAINS {
        for start in hand.at_least(kind.copies()).chain_starts(length) {
            ranks = ranks | RankSet::run(start, length);
        }
    }
    ranks
}
