//! The database as the first release wrote it, which is never made again. It has a game finished and
//! the next under way, and an import, puzzles and a practice room.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::database::database_file;
use crate::process::{Guest, Server, text};
use crate::socket::{Socket, is_won};

pub(crate) fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(database_file(&folder), include_bytes!("frozen/v1.sqlite")).unwrap();
    folder
}

pub(crate) fn assert_answers(server: &Server) {
    let then: Value = serde_json::from_str(include_str!("frozen/v1.json")).unwrap();
    let [player, student] = ["player", "student"].map(|who| {
        let guest = Guest { token: text(&then[who]["token"]), id: String::new() };
        for (path, answer) in then[who]["answers"].as_object().unwrap() {
            assert_keeps(&server.get(path, &guest), answer);
        }
        guest
    });
    let state = &then["player"]["state"];
    let mut socket = Socket::join(server.address, &player, &text(&state["room"]["code"]), false);
    assert_keeps(&socket.state, state);
    socket.command(json!({"type": "autoplay", "on": true}));
    socket.until(is_won);
    assert_eq!(server.get("/me", &player)["stats"]["games"], 2);

    let mut socket = Socket::join(server.address, &student, &text(&then["student"]["room"]), false);
    let practice = &then["student"]["answers"]["/me/games"]["games"][0];
    assert_eq!(socket.autoplay_a_hand()["origin"], practice["origin"]);
}

/// Fields may be added to the protocol, but none may go or change.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, then)| assert_keeps(now.get(name).expect(name), then))
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().unwrap().len(), items.len());
            items.iter().enumerate().for_each(|(index, then)| assert_keeps(&now[index], then));
        }
        _ => assert_eq!(now, then),
    }
}

#[test]
fn the_first_releases_database_gives_the_first_releases_answers() {
    assert_answers(&Server::start_in(folder(), ""));
}
