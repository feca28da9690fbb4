use dizhu_rules::Language;
use dizhu_table::{Input, Refusal};
use serde_json::{Value, json};

use crate::sitting::{Sitting, deal, player};

#[test]
fn the_deal_waits_for_a_full_table_of_people_who_are_ready_and_here() {
    let mut sitting = Sitting::new(json!({"ready": true}));
    sitting.arrive("bob", true);
    sitting.say("bob", json!({"type": "ready", "ready": true}));
    assert_eq!(sitting.game(), Value::Null);
    sitting.depart("bob");
    sitting.say("ann", json!({"type": "bot", "seat": 2, "level": "easy"}));
    assert_eq!(sitting.game(), Value::Null);
    sitting.arrive("bob", false);
    sitting.wait(0);
    assert_eq!(sitting.game()["phase"], "auction");
}

#[test]
fn only_the_host_arranges_the_room_and_only_between_hands() {
    let mut sitting = Sitting::of_three(json!({}));
    let commands = [
        json!({"type": "configure", "settings": {"clock": 60}}),
        json!({"type": "bot", "seat": 2, "level": "easy"}),
        json!({"type": "clear", "seat": 2}),
    ];
    commands.iter().for_each(|it| assert_eq!(sitting.ask("bob", it.clone()), Err("not_host")));
    assert_eq!(sitting.ask("ann", commands[1].clone()), Err("seat_taken"));
    sitting.all_ready();
    commands.iter().for_each(|it| assert_eq!(sitting.ask("ann", it.clone()), Err("in_game")));
}

#[test]
fn new_rules_make_the_others_unready_but_a_new_clock_does_not() {
    let mut sitting = Sitting::new(json!({"ready": true}));
    sitting.arrive("bob", true);
    sitting.say("bob", json!({"type": "ready", "ready": true}));
    sitting.say("ann", json!({"type": "configure", "settings": {"clock": 0}}));
    assert_eq!(sitting.seats("ready"), json!([true, true, null]));
    sitting.say("ann", json!({"type": "configure", "settings": {"rules": "casual"}}));
    assert_eq!(sitting.seats("ready"), json!([true, false, null]));
    let room = &sitting.state("bob")["room"];
    assert_eq!((&room["preset"], &room["settings"]["clock"]), (&json!("casual"), &json!(0)));
}

#[test]
fn a_room_that_turns_public_no_longer_shows_its_last_private_game() {
    let mut sitting = Sitting::playing(json!({}));
    sitting.turns("1");
    sitting.play_out();
    sitting.say("ann", json!({"type": "configure", "settings": {"clock": 60}}));
    assert!(sitting.game()["id"].is_string());
    sitting.say("ann", json!({"type": "configure", "settings": {"public": true}}));
    assert_eq!(sitting.game(), Value::Null);
    sitting.all_ready();
    sitting.wait(5000);
    assert!(sitting.game()["turn"].is_object());
}

#[test]
fn the_room_outlasts_its_host() {
    let mut sitting = Sitting::playing(json!({}));
    sitting.turns("1");
    sitting.say("ann", json!({"type": "leave"}));
    sitting.depart("ann");
    assert_eq!(sitting.host(), "bob");
    assert_eq!(sitting.seats("autoplay"), json!(["away", null, null]));
    sitting.play_out();
    assert_eq!(sitting.finished[0].tallies().count(), 3, "leaving does not undo a game");
    assert_eq!(sitting.names(), json!([null, "bob", "cat"]));
    sitting.say("bob", json!({"type": "bot", "seat": 0, "level": "easy"}));
}

#[test]
fn a_host_who_steps_away_has_a_deputy_until_they_are_back() {
    let mut sitting = Sitting::of_three(json!({}));
    sitting.depart("ann");
    sitting.wait(14_000);
    assert_eq!(sitting.host(), "ann");
    sitting.wait(1000);
    assert_eq!(sitting.host(), "bob");
    sitting.arrive("ann", false);
    assert_eq!(sitting.host(), "ann");
}

#[test]
fn scores_add_up_from_hand_to_hand() {
    let mut sitting = Sitting::of_three(json!({}));
    let mut totals = [0; 3];
    for _ in 0..3 {
        sitting.all_ready();
        sitting.turns("3");
        sitting.play_out();
        for (seat, total) in totals.iter_mut().enumerate() {
            *total += sitting.game()["result"]["seats"][seat]["score"].as_i64().unwrap();
        }
    }
    assert_eq!((sitting.finished.len(), sitting.seats("score")), (3, json!(totals)));
}

