//! How rooms are stored. The sample is never made again.

use dizhu_table::{Events, NewRoom, Player, Table};
use serde_json::{Value, json};

/// Double wild with no shuffle and secret doubling, in the middle of a hand.
const VERSION_2: &str = include_str!("room-v2.json");

#[test]
fn a_stored_room_of_version_2_opens_whole_and_only_with_variants() {
    let table = Table::restore_with_variants(VERSION_2, 0, 0).unwrap();
    let stored: Value = VERSION_2.parse().unwrap();
    let state = table.state(stored["owner"].as_str().unwrap(), 1, &Events::default(), false, 0);
    let state: Value = state.parse().unwrap();
    assert_eq!(state["game"]["wilds"], json!(["Q", "J"]));
    assert_eq!(state["game"]["seats"][0]["factor"], 4);
    assert_eq!(state["me"]["cards"].as_array().unwrap().len(), 12);
    assert_eq!(Table::restore(VERSION_2, 0, 0).unwrap_err().to_string(), "unknown format 2");
}

#[test]
fn a_room_whose_settings_are_of_another_game_than_its_hand_is_refused() {
    let mut stored: Value = VERSION_2.parse().unwrap();
    stored["settings"]["variant"] = "wild".into();
    let error = Table::restore_with_variants(&stored.to_string(), 0, 0).unwrap_err();
    assert!(error.to_string().contains("different games"), "{error}");
}

#[test]
fn a_classic_room_is_stored_as_version_1_even_by_a_table_with_variants() {
    let save = |request| {
        let ann = Player::new("ann".into(), "Ann").unwrap();
        Table::new("ROOM".into(), ann, request, 0, 0).unwrap().save()
    };
    let saved = save(NewRoom::default().with_variants());
    assert_eq!(saved, save(NewRoom::default()));
    let start = r#"{"format":1,"code":"ROOM","owner":"ann","settings":{"rules":{"solo_copies":"#;
    assert!(saved.starts_with(start), "{saved}");
    assert!(!saved.contains("variant") && !saved.contains("forced_bid"), "{saved}");
}
