//! The rule bots in every variant: their strength, their bids, and their CPU time on average and on
//! the worst hands that a search finds.
//!
//! `cargo bench -p dizhu-ai --bench rule_bots [-- PART... VARIANT...]`, where a part is `strength`,
//! `bids` or `speed`.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use dizhu_ai::variant::{Bot, split};
use dizhu_ai::{Goal, Level};
use dizhu_rules::variant::{Board, Deal, Dealing, Game, Pile, Seat, Setup, Variant};
use dizhu_rules::{Phase, Rank, RankSet, Rules, Side};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Each is played twice for each seat.
const DUPLICATE_DEALS: u64 = 200;
const SELF_PLAY_GAMES: u64 = 1000;
const TIMED_GAMES: u64 = 200;
const CLIMB_STEPS: usize = 150;

fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let mut variants = Vec::from_iter(names.iter().filter_map(|name| Variant::from_name(name)));
    let runs_all = variants.len() == names.len();
    let runs = |part: &str| runs_all || names.iter().any(|name| name == part);
    if variants.is_empty() {
        variants = Variant::ALL.to_vec();
    }
    for variant in variants {
        for &dealing in Dealing::ALL {
            let setup = Setup::new(variant, dealing);
            println!("{variant}, {dealing}");
            if runs("strength") {
                report_strength(setup);
            }
            if runs("bids") {
                report_bids(setup);
            }
            if runs("speed") {
                report_means(setup);
            }
            if runs("speed") && dealing == Dealing::Fair {
                report_worst(setup);
            }
        }
    }
}

fn play(deal: Deal, level_at: impl Fn(Seat) -> Level) -> Game {
    let mut game = Game::new(deal);
    while let Some(seat) = game.turn() {
        game.apply(Bot::new(level_at(seat), 0).decide(&game.view(seat))).expect("a legal action");
    }
    game
}

/// Each seat in turn is `normal` among `easy` bots, and then `easy` among `normal` ones.
fn report_strength(setup: Setup) {
    let (mut shares, mut scores) = (Vec::new(), Vec::new());
    for index in 0..DUPLICATE_DEALS {
        let deal = Deal::from_series(setup, 1, index);
        let mut results = Vec::new();
        for alone in setup.variant().seats() {
            let score = |one, others| {
                let game = play(deal, |seat| if seat == alone { one } else { others });
                game.board().settlement().expect("the game is over").scores[alone] as f64
            };
            results.extend([score(Level::Normal, Level::Easy), -score(Level::Easy, Level::Normal)]);
        }
        // A deal that is thrown in counts as half a win.
        let share = |score: &f64| if *score == 0.0 { 0.5 } else { f64::from(*score > 0.0) };
        shares.push(results.iter().map(share).sum::<f64>() / results.len() as f64);
        scores.push(results.iter().sum::<f64>() / results.len() as f64);
    }
    let [(share, share_margin), (score, score_margin)] = [shares, scores].map(mean_and_margin);
    println!(
        "  normal against easy: WP {share:.3} ±{share_margin:.3}, ADP {score:+.1} ±{score_margin:.1}"
    );
}

/// The mean, and half the width of its 95% interval.
fn mean_and_margin(samples: Vec<f64>) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance =
        samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

/// How often a table of `normal` bots throws in a deal, and how its landlords and doublers fare.
fn report_bids(setup: Setup) {
    let mut house = *setup.house();
    house.secret_doubling = true;
    let mut rules = *setup.rules();
    rules.doubling = false;
    let setup = setup.with(rules, house).expect("any variant can double in secret");
    let (mut thrown_in, mut landlords, mut doublers) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..SELF_PLAY_GAMES {
        let game = play(Deal::from_series(setup, 2, index), |_| Level::Normal);
        let settlement = game.board().settlement().expect("the game is over");
        thrown_in.push(settlement.winner.is_none());
        landlords.extend(settlement.winner.map(|side| side == Side::Landlord));
        let doubled = settlement.stakes.factors.iter().filter(|(_, factor)| factor.value() > 1);
        doublers.extend(doubled.map(|(seat, _)| settlement.scores[seat] > 0));
    }
    let all_pass = |index| {
        let mut game = Game::new(Deal::from_series(setup, 2, index));
        while let (Some(seat), Phase::Auction) = (game.turn(), game.board().phase()) {
            game.apply(Bot::new(Level::Easy, 0).decide(&game.view(seat))).expect("a legal bid");
        }
        game.board().landlord().is_none()
    };
    let percent = |samples: &[bool]| {
        100.0 * samples.iter().filter(|yes| **yes).count() as f64 / samples.len() as f64
    };
    println!(
        "  all pass: {:.1}% (easy {:.1}%), landlords win {:.0}%, {} doubles win {:.0}%",
        percent(&thrown_in),
        percent(&Vec::from_iter((0..SELF_PLAY_GAMES).map(all_pass))),
        percent(&landlords),
        doublers.len(),
        percent(&doublers),
    );
}