#[test]
fn a_score_follows_its_player_to_another_seat() {
    let ann_wins = deal("333444555666789BR", "34567789TJQKKAA22", "TJQ");
    let mut sitting = Sitting::dealt(json!({"rules": {"doubling": true}}), ann_wins);
    sitting.turns("3 double no-double no-double =BR pass pass =333444555666 pass pass =789TJQ");
    let totals = sitting.seats("score");
    sitting.say("bob", json!({"type": "stand"}));
    sitting.say("cat", json!({"type": "sit", "seat": 1}));
    sitting.say("bob", json!({"type": "sit"}));
    assert_eq!(sitting.names(), json!(["ann", "cat", "bob"]));
    assert_eq!(sitting.seats("score"), json!([totals[0], totals[2], totals[1]]));
    let me = sitting.state("cat")["me"].take();
    assert_eq!(json!([me["seat"], me["played"], me["cards"]]), json!([1, 2, []]));
}

#[test]
fn a_spectator_can_do_nothing_to_a_game() {
    let mut sitting = Sitting::playing(json!({}));
    sitting.arrive("dan", true);
    let before = sitting.stored.clone();
    let turn = sitting.game()["turn"]["number"].take();
    for (command, code) in [
        (json!({"type": "act", "turn": turn, "action": {"type": "bid", "bid": 3}}), "not_seated"),
        (json!({"type": "check", "cards": [0]}), "not_seated"),
        (json!({"type": "hint"}), "not_seated"),
        (json!({"type": "arrange"}), "not_seated"),
        (json!({"type": "autoplay", "on": true}), "not_seated"),
        (json!({"type": "ready", "ready": false}), "not_seated"),
        (json!({"type": "stand"}), "not_seated"),
        (json!({"type": "sit"}), "room_full"),
        (json!({"type": "sit", "seat": 0}), "seat_taken"),
        (json!({"type": "clear", "seat": 0}), "not_host"),
    ] {
        assert_eq!(sitting.ask("dan", command), Err(code));
    }
    sitting.say("dan", json!({"type": "chat", "text": "play the bomb"}));
    sitting.say("bob", json!({"type": "chat", "phrase": "hello"}));
    assert_eq!(sitting.stored, before);
    assert_eq!(
        sitting.chat_heard_by("ann", Language::Chinese),
        json!(["play the bomb", "大家好！"])
    );
    let heard = sitting.chat_heard_by("eve", Language::English);
    assert_eq!(heard, json!(["play the bomb", "Hello, everyone!"]));
}

#[test]
fn a_room_full_of_spectators_still_lets_its_players_back() {
    let mut sitting = Sitting::playing(json!({}));
    sitting.depart("bob");
    (0..50).for_each(|number| sitting.arrive(&format!("fan{number}"), false));
    let late = sitting.input(Input::Arrive { player: player("late"), sit: true });
    assert_eq!(late.err(), Some(Refusal::RoomFull));
    sitting.arrive("bob", false);
    assert_eq!(sitting.state("bob")["me"]["seat"], 1);
}

#[test]
fn a_free_seat_is_no_back_door_to_a_full_gallery() {
    let mut sitting = Sitting::new(json!({}));
    (0..50).for_each(|number| sitting.arrive(&format!("fan{number}"), false));
    sitting.arrive("bob", true);
    sitting.say("bob", json!({"type": "stand"}));
    let next = sitting.input(Input::Arrive { player: player("cat"), sit: true });
    assert_eq!(next.err(), Some(Refusal::RoomFull));
}

#[test]
fn spectators_who_come_and_go_cost_the_players_one_state_a_second() {
    let mut sitting = Sitting::playing(json!({}));
    let before = sitting.announcements;
    for _ in 0..100 {
        sitting.arrive("fan", false);
        sitting.depart("fan");
    }
    sitting.arrive("ann", false);
    let counted =
        |it: &Sitting| json!([it.announcements - before, it.state("ann")["room"]["spectators"]]);
    assert_eq!(counted(&sitting), json!([1, 1]));
    sitting.wait(1000);
    assert_eq!(counted(&sitting), json!([2, 0]));
}

#[test]
fn a_room_closes_when_nobody_has_a_seat_or_nobody_has_come_for_long() {
    const HOUR: u64 = 3_600_000;
    let mut left = Sitting::new(json!({}));
    left.say("ann", json!({"type": "leave"}));
    assert!(!left.closed);
    left.depart("ann");
    left.wait(0);
    assert!(left.closed);
    for (mut sitting, life) in [
        (Sitting::new(json!({"bots": ["easy", "easy"]})), HOUR),
        (Sitting::new(json!({"bots": ["easy"]})), 24 * HOUR),
        (Sitting::of_three(json!({})), 24 * HOUR),
    ] {
        sitting.wait(100 * HOUR);
        ["ann", "bob", "cat"].into_iter().for_each(|id| sitting.depart(id));
        sitting.wait(life - 1);
        assert!(!sitting.closed);
        sitting.wait(1);
        assert!(sitting.closed);
    }
}
