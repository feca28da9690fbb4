//! The host's powers, and who the host is.

use dizhu_rules::Language;
use dizhu_table::Input;
use serde_json::{Value, json};

use crate::sitting::{Sitting, column};

fn ready() -> Value {
    json!({"type": "ready", "ready": true})
}

fn against(id: &str) -> [Value; 3] {
    [
        json!({"type": "remove", "player": id}),
        json!({"type": "remove", "player": id, "ban": true}),
        json!({"type": "mute", "player": id, "on": true}),
    ]
}

#[test]
fn a_cleared_player_stays_up_until_the_next_deal_or_a_pardon() {
    let mut sitting = Sitting::of_three(json!({}));
    sitting.say("ann", json!({"type": "clear", "seat": 1}));
    sitting.say("ann", json!({"type": "clear", "seat": 2}));
    assert_eq!(sitting.state("bob")["me"]["unseated"], true);
    assert_eq!(sitting.ask("bob", json!({"type": "sit"})), Err("unseated"));
    sitting.restart();
    ["ann", "bob", "cat"].into_iter().for_each(|id| sitting.arrive(id, true));
    assert_eq!(sitting.names(), json!(["ann", null, null]));

    sitting.say("ann", json!({"type": "pardon", "player": "cat"}));
    sitting.say("cat", json!({"type": "sit"}));
    sitting.say("ann", json!({"type": "bot", "seat": 2, "level": "easy"}));
    sitting.say("ann", ready());
    sitting.say("cat", ready());
    assert_eq!(sitting.state("bob")["me"]["unseated"], false);
}

#[test]
fn a_removed_player_is_told_and_autoplay_finishes_their_hand() {
    let mut sitting = Sitting::playing(json!({}));
    sitting.turns("1");
    sitting.say("ann", json!({"type": "remove", "player": "bob"}));
    assert_eq!(sitting.ousted, [("bob".into(), "kicked")]);
    assert_eq!(sitting.knock("bob"), None);
    assert_eq!(sitting.seats("leaving"), json!([false, true, false]));
    sitting.play_out();
    assert_eq!((sitting.finished.len(), sitting.names()), (1, json!(["ann", null, "cat"])));
}

#[test]
fn a_ban_takes_the_chat_too_and_lasts_until_a_pardon() {
    let mut sitting = Sitting::of_three(json!({}));
    sitting.arrive("troll", false);
    assert_eq!(sitting.state("ann")["guests"]["watching"][0]["id"], "troll");
    assert_eq!(sitting.state("bob")["guests"], Value::Null);
    sitting.say("troll", json!({"type": "chat", "text": "boo"}));
    sitting.depart("troll");
    sitting.say("ann", json!({"type": "remove", "player": "troll", "ban": true}));
    assert_eq!(sitting.chat_heard_by("bob", Language::English), json!([]));
    sitting.restart();
    sitting.arrive("ann", false);
    assert_eq!(sitting.knock("troll"), Some("banned"));
    assert_eq!(column(&sitting.state("ann")["guests"]["banned"], "name"), json!(["troll"]));
    sitting.say("ann", json!({"type": "pardon", "player": "troll"}));
    assert_eq!(sitting.knock("troll"), None);
}

#[test]
fn a_deleted_players_name_leaves_the_list_of_bans() {
    let mut sitting = Sitting::of_three(json!({}));
    sitting.say("ann", json!({"type": "remove", "player": "bob", "ban": true}));
    assert!(sitting.table.mentions("bob"));
    sitting.input(Input::Erase("bob".into())).unwrap();
    assert_eq!(sitting.state("ann")["guests"]["banned"], json!([]));
}

