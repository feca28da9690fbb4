//! How long the rule bots and the splits take, on average and on the worst hands that a search finds.
//!
//! `cargo bench -p dizhu-ai --bench rule_bots`

use std::hint::black_box;
use std::time::{Duration, Instant};

use dizhu_ai::{Bot, Goal, Level, split};
use dizhu_rules::{Bid, Board, Deal, Game, Hand, Phase, Rules, Seat};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const GAMES: u64 = 2000;
const CLIMB_STEPS: usize = 300;
/// Hands full of overlapping chains or of choices of kickers, and an ordinary one.
const STARTS: [&str; 4] = [
    "33445566778899TTJJQQ",
    "333444555666789TJQKA",
    "33334444556789TJQKA2",
    "34456778999TJJQKA22R",
];

fn main() {
    for level in [Level::Easy, Level::Normal] {
        println!("{level}: mean {:.1?} a decision", mean_decision(level));
    }
    // Doubling and opening are off so that the board starts at the first lead.
    let mut rules = Rules::casual();
    (rules.doubling, rules.open_hand) = (false, false);
    rules.quad_chain_kickers = Rules::botzone2().quad_chain_kickers;
    let board = Board::after_auction(rules, Seat::FIRST, Bid::ONE);
    for level in [Level::Easy, Level::Normal] {
        report_worst(level.name(), |hand| {
            let view = board.view(Seat::FIRST, hand).expect("a landlord's hand");
            black_box(Bot::new(level, 0).decide(&view));
        });
    }
    for &goal in Goal::ALL {
        let name = format!("split by {}", goal.name());
        report_worst(&name, |hand| drop(black_box(split(&rules, hand, goal))));
    }
}

/// Over the moves of self-play at which there is a choice.
fn mean_decision(level: Level) -> Duration {
    let (mut bot, mut total, mut decisions) = (Bot::new(level, 0), Duration::ZERO, 0);
    for index in 0..GAMES {
        let mut game = Game::new(Rules::standard(), Deal::from_series(0, index));
        while let Some(seat) = game.turn() {
            let (view, start) = (game.view(seat), Instant::now());
            let action = bot.decide(&view);
            let elapsed = start.elapsed();
            if view.board().phase() == Phase::Play && view.actions().len() > 1 {
                (total, decisions) = (total + elapsed, decisions + 1);
            }
            game.apply(action).expect("a legal action");
        }
    }
    total / decisions
}

/// Climbs from each start by swapping one card at a time.
fn report_worst(name: &str, work: impl Fn(Hand)) {
    let once = |hand| {
        let start = Instant::now();
        work(hand);
        start.elapsed()
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut any_card = |cards: Hand| {
        let rank = cards.iter().nth(rng.random_range(0..cards.len()));
        Hand::of(rank.expect("an index within the cards"), 1)
    };
    let climb = |start: &str| {
        let mut worst = (Duration::ZERO, start.parse().expect("cards"));
        for step in 0..CLIMB_STEPS {
            let hand: Hand = worst.1;
            let swapped = hand - any_card(hand) + any_card(Hand::DECK - hand);
            let hand = if step == 0 { hand } else { swapped };
            if once(hand) > worst.0 {
                // The least of several timings leaves out interruptions.
                worst = worst.max(((0..5).map(|_| once(hand)).min().unwrap_or_default(), hand));
            }
        }
        worst
    };
    let (time, hand) = STARTS.into_iter().map(climb).max().unwrap_or_default();
    println!("{name}: worst {time:.2?} for {hand}");
}
