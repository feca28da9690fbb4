//! The shipped puzzles, and the composer that made them.

use std::collections::HashSet;

use dizhu_ai::{Puzzle, Solver};
use dizhu_rules::Action;

#[test]
fn every_shipped_puzzle_has_exactly_one_winning_first_move() {
    let mut solver = Solver::new();
    for puzzle in Puzzle::all() {
        let winning = solver.winning_moves(&puzzle.endgame());
        assert_eq!(winning, Ok(vec![Action::Play(puzzle.key())]), "{puzzle}");
    }
}

#[test]
fn the_days_go_through_every_puzzle_before_one_comes_again() {
    let count = Puzzle::all().len();
    for first in [20_000, u64::MAX - count as u64] {
        let ids: HashSet<_> = (first..).take(count).map(|day| Puzzle::of_day(day).id()).collect();
        assert_eq!(ids.len(), count);
    }
}
