//! The Botzone player as a judge meets it. Whole games are in the tests of `dizhu arena`.

use std::ops::Range;
use std::time::Duration;

use dizhu_ai::Level;
use dizhu_engine::botzone::Player;
use dizhu_rules::Notation;
use serde_json::{Value, json};

fn output(player: &Player, input: &str) -> Result<String, String> {
    let mut output = Vec::new();
    player.serve(input.as_bytes(), &mut output).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(output).unwrap())
}

fn turn(requests: Value, responses: Value) -> String {
    json!({"requests": requests, "responses": responses, "time_limit": 1, "data": null}).to_string()
}

fn response(player: &Player, input: &str) -> Value {
    serde_json::from_str::<Value>(&output(player, input).unwrap()).unwrap()["response"].take()
}

fn ids(ranges: &[Range<u8>]) -> Vec<u8> {
    ranges.iter().cloned().flatten().collect()
}

/// The second game's first request to play, with seat 0 as landlord.
fn opening(pos: u8, own: Vec<u8>, kitty: [u8; 3], history: Value) -> Value {
    json!({"own": own, "publiccard": kitty, "history": history, "landlord": 0, "pos": pos, "finalbid": 3})
}

#[test]
fn a_shuttle_is_followed_under_either_judge() {
    // JJJJQQQQ, with pairs of eights to aces.
    let own = ids(&[32..40, 20..22, 24..26, 28..30, 40..42, 44..45]);
    for kickers in [vec![8, 12], vec![8, 12, 16, 22], vec![8, 9, 12, 13]] {
        let shuttle = [(0..8).collect(), kickers].concat();
        let request = opening(1, own.clone(), [0, 1, 2], json!([[], shuttle]));
        let input = turn(json!([request]), json!([]));
        let sizes = (0..200).map(|seed| {
            let mut player = Player::new(Level::Random);
            player.seed = seed;
            response(&player, &input).as_array().unwrap().len()
        });
        assert_eq!(sizes.max(), Some(shuttle.len()));
    }
}

#[test]
fn only_the_first_game_is_led_a_shuttle_with_kickers() {
    // 3333 to 6666 and four solos go out at once with one kicker each, and two fours take two each.
    let (own, kitty) = (ids(&[0..16, 24..25]), [32, 40, 48]);
    let first =
        json!({"own": ([&own[..], &kitty].concat()), "publiccard": kitty, "history": [[], []]});
    let lead = response(&Player::new(Level::Hard), &turn(json!([first]), json!([])));
    assert_eq!(lead.as_array().unwrap().len(), 20);

    let input = turn(json!([opening(0, own, kitty, json!([[], []]))]), json!([]));
    for seed in 0..300 {
        let mut player = Player::new(Level::Random);
        player.seed = seed;
        let query = json!({"op": "classify", "rules": "botzone2", "notation": "ids", "cards": response(&player, &input)});
        let reading = json!(dizhu_engine::answer(query.to_string()))["readings"][0].take();
        assert!(!reading["kind"].as_str().unwrap().starts_with("shuttle_"), "{reading}");
    }
}

#[test]
fn a_player_that_keeps_running_remembers_the_cards_that_it_named() {
    // Twelve cards of a straight, then five of another, and then a trio is all that is left.
    let (long, short) = ((0..12).map(|rank| 4 * rank).collect::<Vec<_>>(), [1, 5, 9, 13, 17]);
    let first = opening(0, [&long[..], &short].concat(), [48, 49, 51], json!([[], []]));
    let bid = json!({"own": first["own"], "bid": []});
    let passes = json!({"history": [[], []]});
    let input = turn(json!([bid, first, passes, passes]), json!([3, long, short]));
    let mut player = Player::new(Level::Hard);
    assert_eq!(output(&player, &input).unwrap(), "{\"response\":[48,49,51]}\n");

    player.keeps_running = true;
    let input = format!("{}\r\n\r\n{passes:#}\n", turn(json!([bid, first]), json!([3])));
    let output = output(&player, &format!("\u{feff}{input}")).unwrap();
    let lines: Vec<_> = output.lines().collect();
    assert_eq!([lines[1], lines[3]], [">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"; 2]);
    let cards = |line| serde_json::from_str::<Value>(line).unwrap()["response"].take();
    let (earlier, later) = (cards(lines[0]), cards(lines[2]));
    let (earlier, later) = (earlier.as_array().unwrap(), later.as_array().unwrap());
    assert!(!later.is_empty() && later.iter().all(|card| !earlier.contains(card)), "{output}");
}

#[test]
fn master_answers_at_the_time_limit_as_the_engine_would_for_the_win() {
    let (own, kitty) = ((0..17).map(|card| 3 * card).collect::<Vec<_>>(), [1, 2, 53]);
    let input = turn(json!([{"own": own, "publiccard": kitty, "history": [[], [4]]}]), json!([]));
    let mut player = Player::new(Level::Master);
    for (budget, millis) in [(500, 600_000), (10_000_000, 0)] {
        (player.budget, player.time_limit) = (budget, Duration::from_millis(millis));
        let query = json!({
            "op": "play", "rules": "botzone", "notation": "ids", "bot": "master", "objective": "win",
            "hand": own, "kitty": kitty, "history": [[4]], "budget": budget, "time_limit_ms": millis,
        });
        let ids: Vec<i64> = serde_json::from_value(response(&player, &input)).unwrap();
        let played = Notation::Ids.numbers(ids).unwrap().hand();
        assert_eq!(json!(played), json!(dizhu_engine::answer(query.to_string()))["move"]["cards"]);
    }
}

#[test]
fn input_that_no_judge_sends_is_refused_with_its_cause() {
    let own = || (0..17).collect::<Vec<_>>();
    let first = |history| opening(1, own(), [51, 52, 53], history);
    let alone = |request| turn(json!([request]), json!([]));
    let after = |response| {
        turn(json!([first(json!([[], [20]])), {"history": [[], [30]]}]), json!([response]))
    };
    for (input, cause) in [
        (" \n".into(), "it is empty"),
        ("[1]".into(), "a JSON object"),
        ("{\"requests\": [".into(), "EOF"),
        (format!("{{\"data\": \"{}\"}}", "x".repeat(1 << 20)), "at most 1048576 bytes"),
        (turn(json!([]), json!([])), "one more request"),
        (alone(json!({"bid": []})), "lacks `own`"),
        (alone(json!({"own": own()})), "lacks `publiccard`"),
        (alone(json!({"own": [54], "bid": []})), "54 is not a card's id"),
        (alone(json!({"own": [7, 7], "bid": []})), "card 7 is listed twice"),
        (alone(json!({"own": [7], "bid": []})), "17"),
        (alone(json!({"own": own(), "bid": [3]})), "already ended"),
        (alone(first(json!([[], []]))), "do not fit"),
        (alone(first(json!([[], [20, 30]]))), "history[0]"),
        (after(json!([40])), "not held"),
        (after(json!(2)), "expected a sequence"),
    ] {
        let complaint = output(&Player::new(Level::Easy), &input).unwrap_err();
        assert!(complaint.contains(cause), "{cause}: {complaint}");
    }
}

#[test]
fn a_variant_is_refused_as_a_bad_field() {
    let input = r#"{"variant": "wild", "requests": [{"own": [0], "bid": []}], "responses": []}"#;
    let outcome = Player::new(Level::Easy).serve(input.as_bytes(), Vec::new());
    let Err(dizhu_engine::botzone::Error::Refused(error)) = outcome else { panic!("{outcome:?}") };
    assert_eq!((error.code(), error.field()), (dizhu_engine::Code::BadField, Some("variant")));
}
