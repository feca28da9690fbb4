//! A small referee: it deals, asks whoever has the turn, checks the answer and settles the game.
//!
//! `cargo run --example referee -- 7` plays the deal with seed 7.

use std::error::Error;

use dizhu::{Action, Bot, BySeat, Deal, Game, Level, Rules, Seat, View};

/// All that a seat needs to be: given what it can see, it says what it does.
type Player = Box<dyn FnMut(&View) -> Action>;

fn bot(level: Level, seed: u64) -> Player {
    let mut bot = Bot::new(level, seed);
    Box::new(move |view| bot.decide(view))
}

/// Your own player goes here. This one bids all that it can, and then sheds the most cards.
fn reckless(view: &View) -> Action {
    let size = |action: &Action| action.play().map_or(0, |play| play.cards().len());
    view.actions().into_iter().max_by_key(size).unwrap_or(Action::Pass)
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(7), |seed| seed.parse())?;
    let mut players = BySeat::from_fn(|seat| match seat.index() {
        0 => Box::new(reckless),
        1 => bot(Level::Normal, seed),
        _ => bot(Level::Hard, seed),
    });

    // For people, deal with `Deal::random`: whoever knows a seed knows every hand.
    let mut game = Game::new(Rules::standard(), Deal::from_seed(seed));
    while let Some(seat) = game.turn() {
        // A view holds no other seat's cards, so it is safe to hand to anybody.
        let action = players[seat](&game.view(seat));
        // A refused action changes nothing: a server would show the reason and ask again.
        game.apply(action)?;
    }

    println!("{}", game.record());
    let settlement = game.board().settlement().ok_or("the game is not over")?;
    for seat in Seat::all() {
        println!("seat {seat} scores {}", settlement.scores[seat]);
    }
    Ok(())
}
