//! The plays that the actor looks at. With wild cards there are thousands, and most waste one.

use std::ops::ControlFlow;

use dizhu_rules::variant::{Moves, Pile, Play, View};
use dizhu_rules::{Kind, RankSet};

use super::features::Deck;
use super::open_position::way_out;

/// A hand of no more cards than this has few enough plays for all to count.
const SMALL_HAND: usize = 5;
/// How many more kickers than it needs a body may choose from.
const SPARE_KICKERS: usize = 2;

/// Whether every legal play counts as sensible.
pub(super) fn all_are_sensible(view: &View) -> bool {
    has_few_plays(Deck::new(view.board().plays()), view.hand())
}

/// Calls `visit` once with each play that is worth a look.
#[inline]
pub(super) fn for_each_sensible(view: &View, mut visit: impl FnMut(Play)) {
    if all_are_sensible(view) {
        return view.moves().for_each(visit);
    }
    let board = view.board();
    let may_bomb = board.bombs_allowed(view.seat()) != Some(0);
    let mut going_out = way_out(board, view.seat(), view.hand(), board.to_beat(), may_bomb);
    let _ = try_for_each_thrifty(Deck::new(board.plays()), view.hand(), view.moves(), |play| {
        going_out = going_out.filter(|out| *out != play);
        visit(play);
        ControlFlow::Continue(())
    });
    going_out.into_iter().for_each(visit);
}

/// Goes through the `moves` of a hand, leaving out those that waste a wild card.
#[inline]
pub(super) fn try_for_each_thrifty(
    deck: Deck,
    hand: Pile,
    moves: Moves,
    visit: impl FnMut(Play) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if has_few_plays(deck, hand) {
        return moves.try_for_each(visit);
    }
    moves.try_for_each_thrifty(
        |kind, wanted, pool| kickers(deck.naturals(pool), kind, wanted),
        visit,
    )
}

#[inline]
fn has_few_plays(deck: Deck, hand: Pile) -> bool {
    deck.wilds(hand) == 0 || hand.len() <= SMALL_HAND
}

/// The lowest groups of the kickers' size, or if those are too few the lowest cards.
fn kickers(pool: Pile, kind: Kind, wanted: usize) -> Pile {
    let size = kind.kicker_size();
    let lowest = |ranks: RankSet, count| {
        Pile::of_each(ranks.get(count).map_or(ranks, |next| ranks & RankSet::below(next)), size)
    };
    if pool.exactly(size).len() >= wanted {
        return lowest(pool.exactly(size), wanted + SPARE_KICKERS);
    }
    lowest(pool.at_least(size), wanted + 1) + pool.only(pool.exactly(size))
}