/// Over the moves of self-play at which there is a choice.
fn report_means(setup: Setup) {
    for level in [Level::Easy, Level::Normal] {
        let (mut bot, mut total, mut decisions) = (Bot::new(level, 0), Duration::ZERO, 0);
        for index in 0..TIMED_GAMES {
            let mut game = Game::new(Deal::from_series(setup, 3, index));
            while let Some(seat) = game.turn() {
                let (view, start) = (game.view(seat), ThreadTime::now());
                let action = bot.decide(&view);
                let elapsed = start.elapsed();
                if view.board().phase() == Phase::Play && view.actions().len() > 1 {
                    total += elapsed;
                    decisions += 1;
                }
                game.apply(action).expect("a legal action");
            }
        }
        println!("  {level}: mean {:.1?}", total / decisions);
    }
}

/// The first lead and the splits, with every kicker and shuttles where the variant can have them.
fn report_worst(setup: Setup) {
    let mut rules = *setup.with_preset("casual").expect("a preset").rules();
    rules.quad_chain_kickers = Rules::botzone2().quad_chain_kickers;
    let setup = setup.with(rules, *setup.house()).unwrap_or(setup).without_auction();
    let mut board = Board::new(setup, Seat::FIRST);
    let wilds = ["", "2", "2A"][setup.variant().wild_ranks()].parse().unwrap_or_default();
    board.show_wilds(wilds).expect("as many wild ranks as the variant has");
    for level in [Level::Easy, Level::Normal] {
        climb(&board, level.name(), |hand| {
            let view = board.view(Seat::FIRST, hand).expect("a landlord's hand");
            black_box(Bot::new(level, 0).decide(&view));
        });
    }
    for &goal in Goal::ALL {
        let name = format!("split by {}", goal.name());
        climb(&board, &name, |hand| drop(black_box(split(board.plays(), hand, goal))));
    }
}

/// Starts from hands full of chains and of wild cards, and swaps one card at a time for a slower hand.
fn climb(board: &Board, name: &str, work: impl Fn(Pile)) {
    let (deck, size) = (board.variant().deck(), board.variant().largest_hand());
    let once = |hand| {
        let start = ThreadTime::now();
        work(hand);
        start.elapsed()
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut any_card = |cards: Pile| {
        let rank = cards.iter().nth(rng.random_range(0..cards.len()));
        Pile::of(rank.expect("an index within the cards"), 1)
    };
    let mut worst = (Duration::ZERO, Pile::EMPTY);
    for (copies, wilds) in [(1, 8), (2, 0), (2, 4), (3, 2), (4, 0)] {
        let wilds = deck.only(board.plays().wilds()).lowest(wilds);
        let naturals = deck.without(board.plays().wilds());
        let chains = naturals & Pile::of_each(RankSet::below(Rank::TWO), copies);
        let mut hand = wilds + chains.lowest(size - wilds.len());
        while hand.len() < size {
            hand += any_card(deck - hand);
        }
        let mut slowest = (Duration::ZERO, hand);
        for _ in 0..CLIMB_STEPS {
            if once(hand) > slowest.0 {
                // The least of several timings leaves out cold caches.
                slowest = slowest.max(((0..3).map(|_| once(hand)).min().unwrap_or_default(), hand));
            }
            hand = slowest.1 - any_card(slowest.1) + any_card(deck - slowest.1);
        }
        worst = worst.max(slowest);
    }
    println!("  {name}: worst {:.2?} for {}", worst.0, worst.1);
}
