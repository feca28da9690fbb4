//! The CPU time that the solver takes on published puzzles and on random positions.
//!
//! `cargo bench -p dizhu-ai --bench solver [-- POSITIONS full 15,15 5,5,5]`, where `full` asks for
//! every winning move and a line, and sizes of hands choose the rows.

use std::env;
use std::time::Duration;

use cpu_time::ThreadTime;
use dizhu_ai::{Endgame, Limit, Solver};
use dizhu_rules::{BySeat, Hand, Rules, Seat};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

const POSITIONS: usize = 100;
const PUBLISHED: [[&str; 2]; 8] = [
    ["3455KK", "345522"],
    ["33345AR", "QK222B"],
    ["45577TTKK2", "8AA"],
    ["3366789TJQKKR", "789TJQKAA"],
    ["45569TKA2", "4588TJKB"],
    ["99TTQKKAABR", "TTJJ2222"],
    ["355899KA2B", "359TJJQQR"],
    ["448999TJJQQAR", "336688TAA22B"],
];
const SIZES: [&[usize]; 6] =
    [&[10, 10], &[15, 15], &[20, 20], &[5, 5, 5], &[10, 10, 10], &[20, 17, 17]];

fn main() {
    for hands in PUBLISHED {
        let start = ThreadTime::now();
        let endgame = set_up(hands.map(|hand| hand.parse().expect("cards")).into());
        let mut solver = Solver::new();
        solver.solve(&endgame).expect("a small position");
        println!("{}: {:.2?}, {} positions", hands.join(" "), start.elapsed(), solver.work());
    }
    let words: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let count = words.iter().find_map(|word| word.parse().ok()).unwrap_or(POSITIONS).max(1);
    let full = words.iter().any(|word| word == "full");
    let chosen: Vec<_> = words.iter().filter(|word| word.contains(',')).collect();
    println!("\n| Cards | Positions | Median | 99th percentile | Unsolved | Median work |");
    println!("|---|--:|--:|--:|--:|--:|");
    for sizes in SIZES {
        let cards: Vec<_> = sizes.iter().map(usize::to_string).collect();
        if chosen.is_empty() || chosen.contains(&&cards.join(",")) {
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
            let costs = (0..count).map(|_| measure(&deal(sizes, &mut rng), full)).collect();
            println!("| {} | {count} | {} |", cards.join(", "), summary(costs));
        }
    }
}

fn deal(sizes: &[usize], rng: &mut Xoshiro256PlusPlus) -> Endgame {
    let mut deck: Vec<_> = Hand::DECK.iter().map(|rank| Hand::of(rank, 1)).collect();
    deck.shuffle(rng);
    let hand = |size: &usize| deck.drain(..size).fold(Hand::EMPTY, |hand, card| hand + card);
    set_up(sizes.iter().map(hand).collect())
}

/// The first hand leads, as the landlord.
fn set_up(hands: Vec<Hand>) -> Endgame {
    let (rules, first) = (Rules::standard(), Seat::FIRST);
    match BySeat::from_vec(hands.clone()) {
        Some(hands) => Endgame::three_hands(rules, hands, first, first, None),
        None => Endgame::two_hands(rules, [hands[0], hands[1]], None),
    }
    .expect("hands from one deck")
}

/// The time and the positions that an answer took.
type Cost = Result<(Duration, u64), Limit>;

/// The verdict or the `full` solution, from a new solver with the default budget.
fn measure(endgame: &Endgame, full: bool) -> Cost {
    let (start, mut solver) = (ThreadTime::now(), Solver::new());
    match full {
        true => solver.solve(endgame).map(drop)?,
        false => solver.winner(endgame).map(drop)?,
    }
    Ok((start.elapsed(), solver.work()))
}

fn summary(costs: Vec<Cost>) -> String {
    let (mut times, mut works): (Vec<_>, Vec<_>) = costs.iter().flatten().copied().unzip();
    times.sort();
    works.sort();
    // The unsolved count as the slowest.
    let index = |percent: usize| (costs.len() * percent).div_ceil(100) - 1;
    let time =
        |percent| times.get(index(percent)).map_or("unsolved".into(), |time| format!("{time:.1?}"));
    let work = works.get(index(50)).map_or("unsolved".into(), u64::to_string);
    let unsolved = 100.0 * (costs.len() - times.len()) as f64 / costs.len() as f64;
    format!("{} | {} | {unsolved:.1}% | {work}", time(50), time(99))
}
