//! What one search may cost, and what it may cost the others.

use std::num::NonZeroUsize;
use std::time::Duration;

use dizhu_ai::{Bot, Level, Solver};
use dizhu_rules::{Deal, Game, Rules};
use serde_json::{Value, json};

use crate::Server;

/// A review of a whole game, which at the largest budget takes minutes.
fn review(budget: u64) -> Value {
    let mut game = Game::new(Rules::douzero(), Deal::from_seed(1));
    let mut bot = Bot::new(Level::Easy, 0);
    while let Some(seat) = game.turn() {
        game.apply(bot.decide(&game.view(seat))).unwrap();
    }
    json!({"record": game.record(), "budget": budget})
}

fn solve(budget: u64) -> Value {
    json!({"hands": ["3AA", "KK"], "budget": budget})
}

#[test]
fn a_budget_past_the_cap_is_refused_with_the_cap() {
    let server = Server::start(|config| config.max_budget = 2.0);
    assert_eq!(server.post("solve", solve(2 * Solver::DEFAULT_BUDGET)).status, 200);
    let play = json!({"bot": "master", "hand": "3445679TJQKKAA22B", "kitty": "58R", "history": ["33"], "budget": 2 * Bot::DEFAULT_BUDGET + 1});
    for (op, query, cap) in [
        ("solve", solve(2 * Solver::DEFAULT_BUDGET + 1), 2 * Solver::DEFAULT_BUDGET),
        ("play", play, 2 * Bot::DEFAULT_BUDGET),
    ] {
        let response = server.post(op, query);
        response.assert_refused(400, "bad_field");
        assert!(response.body.contains(&format!("from 1 to {cap}")), "{}", response.body);
    }
}

#[test]
fn a_search_ends_at_the_time_limit() {
    let server = Server::start(|config| config.max_time = Duration::ZERO);
    server.post("review", review(1000)).assert_refused(422, "limit");
}

#[test]
fn a_long_search_holds_up_only_other_searches_and_ends_when_its_caller_hangs_up() {
    let server = Server::start(|config| {
        (config.max_budget, config.max_time) = (f64::INFINITY, Duration::MAX);
        config.threads = NonZeroUsize::new(1);
    });
    let long = review(10_000_000).to_string();
    let caller = server.open("POST /api/v1/review", &[], long.len(), &long);
    let searches = || std::iter::repeat_with(|| server.post("solve", solve(1000)));

    let refusal = searches().take(1000).find(|response| response.status != 200).unwrap();
    refusal.assert_refused(503, "busy");
    assert_eq!(refusal.header("retry-after"), Some("1"));
    assert_eq!(server.post("classify", json!({"cards": "3"})).status, 200);

    drop(caller);
    assert!(searches().take(10).any(|response| response.status == 200));
}

#[test]
fn a_hand_past_the_cap_is_not_listed_through_any_route() {
    let server = Server::start(|config| config.max_hand = Some(20));
    assert_eq!(server.post("moves", json!({"hand": "3..A 3..10"})).status, 200);
    let hand = "3456789TJQKA3456789TJ";
    for response in [
        server.post("moves", json!({"hand": hand})),
        server.post("moves", format!(r#"{{"hand": "3", "hand": "{hand}"}}"#)),
        server.post("batch", json!([{"op": "moves", "hand": hand}])),
        server.http("POST /legal", &[], &format!("player_hand_cards={hand}&rival_move=")),
    ] {
        response.assert_refused(413, "too_large");
    }
}

#[test]
fn an_answer_past_the_bound_on_buffers_is_refused_and_a_small_one_is_not() {
    let long = json!({"op": "moves", "hand": "3..9 3..9 3..9 3..9 TJQKA"});
    assert!(Server::start(|_| ()).post("moves", &long).body.len() > 100_000);
    let server = Server::start(|config| config.max_buffered = Some(100_000));
    server.post("moves", &long).assert_refused(503, "busy");
    server.post("batch", json!([long, long])).assert_refused(503, "busy");
    assert_eq!(server.post("moves", json!({"hand": "3..A"})).status, 200);
}
