//! The solver against a plain minimax, and its limits.

mod brute_force;
mod common;

use std::collections::HashMap;

use brute_force::BruteForce;
use dizhu_ai::{Endgame, EndgameError, Limit, Solver};
use dizhu_rules::{Action, ActionError, BySeat, Deal, Game, Hand, Kind, Rank, Rules, Seat, Side};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Tries every move, and knows nothing of the cards.
#[derive(Default)]
struct Minimax(HashMap<Endgame, (Side, usize)>);

impl Minimax {
    /// The winner, and the moves to the end if it hurries and the loser holds out.
    fn outcome(&mut self, endgame: &Endgame) -> (Side, usize) {
        let Some(seat) = endgame.turn() else { return (endgame.winner().unwrap(), 0) };
        if let Some(known) = self.0.get(endgame) {
            return *known;
        }
        let outcomes = endgame.moves().into_iter().map(|action| self.after(endgame, action));
        let best = outcomes.max_by_key(|&(winner, moves)| match winner == endgame.side(seat) {
            true => 1000 - moves,
            false => moves,
        });
        *self.0.entry(*endgame).or_insert(best.unwrap())
    }

    fn after(&mut self, endgame: &Endgame, action: Action) -> (Side, usize) {
        let (winner, moves) = self.outcome(&endgame.after(action).unwrap());
        (winner, moves + 1)
    }
}

/// Hands drawn from a few ranks, so that chains, fours and kickers are common.
fn random_endgame(rules: Rules, sizes: &[usize], rng: &mut impl Rng) -> Endgame {
    let mut deck: Vec<Rank> = Hand::DECK.iter().collect();
    let total: usize = sizes.iter().sum();
    let width = rng.random_range(total..=deck.len().min(3 * total));
    let start = rng.random_range(0..deck.len());
    deck.rotate_left(start);
    deck.truncate(width);
    // Dealing in runs leaves ranks together.
    let mut runs: Vec<_> = deck.chunks(rng.random_range(1..=4)).collect();
    runs.shuffle(rng);
    let mut cards = runs.concat().into_iter();
    let mut deal =
        |size| cards.by_ref().take(size).fold(Hand::EMPTY, |all, rank| all + Hand::of(rank, 1));
    let mut hands: Vec<Hand> = sizes.iter().map(|size| deal(*size)).collect();
    hands.shuffle(rng);
    let mut seat = || Seat::from_index(rng.random_range(0..3)).unwrap();
    match hands[..] {
        [first, second] => Endgame::two_hands(rules, [first, second], None),
        _ => Endgame::three_hands(rules, BySeat::from_vec(hands).unwrap(), seat(), seat(), None),
    }
    .unwrap()
}

/// Compares every answer along a random game from each of some random starts.
fn agrees_with_minimax(seed: u64, games_per_rule_set: usize, sizes: &[&[usize]]) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    // One solver for all, so that a key shared by unlike positions shows.
    let (mut solver, mut cramped) = (Solver::new(), Solver::with_memory(4096));
    for rules in common::rule_sets(12, &mut rng) {
        for _ in 0..games_per_rule_set {
            let mut endgame = random_endgame(rules, sizes.choose(&mut rng).unwrap(), &mut rng);
            let mut minimax = Minimax::default();
            while endgame.turn().is_some() {
                assert_eq!(
                    cramped.winner(&endgame),
                    Ok(minimax.outcome(&endgame).0),
                    "{endgame:?}"
                );
                check(&mut solver, &mut minimax, &endgame);
                endgame = endgame.after(*endgame.moves().choose(&mut rng).unwrap()).unwrap();
            }
        }
    }
}

fn check(solver: &mut Solver, minimax: &mut Minimax, endgame: &Endgame) {
    let (outcome, mover) = (minimax.outcome(endgame), endgame.side(endgame.turn().unwrap()));
    let mut winning = endgame.moves();
    winning.retain(|action| minimax.after(endgame, *action).0 == mover);
    let solution = solver.solve(endgame).unwrap();
    assert_eq!((solution.wins, solution.winning), (outcome.0 == mover, winning), "{endgame:?}");
    let end = solution.line.iter().fold(*endgame, |position, action| {
        assert_eq!(minimax.after(&position, *action).0, outcome.0, "{position:?}");
        position.after(*action).unwrap()
    });
    assert_eq!(end.winner(), Some(outcome.0));
    let best = solver.best_move(endgame).unwrap().unwrap();
    assert_eq!(minimax.after(endgame, best), outcome, "{best:?} in {endgame:?}");
}

#[test]
fn two_hands_agree_with_minimax() {
    agrees_with_minimax(1, 25, &[&[4, 4], &[7, 6], &[9, 5], &[11, 3], &[13, 2]]);
}

#[test]
fn three_hands_agree_with_minimax() {
    agrees_with_minimax(2, 15, &[&[3, 3, 2], &[4, 4, 4], &[6, 4, 2], &[8, 2, 2], &[10, 2, 1]]);
}

