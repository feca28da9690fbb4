//! The shipped puzzles, and the composer that made them.

mod brute_force;

use std::collections::HashSet;

use brute_force::BruteForce;
use dizhu_ai::{Difficulty, Puzzle, Solver};
use dizhu_rules::{Action, Seat};

fn prove(puzzle: &Puzzle) {
    let (endgame, key) = (puzzle.endgame(), [Action::Play(puzzle.key())]);
    assert_eq!(Solver::new().winning_moves(&endgame).unwrap(), key, "{puzzle}");
    assert_eq!(BruteForce::default().winning_moves(&endgame), key, "{puzzle}");
}

#[test]
fn every_shipped_puzzle_has_exactly_one_winning_first_move() {
    Puzzle::all().iter().for_each(prove);
}

#[test]
fn each_difficulty_has_its_share_of_puzzles_and_none_comes_twice() {
    let all = Puzzle::all();
    assert!(all.len() >= 300);
    for difficulty in Difficulty::ALL {
        assert!(all.iter().filter(|puzzle| puzzle.difficulty() == *difficulty).count() >= 50);
    }
    assert_eq!(all.iter().map(Puzzle::endgame).collect::<HashSet<_>>().len(), all.len());
    assert!(all.iter().all(|puzzle| Puzzle::by_id(puzzle.id()) == Some(puzzle)));
}

/// Players' progress is stored by id. New puzzles go after these.
#[test]
fn a_shipped_puzzle_keeps_its_id() {
    let lines: String = (1..=320).map(|id| format!("{}\n", Puzzle::by_id(id).unwrap())).collect();
    assert_eq!(crc32fast::hash(lines.as_bytes()), 0xbe68_e010);
}

#[test]
fn the_composer_makes_sound_puzzles_that_a_seed_repeats() {
    let compose = |seed| Puzzle::compose(seed).take(2).collect();
    let [first, again, other]: [Vec<_>; 3] = [7, 7, 8].map(compose);
    assert_eq!(first, again);
    assert!(other.iter().all(|puzzle| !first.contains(puzzle)));
    for puzzle in first.iter().chain(&other) {
        prove(puzzle);
        assert_ne!(puzzle.key().cards(), puzzle.endgame().hand(Seat::FIRST));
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
