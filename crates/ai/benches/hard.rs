//! How long `hard` takes on each SIMD path and in each game, and whether its analysis means what it says.
//!
//! `cargo bench -p dizhu-ai --bench hard [-- GAMES]`

use std::error::Error;
use std::time::{Duration, Instant};

use dizhu_ai::variant::Bot;
use dizhu_ai::{Level, Network, internals};
use dizhu_net::Simd;
use dizhu_rules::Phase;
use dizhu_rules::variant::{Deal, Dealing, Game, Setup, Variant};

const TIMED_GAMES: u64 = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let games =
        std::env::args().skip(1).find_map(|argument| argument.parse().ok()).unwrap_or(5_000);
    let network = Network::embedded();
    for simd in Simd::available() {
        let mut nets = internals::nets(network).clone();
        nets.0.iter_mut().for_each(|net| net.set_simd(simd));
        let network = internals::network(nets, *network.setup(), network.games());
        let bot = Bot::new(Level::Hard, 0).with_network(network.into());
        let mean = time_with_a_choice(bot, Setup::default())?;
        println!("{}: {mean:.1?} for a decision that has a choice", simd.name());
    }
    let fair = Variant::ALL.iter().map(|variant| Setup::new(*variant, Dealing::Fair));
    for setup in fair.chain([Setup::new(Variant::Classic, Dealing::Clumped)]) {
        let mean = time_with_a_choice(Bot::new(Level::Hard, 0), setup)?;
        println!(
            "\n{}, {}: {mean:.1?} for a decision. The moves made:",
            setup.variant(),
            setup.dealing()
        );
        calibrate(setup, games, false)?;
    }
    println!("\nclassic, fair: one second-best move in each game:");
    calibrate(Setup::default(), games, true)
}

fn time_with_a_choice(mut bot: Bot, setup: Setup) -> Result<Duration, Box<dyn Error>> {
    let (mut spent, mut decisions) = (Duration::ZERO, 0);
    for index in 0..TIMED_GAMES {
        let mut game = Game::new(Deal::from_series(setup, 1, index));
        while let Some(seat) = game.turn() {
            let (view, started) = (game.view(seat), Instant::now());
            let action = bot.decide(&view);
            let elapsed = started.elapsed();
            if view.actions().len() > 1 {
                spent += elapsed;
                decisions += 1;
            }
            game.apply(action)?;
        }
    }
    Ok(spent / decisions)
}

/// Prints, for each tenth of the forecast chance of winning, the forecasts beside what happened.
fn calibrate(setup: Setup, games: u64, deviate: bool) -> Result<(), Box<dyn Error>> {
    let mut bot = Bot::new(Level::Hard, 0);
    // The count, then the sums of the forecast and the real wins and points.
    let mut tenths = [[0.0f64; 5]; 10];
    for index in 0..games {
        let mut game = Game::new(Deal::from_series(setup, 2, index));
        let (mut forecasts, mut choices) = (Vec::new(), 0);
        while let Some(seat) = game.turn() {
            let view = game.view(seat);
            if game.board().phase() != Phase::Play || view.moves().is_empty() {
                game.apply(bot.decide(&view))?;
                continue;
            }
            let candidates = bot.analyze(&view);
            let deviates = deviate && choices == index % 16 && candidates.len() > 1;
            let made = candidates[usize::from(deviates)];
            forecasts.extend((deviates || !deviate).then_some((seat, made)));
            choices += 1;
            game.apply(made.action)?;
        }
        let scores = game.board().settlement().ok_or("the game did not end")?.scores;
        for (seat, forecast) in forecasts {
            let (win, score) = (f64::from(forecast.win), scores[seat] as f64);
            let sample = [1.0, win, f64::from(score > 0.0), forecast.points.into(), score];
            let tenth = &mut tenths[((win * 10.0) as usize).min(9)];
            tenth.iter_mut().zip(sample).for_each(|(sum, value)| *sum += value);
        }
    }
    println!("    moves     win  observed    points  observed");
    for [count, sums @ ..] in tenths {
        let [win, won, points, scored] = sums.map(|sum| sum / count);
        println!("{count:9} {win:7.3} {won:9.3} {points:+9.2} {scored:+9.2}");
    }
    Ok(())
}
