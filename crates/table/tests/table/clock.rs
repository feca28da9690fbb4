use dizhu_table::{Input, Wanted};
use serde_json::{Value, json};

use crate::sitting::{PAUSE, Sitting, column, deal};

fn against_bots(settings: Value) -> Sitting {
    let mut sitting =
        Sitting::new(json!({"settings": settings, "bots": ["easy", "normal"], "ready": true}));
    sitting.wait(0);
    sitting
}

#[test]
fn a_time_out_switches_autoplay_on_until_the_player_switches_it_off() {
    let mut sitting = Sitting::playing(json!({"clock": 20}));
    sitting.wait(19_999);
    assert_eq!(sitting.game()["turn"]["clock"], json!({"left_ms": 1, "total_ms": 20_000}));
    sitting.wait(1);
    assert_eq!(sitting.seats("autoplay"), json!(["timeout", null, null]));
    assert_eq!(sitting.events[1].1, json!({"type": "timeout", "seat": 0}));
    assert_eq!(sitting.moves_made(), 1);
    sitting.say("ann", json!({"type": "autoplay", "on": false}));
    assert_eq!(sitting.seats("autoplay"), json!([null, null, null]));
}

#[test]
fn with_no_clock_a_player_may_think_all_day() {
    let mut sitting = Sitting::playing(json!({"clock": 0}));
    sitting.wait(86_400_000);
    assert_eq!((sitting.moves_made(), &sitting.game()["turn"]["clock"]), (0, &Value::Null));
}

#[test]
fn with_no_clock_the_others_may_put_an_idle_player_on_autoplay() {
    let mut sitting = Sitting::playing(json!({"clock": 0}));
    sitting.arrive("fan", false);
    let nudge = json!({"type": "nudge", "turn": sitting.game()["turn"]["number"]});
    sitting.wait(44_999);
    assert_eq!(sitting.ask("bob", nudge.clone()), Err("too_soon"));
    let before = sitting.announcements;
    sitting.wait(1);
    assert_eq!(
        (sitting.announcements - before, &sitting.game()["turn"]["idle"]),
        (1, &json!(true))
    );
    assert_eq!(sitting.ask("fan", nudge.clone()), Err("not_seated"));
    sitting.say("bob", nudge.clone());
    assert_eq!(
        (sitting.moves_made(), sitting.seats("autoplay")),
        (1, json!(["timeout", null, null]))
    );
    assert_eq!(sitting.game()["turn"]["idle"], false);
    assert_eq!(sitting.ask("cat", nudge), Err("stale"));
}

#[test]
fn a_drop_switches_autoplay_on_after_a_grace_and_a_return_switches_it_off() {
    let mut sitting = Sitting::playing(json!({"clock": 0}));
    sitting.arrive("ann", false);
    sitting.depart("ann");
    sitting.wait(60_000);
    assert_eq!(sitting.seats("online"), json!([true, true, true]), "a second tab is still open");
    sitting.depart("ann");
    sitting.wait(14_999);
    assert_eq!((sitting.moves_made(), sitting.seats("online")), (0, json!([false, true, true])));
    sitting.wait(1);
    assert_eq!((sitting.moves_made(), sitting.seats("autoplay")), (1, json!(["away", null, null])));
    sitting.arrive("ann", false);
    assert_eq!(sitting.seats("autoplay"), json!([null, null, null]));
}

#[test]
fn reconnecting_buys_no_time_from_the_others() {
    let mut sitting = Sitting::playing(json!({}));
    sitting.wait(25_000);
    sitting.depart("ann");
    sitting.arrive("ann", false);
    assert_eq!(sitting.game()["turn"]["clock"]["left_ms"], 5000);
}

#[test]
fn a_move_made_during_autoplays_pause_wins_and_takes_the_seat_back() {
    let mut sitting = Sitting::playing(json!({}));
    sitting.say("ann", json!({"type": "autoplay", "on": true}));
    sitting.turns("1");
    sitting.wait(10_000);
    assert_eq!(
        sitting.game()["history"],
        json!([{"seat": 0, "action": {"type": "bid", "bid": 1}}])
    );
    assert_eq!(sitting.seats("autoplay"), json!([null, null, null]));
}

