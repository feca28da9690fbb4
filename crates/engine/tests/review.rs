//! The `review` op.

use dizhu_engine::Host;
use dizhu_rules::Record;
use serde_json::{Value, json};

const HANDS: [&str; 3] = ["5555666777888QKA2", "4444678999TTTJJJ2", "33339TJQQQKKKAAA2"];
/// Seat 2 ends by keeping a last card that would have gone out, and so lets the landlord lead one.
/// That turns a certain win into a certain loss, whatever the weights.
const PLAYS: &str = "666777888KA2,p,3333,p,p,9TJQQQKKKAAA,5555,p,p,BR,p,p,Q,p,p";

fn text() -> String {
    let [first, second, third] = HANDS;
    format!(
        "seat 0: {first}\nseat 1: {second}\nseat 2: {third}\nkitty: 2BR\nbids: 3\nplays: {PLAYS}"
    )
}

fn review(mut query: Value) -> Value {
    query["budget"] = json!(3000);
    json!(Host::new().answer_op("review", query.to_string()))
}

#[test]
fn a_game_is_given_as_text_as_json_or_as_for_replay() {
    let answer = review(json!({ "record": text() }));
    assert_eq!(answer, review(json!({ "record": text().parse::<Record>().unwrap() })));
    let history: Vec<_> = PLAYS.split(',').collect();
    let told = json!({ "hands": HANDS, "kitty": "2BR", "first_bidder": 0, "bids": [3], "history": history });
    assert_eq!(answer, review(told));

    let last = answer["decisions"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["index"], &last["seat"]), (&json!(15), &json!(2)));
    assert_eq!(last["made"]["move"], json!({ "cards": "", "kind": "pass" }));
    assert_eq!((&last["best"]["move"]["cards"], &last["best"]["win"]), (&json!("2"), &json!(1.0)));
    let reason = json!({ "kind": "misses_going_out", "en": "the hand could have gone out", "zh": "本可以一手出完" });
    assert_eq!(last["reason"], reason);
    assert_eq!(answer["decisions"][0]["made"]["move"], json!({ "bid": 3 }));
    assert_eq!(answer["curve"].as_array().unwrap().len(), 17);
}

#[test]
fn a_failure_names_its_field() {
    let changed = |from, to| json!({ "record": text().replace(from, to) });
    let cases = [
        (json!({}), "bad_field", "record"),
        (json!({ "record": 7 }), "bad_field", "record"),
        (json!({ "record": { "version": 9 } }), "bad_field", "record"),
        (json!({ "record": text(), "seat": 3 }), "bad_field", "seat"),
        (json!({ "record": text(), "rules": "casual" }), "bad_field", "rules"),
        (json!({ "record": text(), "bids": [1] }), "bad_field", "bids"),
        (changed("2BR", "2B!"), "bad_cards", "record"),
        (changed("2BR", "2BX"), "ambiguous_cards", "record"),
        (changed("2BR", "3BR"), "impossible_position", "record"),
        (changed("p,3333", "p,9"), "illegal_play", "record"),
    ];
    for (query, code, field) in cases {
        let error = &review(query)["error"];
        assert_eq!((&error["code"], &error["field"]), (&json!(code), &json!(field)), "{error}");
    }
}

#[test]
fn a_review_that_is_stopped_says_so() {
    let query = json!({ "record": text() }).to_string();
    let stopped = json!(Host::new().with_stop(|| true).answer_op("review", query));
    assert_eq!(stopped["error"]["code"], "limit");
    assert_eq!(review(json!({ "record": text(), "time_limit_ms": 0 }))["error"]["code"], "limit");
}
