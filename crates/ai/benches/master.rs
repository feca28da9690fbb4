//! How long `master` takes, and how good its forecasts and its guesses are, in self-play.
//!
//! `cargo bench -p dizhu-ai --bench master [-- GAMES]`

use std::error::Error;
use std::time::{Duration, Instant};

use dizhu_ai::{Bot, Level};
use dizhu_rules::{Deal, Game, Phase, Rank, Rules, View};

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().skip(1).find_map(|argument| argument.parse().ok()).unwrap_or(100);
    let (mut master, mut hard) = (Bot::new(Level::Master, 0), Bot::new(Level::Hard, 0));
    let mut times = Vec::new();
    // Sums of squared errors: master's, and then those of what it is compared with.
    let (mut forecasts, mut guesses) = ([0.0; 2], [0.0; 2]);
    for index in 0..games {
        let mut game = Game::new(Rules::standard(), Deal::from_series(3, index));
        let mut chances = Vec::new();
        while let Some(seat) = game.turn() {
            let view = game.view(seat);
            if game.board().phase() != Phase::Play || view.actions().len() == 1 {
                game.apply(master.decide(&view))?;
                continue;
            }
            let started = Instant::now();
            let made = master.analyze(&view)[0];
            times.push(started.elapsed());
            let unsearched = hard.analyze(&view).into_iter().find(|c| c.action == made.action);
            chances.push((seat, [made.win, unsearched.ok_or("hard lacks a move")?.win]));
            add(&mut guesses, guess_errors(&mut master, &game, &view));
            game.apply(made.action)?;
        }
        let scores = game.board().settlement().ok_or("the game did not end")?.scores;
        for (seat, chances) in chances {
            add(
                &mut forecasts,
                chances.map(|chance| (chance - f32::from(scores[seat] > 0)).powi(2)),
            );
        }
    }
    times.sort();
    let (count, longest) = (times.len(), times.last().ok_or("no game was played")?);
    let mean = times.iter().sum::<Duration>() / count as u32;
    println!("{count} moves with a choice: mean {mean:.1?}, longest {longest:.1?}");
    let [searched, unsearched] = forecasts.map(|sum| sum / count as f32);
    println!("Brier score of the chance of winning: {searched:.3}, and hard's {unsearched:.3}");
    let [guessed, counted] = guesses.map(|sum| sum / count as f32);
    println!("Squared error of a hand's counts: {guessed:.2}, and by counting cards {counted:.2}");
    Ok(())
}

fn add(sums: &mut [f32; 2], errors: [f32; 2]) {
    sums.iter_mut().zip(errors).for_each(|(sum, error)| *sum += error);
}

/// How far the next player's count of each rank is from the guess, and from an even share of the
/// cards that are not known to be the landlord's.
fn guess_errors(bot: &mut Bot, game: &Game, view: &View) -> [f32; 2] {
    let (board, guess) = (game.board(), bot.guess_hands(view).remove(0));
    let of_landlord =
        |seat| Some(board.kitty_unplayed()).filter(|_| board.landlord() == Some(seat));
    let known = of_landlord(guess.seat).unwrap_or_default();
    let free = view.unseen() - known - of_landlord(view.seat().previous()).unwrap_or_default();
    let share = (board.cards_left(guess.seat) - known.len()) as f32 / free.len() as f32;
    let mut errors = [0.0; 2];
    for rank in Rank::all() {
        let truth = game.view(guess.seat).hand().count(rank) as f32;
        let counted = known.count(rank) as f32 + share * free.count(rank) as f32;
        add(&mut errors, [guess.expected(rank), counted].map(|count| (count - truth).powi(2)));
    }
    errors
}
