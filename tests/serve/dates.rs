//! Time that passes between restarts, and a system clock that is wrong for a while.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::database::Database;
use crate::process::{Server, eventually};
use crate::socket::Socket;

const HOUR: u64 = 60 * 60_000;
const YEAR: u64 = 365 * 24 * HOUR;

fn date() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as u64
}

fn state(database: &mut Database, room: &str) -> Value {
    database.texts("SELECT state FROM rooms WHERE code = $1", &[room])[0].parse().unwrap()
}

#[test]
fn a_restart_gives_a_new_day_only_to_a_room_that_somebody_was_in() {
    let mut server = Server::start("");
    let ann = server.guest("Ann");
    let [abandoned, recent, misdated, occupied] = [(); 4].map(|()| server.room(&ann, json!({})));
    let mut database = Database::open(&server.folder);
    let mut is_vacant = |room: &str| state(&mut database, room)["vacated"].is_u64();
    let _socket = Socket::join(server.address, &ann, &occupied, false);
    let visit = Socket::join(server.address, &ann, &abandoned, false);
    eventually("the arrivals", || !is_vacant(&occupied) && !is_vacant(&abandoned));
    drop(visit);
    eventually("the departure", || is_vacant(&abandoned));
    server.kill();

    let lately = date() - 23 * HOUR;
    let dates = [(&abandoned, date() - 25 * HOUR), (&recent, lately), (&misdated, date() + YEAR)];
    for (room, vacated) in dates {
        let mut state = state(&mut database, room);
        state["vacated"] = vacated.into();
        database.run("UPDATE rooms SET state = $1 WHERE code = $2", &[&state.to_string(), room]);
    }
    server.restart();
    eventually("one room to close", || database.count("rooms") == 3);
    for room in [&occupied, &misdated] {
        eventually("a new day", || {
            let vacated = state(&mut database, room)["vacated"].as_u64();
            vacated.is_some_and(|vacated| vacated.abs_diff(date()) < HOUR)
        });
    }
    assert_eq!(state(&mut database, &recent)["vacated"], lately);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs libfaketime: .ci/postgres"]
fn a_clock_that_jumps_a_year_ahead_and_back_leaves_no_trace() {
    use crate::process::serve;
    use crate::socket::Party;

    let folder = crate::database::new_folder();
    let offset = folder.path().join("offset");
    let set_clock = |by: &str| {
        let draft = offset.with_extension("new");
        std::fs::write(&draft, by).unwrap();
        std::fs::rename(draft, &offset).unwrap();
    };
    set_clock("+0");
    let mut command = serve(folder.path());
    command.env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1");
    command.env("FAKETIME_TIMESTAMP_FILE", &offset);
    command.envs([("FAKETIME_NO_CACHE", "1"), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")]);
    let server = Server::run(&mut command, folder);
    let mut party = Party::playing(&server, "standard");
    let ann = party.guests[0].clone();
    let waiting = server.room(&ann, json!({}));

    set_clock("+365d");
    let offer = server.call("POST /me/transfers", &ann.token, Value::Null);
    party.take_turn();
    set_clock("+0");

    let mut database = Database::open(&server.folder);
    let mut read_date = |sql| database.texts(sql, &[])[0].parse::<u64>().unwrap();
    assert!(read_date("SELECT CAST(expires AS TEXT) FROM transfers") > date() + YEAR / 2);
    let taken = server.call("POST /transfers", "", json!({"code": offer["code"]}));
    assert_eq!(taken["error"]["code"], "bad_transfer");
    while !party.is_over() {
        party.take_turn();
    }
    assert!(read_date("SELECT CAST(finished AS TEXT) FROM games").abs_diff(date()) < HOUR);
    assert_eq!(server.get(&format!("/rooms/{waiting}"), &ann)["room"]["code"], waiting);
}
