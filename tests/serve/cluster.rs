//! Several servers on one PostgreSQL database.

use std::net::SocketAddr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::database::{Database, folder_for, new_postgres};
use crate::process::{Server, eventually, text};
use crate::regulars::Regulars;
use crate::socket::{Party, Socket, is_my_turn};

/// They start together, so they also race to make the tables.
fn cluster<const N: usize>() -> [Server; N] {
    let (url, options) =
        (new_postgres(), "--no-api --people-per-address 1000 --metrics-address 127.0.0.1:0");
    thread::scope(|scope| {
        let starts = [(); N].map(|()| scope.spawn(|| Server::start_in(folder_for(&url), options)));
        starts.map(|start| start.join().unwrap())
    })
}

/// Ends the players' loops even if the test fails, or it would wait for them for ever.
struct Curtain<'a>(&'a AtomicBool);

impl Drop for Curtain<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::SeqCst);
    }
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn three_servers_lose_no_move_when_one_is_killed_and_another_frozen_and_woken() {
    let mut servers = cluster::<3>();
    let mut tables = servers.each_ref().map(Regulars::gather);
    let addresses = servers.each_ref().map(|server| server.address);
    // What a load balancer would know.
    let healthy = Mutex::new(addresses.to_vec());
    let (moves, is_over) = ([const { AtomicUsize::new(0) }; 3], AtomicBool::new(false));
    let all_play_on = |after: &str| {
        let (began, before) =
            (Instant::now(), moves.each_ref().map(|it| it.load(Ordering::SeqCst)));
        let has_moved = |table: usize| moves[table].load(Ordering::SeqCst) > before[table] + 3;
        eventually(after, || (0..3).all(has_moved));
        println!("every table played on {:.1?} after {after}", began.elapsed());
    };
    thread::scope(|scope| {
        let _curtain = Curtain(&is_over);
        for (table, moves) in tables.iter_mut().zip(&moves) {
            let (healthy, is_over) = (&healthy, &is_over);
            scope.spawn(move || {
                while !is_over.load(Ordering::SeqCst) {
                    let known: Vec<SocketAddr> = healthy.lock().unwrap().clone();
                    table.play([0, 1, 2].map(|seat| known[seat % known.len()]), |table| {
                        moves.store(table.moves(), Ordering::SeqCst);
                        thread::sleep(Duration::from_millis(100));
                        !is_over.load(Ordering::SeqCst) && *healthy.lock().unwrap() == known
                    });
                    thread::sleep(Duration::from_millis(100));
                }
            });
        }
        all_play_on("the start");

        servers[0].kill();
        *healthy.lock().unwrap() = addresses[1..].to_vec();
        all_play_on("the kill");

        assert!(servers[1].metric("dizhu_rooms") >= 1.0);
        servers[1].signal("STOP");
        *healthy.lock().unwrap() = addresses[2..].to_vec();
        all_play_on("the freeze");
        assert_eq!(servers[2].metric("dizhu_rooms"), 3.0);

        servers[1].signal("CONT");
        *healthy.lock().unwrap() = addresses[1..].to_vec();
        eventually("its rooms to be given up", || servers[1].metric("dizhu_rooms") == 0.0);
        all_play_on("the waking");
    });
    assert!(servers[1].metric("dizhu_leases_lost_total") >= 1.0);
    // The woken server reads everything from the database, with nobody's memory to hide a loss.
    servers[2].stop();
    tables.into_iter().for_each(|table| assert!(table.audit(&servers[1]) > 0));
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn a_server_that_wakes_cannot_play_a_move_that_was_waiting_for_it() {
    let [old, mut new] = cluster();
    let mut before = Party::playing(&old, "standard");
    let bold = before.mover().boldest_act();
    let mut relayed = Socket::join(new.address, &before.guests[0], &before.room, false);
    old.signal("STOP");
    let waiting = before.mover().numbered(bold.clone());
    before.mover().send(&waiting);
    let bye = relayed.next_of("bye");
    assert_eq!((&bye["code"], &bye["retry"]), (&json!("moved"), &json!(true)));

    let mut after = Party::join(&new, before.guests.clone(), before.room.clone());
    let meek = json!({"type": "bid", "bid": 0});
    assert_ne!(meek, bold["action"]);
    after.mover().command(json!({"type": "act", "turn": bold["turn"], "action": meek}));
    old.signal("CONT");
    let mover = before.mover();
    assert_eq!(mover.next_of("bye")["retry"], true);
    assert!(mover.moves_made() == 0 && is_my_turn(&mover.state));

    eventually("a new lease", || {
        old.metric("dizhu_leases_lost_total") > 0.0 && old.status("/readyz") == 200
    });
    new.stop();
    let last = Party::join(&old, before.guests, before.room);
    assert_eq!(last.sockets[0].state["game"]["history"][0]["action"], meek);
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn every_server_shows_and_reaches_every_room() {
    let [near, far] = cluster();
    let [ann, bob] = ["Ann", "Bob"].map(|name| near.guest(name));
    let room = far.room(&ann, json!({"settings": {"public": true}}));
    let mut host = Socket::join(far.address, &ann, &room, false);
    let mut guest = Socket::join(near.address, &bob, &room.to_lowercase(), true);
    let summary = far.get(&format!("/rooms/{room}"), &ann)["room"].take();
    assert_eq!(summary["seats"][1]["player"]["name"], "Bob");
    assert_eq!(near.get(&format!("/rooms/{room}"), &bob)["room"], summary);
    assert_eq!(near.get("/rooms", &bob)["rooms"], json!([summary]));
    assert_eq!(near.get("/me", &bob)["rooms"], json!([summary]));

    guest.command(json!({"type": "language", "language": "zh"}));
    host.command(json!({"type": "chat", "phrase": "nice"}));
    assert_eq!(guest.next_of("chat")["text"], "打得漂亮！");
    assert_eq!(guest.ask(json!({"type": "clear", "seat": 0}))["message"], "只有房主可以这样做");
    assert_eq!(guest.ask(json!({"type": "shrug"}))["code"], "bad_message");
    near.call("PATCH /me", &bob.token, json!({"name": "Bobby"}));
    host.until(|state| state["room"]["seats"][1]["player"]["name"] == "Bobby");
    guest.command(json!({"type": "leave"}));
    assert_eq!(guest.next_of("bye")["code"], "left");
    host.until(|state| state["room"]["seats"][1].is_null());

    // A sixth room on one server costs the oldest seat, on another.
    (0..5).for_each(|_| drop(near.room(&ann, json!({}))));
    host.until(|state| state["me"]["seat"].is_null());
    assert_eq!(far.get("/me", &ann)["rooms"].as_array().unwrap().len(), 5);

    assert_eq!(near.delete(&ann), 204);
    assert_eq!(host.next_of("bye")["code"], "removed");
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn a_server_that_is_stopped_hands_its_rooms_over_without_waiting_for_its_lease() {
    let [mut old, new] = cluster();
    let mut party = Party::playing(&old, "standard");
    party.take_turn();
    let game = party.sockets[0].state["game"].clone();
    old.stop();
    assert_eq!(Database::open(&new.folder).count("servers"), 1);
    assert_eq!(Party::join(&new, party.guests, party.room).sockets[0].state["game"], game);
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn a_peer_address_answers_only_to_its_secret() {
    use std::io::{Read, Write};

    let [server] = cluster();
    let ann = server.guest("Ann");
    let room = server.room(&ann, json!({}));
    let mut database = Database::open(&server.folder);
    let [address, secret] = ["address", "secret"]
        .map(|column| database.texts(&format!("SELECT {column} FROM servers"), &[]).concat());
    let ask = |secret: &str| {
        let (mut stream, mut answer) =
            (crate::process::dial(address.parse().unwrap()), String::new());
        let call = json!({"Errand": {"Seating": {"player": ann.id}}});
        stream.write_all(format!("{secret}{call}\n").as_bytes()).unwrap();
        let _ = stream.read_to_string(&mut answer);
        answer
    };
    let listings: Value = serde_json::from_str(&ask(&secret)).unwrap();
    assert_eq!(text(&listings[0]["summary"]["code"]), room);
    assert_eq!(ask(&"0".repeat(secret.len())), "");
}