/// A proof serves for all the loser's low cards, and the memory decides how many count as low. So
/// these hands are long enough, and the solvers many enough, to put that line everywhere.
#[test]
fn longer_hands_agree_with_brute_force_in_any_memory() {
    const SIZES: [&[usize]; 5] = [&[10, 10], &[14, 6], &[6, 6, 6], &[9, 5, 4], &[12, 3, 3]];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut solvers = [1 << 14, 1 << 16, 1 << 18, Solver::DEFAULT_MEMORY].map(Solver::with_memory);
    for rules in common::rule_sets(12, &mut rng) {
        for sizes in SIZES {
            let mut endgame = random_endgame(rules, sizes, &mut rng);
            let mut brute_force = BruteForce::default();
            while endgame.turn().is_some() {
                let winning = brute_force.winning_moves(&endgame);
                for solver in &mut solvers {
                    assert_eq!(solver.winning_moves(&endgame).unwrap(), winning, "{endgame:?}");
                }
                endgame = endgame.after(*endgame.moves().choose(&mut rng).unwrap()).unwrap();
            }
        }
    }
}

fn hand(text: &str) -> Hand {
    text.parse().unwrap()
}

fn duel(rules: Rules, first: &str, second: &str) -> Endgame {
    Endgame::two_hands(rules, [hand(first), hand(second)], None).unwrap()
}

fn winning(endgame: &Endgame) -> Vec<String> {
    let moves = Solver::new().winning_moves(endgame).unwrap();
    moves
        .iter()
        .map(|action| action.play().map_or("pass".into(), |play| play.to_string()))
        .collect()
}

#[test]
fn a_ban_changes_the_result() {
    let mut rules = Rules::standard();
    assert_eq!(winning(&duel(rules, "33345", "2")), ["3334", "3335"]);
    rules.banned = rules.banned.with(Kind::TrioSolo).unwrap();
    assert!(winning(&duel(rules, "33345", "2")).is_empty());
}

#[test]
fn a_farmer_leads_low_to_let_the_partner_out() {
    let hands = BySeat::from_vec(["2", "39K", "4"].map(hand).into()).unwrap();
    let endgame =
        Endgame::three_hands(Rules::standard(), hands, Seat::FIRST, Seat::FIRST.next(), None);
    assert_eq!(winning(&endgame.unwrap()), ["3"]);
}

#[test]
fn a_search_that_is_cut_short_says_so_and_can_go_on() {
    let endgame = duel(Rules::standard(), "448999TJJQQAR", "336688TAA22B");
    let mut unhindered = Solver::new();
    let expected = unhindered.solve(&endgame).unwrap();

    let mut solver = Solver::new();
    solver.set_budget(100);
    assert_eq!(solver.solve(&endgame), Err(Limit::Budget));
    assert_eq!(solver.work(), 100);
    solver.set_budget(Solver::DEFAULT_BUDGET);
    solver.set_stop(|_| true);
    assert_eq!(solver.solve(&endgame), Err(Limit::Stopped));
    solver.set_stop(|_| false);
    assert_eq!(solver.solve(&endgame).unwrap().winning, expected.winning);
}

#[test]
fn an_endgame_follows_its_game() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut game = Game::new(Rules::rlcard(), Deal::from_seed(3));
    let mut endgame = Endgame::of_game(&game).unwrap();
    while let Some(seat) = game.turn() {
        assert_eq!(Endgame::of_game(&game), Some(endgame));
        let action = *game.view(seat).actions().choose(&mut rng).unwrap();
        game.apply(action).unwrap();
        endgame = endgame.after(action).unwrap();
    }
    assert_eq!(endgame.winner(), game.board().settlement().unwrap().winner);
    assert_eq!(Solver::new().best_move(&endgame), Ok(None));
    assert_eq!(Endgame::of_game(&game), None);
}

#[test]
fn impossible_positions_and_illegal_moves_are_refused() {
    let rules = Rules::standard();
    let play = |text| rules.classify(hand(text)).unwrap();
    let set_up = |hands: [&str; 2], over| Endgame::two_hands(rules, hands.map(hand), over);
    assert_eq!(set_up(["", "3"], None), Err(EndgameError::HandSize { found: 0, most: 20 }));
    assert_eq!(set_up(["3R", "4R"], None), Err(EndgameError::MoreThanTheDeck(hand("R"))));
    let twice = set_up(["444", "3"], Some(play("44")));
    assert_eq!(twice, Err(EndgameError::MoreThanTheDeck(hand("4"))));

    let endgame = set_up(["35", "6"], Some(play("4"))).unwrap();
    assert!(endgame.after(Action::Play(play("3"))).is_err());
    assert_eq!(
        endgame.after(Action::Play(play("7"))),
        Err(ActionError::NotHeld { missing: hand("7") })
    );
    assert_eq!(duel(rules, "3", "4").after(Action::Pass), Err(ActionError::MustLead));
}