#[test]
fn a_muted_player_stays_muted_through_a_reconnection() {
    let mut sitting = Sitting::playing(json!({}));
    let hello = json!({"type": "chat", "phrase": "hello"});
    sitting.say("ann", json!({"type": "mute", "player": "bob", "on": true}));
    sitting.depart("bob");
    sitting.arrive("bob", true);
    assert_eq!(sitting.state("bob")["me"]["muted"], true);
    assert_eq!(sitting.ask("bob", hello.clone()), Err("muted"));
    sitting.say("ann", json!({"type": "mute", "player": "bob", "on": false}));
    sitting.say("bob", hello);
}

#[test]
fn a_locked_room_lets_back_only_those_who_were_in_it() {
    let mut sitting = Sitting::new(json!({"settings": {"public": true}}));
    sitting.arrive("bob", true);
    sitting.arrive("fan", false);
    sitting.say("ann", json!({"type": "lock", "on": true}));
    assert!(!sitting.table.summary().is_listed());
    sitting.say("ann", json!({"type": "remove", "player": "bob"}));
    sitting.restart();
    let answers = ["ann", "fan", "bob", "dan"].map(|id| sitting.knock(id));
    assert_eq!(answers, [None, None, Some("locked"), Some("locked")]);
    sitting.say("ann", json!({"type": "lock", "on": false}));
    assert_eq!(sitting.knock("dan"), None);
}

#[test]
fn only_the_host_keeps_order() {
    let mut sitting = Sitting::of_three(json!({}));
    let others = [json!({"type": "lock", "on": true}), json!({"type": "pardon", "player": "bob"})];
    for command in against("cat").into_iter().chain(others) {
        assert_eq!(sitting.ask("bob", command), Err("not_host"));
    }
    for command in against("stranger") {
        assert_eq!(sitting.ask("ann", command), Err("not_found"));
    }
}

#[test]
fn a_stand_in_can_do_nothing_to_the_owner() {
    let mut sitting = Sitting::of_three(json!({}));
    sitting.depart("ann");
    sitting.wait(3_600_000);
    assert_eq!(sitting.host(), "bob");
    for command in against("ann").into_iter().chain([json!({"type": "clear", "seat": 0})]) {
        assert_eq!(sitting.ask("bob", command), Err("protected"));
    }
}

#[test]
fn an_owner_who_watches_is_host_again_on_return_even_past_a_lock() {
    let mut sitting = Sitting::of_three(json!({}));
    sitting.say("ann", json!({"type": "stand"}));
    assert_eq!(sitting.host(), "ann");
    sitting.depart("ann");
    sitting.say("bob", json!({"type": "lock", "on": true}));
    sitting.arrive("ann", false);
    assert_eq!(sitting.host(), "ann");
    sitting.say("ann", json!({"type": "leave"}));
    assert_eq!(sitting.host(), "bob");
}

#[test]
fn a_lone_owner_who_watches_does_not_close_the_room_by_a_reload() {
    let mut sitting = Sitting::new(json!({}));
    sitting.say("ann", json!({"type": "stand"}));
    sitting.depart("ann");
    sitting.wait(60_000);
    assert!(!sitting.closed);
}

#[test]
fn an_owner_who_idles_is_replaced_only_in_a_public_room() {
    for (public, owner_is_ready, host) in
        [(true, false, "bob"), (true, true, "ann"), (false, false, "ann")]
    {
        let mut sitting = Sitting::of_three(json!({ "public": public }));
        sitting.wait(600_000);
        sitting.say("bob", ready());
        sitting.wait(100_000);
        sitting.say("ann", json!({"type": "ready", "ready": owner_is_ready}));
        sitting.wait(119_999);
        assert_eq!(sitting.host(), "ann");
        sitting.wait(1);
        assert_eq!(sitting.host(), host);
    }
}

#[test]
fn a_player_who_is_offline_does_not_look_ready() {
    let mut sitting = Sitting::of_three(json!({}));
    sitting.say("bob", ready());
    sitting.depart("bob");
    assert_eq!(sitting.seats("ready"), json!([false, false, false]));
    sitting.arrive("bob", true);
    assert_eq!(sitting.seats("ready"), json!([false, true, false]));
}