#[test]
fn a_game_that_keeps_nobody_waiting_stands_still_for_a_day() {
    let mut sitting = against_bots(json!({"rules": {"auction": "none"}}));
    sitting.depart("ann");
    sitting.arrive("fan", false);
    sitting.wait(86_399_000);
    assert_eq!(sitting.moves_made(), 0);
    sitting.arrive("ann", false);
    assert_eq!(sitting.game()["turn"]["clock"]["left_ms"], 30_000);
    sitting.depart("ann");
    sitting.wait(86_700_000);
    assert_eq!(sitting.finished.len(), 1, "an abandoned game is played out");
    assert_eq!(
        column(&sitting.game()["result"]["seats"], "autoplayed"),
        json!([true, false, false])
    );
}

#[test]
fn after_a_restart_the_grace_starts_when_the_first_player_is_back() {
    let mut sitting = Sitting::playing(json!({}));
    sitting.restart();
    sitting.wait(120_000);
    sitting.arrive("bob", false);
    sitting.wait(14_000);
    assert_eq!((sitting.moves_made(), sitting.seats("autoplay")), (0, json!([null, null, null])));
    sitting.wait(1000);
    assert_eq!(sitting.seats("autoplay"), json!(["away", null, "away"]));
}

/// How long the bots take over each move, while Ann passes whenever she may.
fn pauses(pace: &str) -> Vec<u64> {
    let mut sitting = against_bots(json!({"pace": pace, "rules": {"auction": "none"}}));
    while sitting.finished.is_empty() {
        sitting.wait(10 * PAUSE);
        if let Some(action) = sitting.state("ann")["me"]["actions"].get(0) {
            sitting.act(action.clone()).unwrap();
        }
    }
    let by_bot = |pair: &&[(u64, Value)]| pair[1].1["type"] == "action" && pair[1].1["seat"] != 0;
    sitting.events.windows(2).filter(by_bot).map(|pair| pair[1].0 - pair[0].0).collect()
}

#[test]
fn bots_pause_unevenly_and_less_at_a_fast_table() {
    let (normal, fast) = (pauses("normal"), pauses("fast"));
    assert!(normal.iter().all(|pause| (PAUSE / 2..5 * PAUSE).contains(pause)), "{normal:?}");
    assert!(normal.iter().collect::<std::collections::HashSet<_>>().len() > 5);
    assert_eq!(normal.len(), fast.len());
    assert!(normal.iter().zip(fast).all(|(normal, fast)| fast < normal / 2));
}

#[test]
fn a_bot_with_no_choice_pauses_as_long_as_one_with_a_choice() {
    let pause_holding = |hand| {
        let mut sitting =
            Sitting::new(json!({"settings": {"rules": "rlcard"}, "bots": ["normal", "normal"]}));
        sitting.next_deal = Some(deal("3456789TJQKAAAA22", hand, "345"));
        sitting.say("ann", json!({"type": "ready", "ready": true}));
        sitting.turns("=2");
        sitting.wait(5000);
        let (time, event) = sitting.events.iter().find(|(_, event)| event["seat"] == 1).unwrap();
        assert_eq!(event["type"], "action");
        *time
    };
    assert_eq!(pause_holding("33445566778899TTJ"), pause_holding("33445566778899TBR"));
}

#[test]
fn a_bot_that_fails_costs_one_decision_and_a_late_one_costs_nothing() {
    let mut sitting = Sitting::playing(json!({}));
    let autoplay = serde_json::from_value(json!({"type": "autoplay", "on": true})).unwrap();
    sitting.input(Input::Command("ann".into(), autoplay)).unwrap();
    let Wanted::Decision(question) = sitting.table.wanted(0) else { panic!("no bot is asked") };
    sitting.input(Input::Decision(question.fallback())).unwrap();
    sitting.wait(5000);
    assert_eq!(
        sitting.game()["history"],
        json!([{"seat": 0, "action": {"type": "bid", "bid": 0}}])
    );
    assert_eq!(sitting.input(Input::Decision(question.decide())).unwrap_err().code(), "stale");
}
