//! Plays classic games at random through either referee, for `benchmarks/compare.py` to time.
//!
//! Usage: `random_games classic|general RULES GAMES`. It prints what seat 0 won in all, which is
//! the same through both.

use std::env;
use std::error::Error;

use dizhu_rules::{Phase, Rules, variant};
use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Plays a game to its end with evenly drawn actions, and gives the score of seat 0. It is a macro
/// because the two referees have the same methods on different types.
macro_rules! play_out {
    ($game:expr, $rng:expr) => {{
        let mut game = $game;
        while let Some(seat) = game.turn() {
            let view = game.view(seat);
            let action = if view.board().phase() == Phase::Play {
                let passes = usize::from(view.board().to_beat().is_some());
                view.moves().choose(|plays| below($rng, plays + passes)).into()
            } else {
                let actions = view.actions();
                actions[below($rng, actions.len())]
            };
            game.apply(action).expect("the action is a legal one");
        }
        let scores = game.board().settlement().expect("the game is over").scores;
        scores.values().copied().next().unwrap_or_default()
    }};
}

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: random_games classic|general RULES GAMES";
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [referee, rules, games] = arguments.as_slice() else { return Err(USAGE.into()) };
    let play = match referee.as_str() {
        "classic" => classic_game,
        "general" => general_game,
        _ => return Err(USAGE.into()),
    };
    let rules: Rules = rules.parse()?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let total: i64 = (0..games.parse()?).map(|seed| play(rules, seed, &mut rng)).sum();
    println!("{total}");
    Ok(())
}

/// Even to within one part in ten million, and cheap enough not to be what is timed.
#[inline(always)]
fn below(rng: &mut Xoshiro256PlusPlus, bound: usize) -> usize {
    ((u64::from(rng.next_u32()) * bound as u64) >> 32) as usize
}

fn classic_game(rules: Rules, seed: u64, rng: &mut Xoshiro256PlusPlus) -> i64 {
    let deal = dizhu_rules::Deal::from_seed(seed).for_rules(&rules);
    play_out!(dizhu_rules::Game::new(rules, deal), rng)
}

fn general_game(rules: Rules, seed: u64, rng: &mut Xoshiro256PlusPlus) -> i64 {
    play_out!(variant::Game::new(variant::Deal::from_seed(rules.into(), seed)), rng)
}
