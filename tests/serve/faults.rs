//! Bad networks, a killed server and a database that will not be written.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::database::{Database, postgres_url};
use crate::process::{Guest, Server, dial, text};
use crate::socket::{Party, Socket, is_my_turn, is_won};

const DELAY: Duration = Duration::from_millis(500);

/// A relay that delays each direction, and loses what is on its way when either end hangs up.
fn slow_link(server: SocketAddr) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let far = dial(server);
            carry(near.try_clone().unwrap(), far.try_clone().unwrap());
            carry(far, near);
        }
    });
    address
}

fn carry(mut from: TcpStream, mut to: TcpStream) {
    let (post, in_flight) = mpsc::channel::<(Instant, Vec<u8>)>();
    let other_end = to.try_clone().unwrap();
    thread::spawn(move || {
        let mut buffer = [0; 16_384];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let _ = post.send((Instant::now() + DELAY, buffer[..count].to_vec()));
        }
        let _ = other_end.shutdown(Shutdown::Both);
    });
    thread::spawn(move || {
        in_flight.iter().try_for_each(|(due, bytes)| {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes)
        })
    });
}

/// Plays a hand, repeating every act and losing some. Returns the action meant for each turn.
fn play_clumsily(link: SocketAddr, guest: &Guest, room: &str) -> BTreeMap<u64, Value> {
    let mut socket = Socket::join(link, guest, room, true);
    socket.send(&json!({"type": "ready", "ready": true}));
    let mut sent = BTreeMap::<u64, Value>::new();
    loop {
        let turn = |state: &Value| state["game"]["turn"]["number"].as_u64().unwrap();
        socket.until(|it| is_won(it) || is_my_turn(it) && !sent.contains_key(&turn(it)));
        if is_won(&socket.state) {
            assert!(sent.len() > 4, "the hand was too short to lose both an act and an answer");
            return sent.into_iter().map(|(turn, mut act)| (turn, act["action"].take())).collect();
        }
        let act = socket.boldest_act();
        // Every earlier act turns up again first, just when it could be taken for this turn's.
        sent.values().for_each(|late| socket.send(late));
        sent.insert(turn(&socket.state), act.clone());
        let numbered = socket.numbered(act.clone());
        [&numbered, &numbered, &act].into_iter().for_each(|copy| socket.send(copy));
        if sent.len().is_multiple_of(2) && sent.len() <= 4 {
            // The first drop loses the act, and the second only its answer.
            thread::sleep(if sent.len() == 2 { Duration::ZERO } else { DELAY * 3 / 2 });
            drop(socket);
            socket = Socket::join(link, guest, room, true);
            socket.send(&act);
        }
    }
}

#[test]
fn a_whole_game_survives_delay_duplicates_and_drops() {
    let server = Server::start("--seed 1");
    let [ann, bob, fan] = ["Ann", "Bob", "Fan"].map(|name| server.guest(name));
    let room = server.room(&ann, json!({"settings": {"clock": 0}, "bots": ["easy"]}));
    let (link, mut witness) =
        (slow_link(server.address), Socket::join(server.address, &fan, &room, false));
    let meant = thread::scope(|scope| {
        let room = &room;
        let players =
            [&ann, &bob].map(|guest| scope.spawn(move || play_clumsily(link, guest, room)));
        witness.until(is_won);
        players.map(|player| player.join().unwrap())
    });

    let states = witness.frames.iter().map(|frame| serde_json::from_str::<Value>(frame).unwrap());
    let states: Vec<_> = states.filter(|message| message["type"] == "state").collect();
    let mut played = [BTreeMap::new(), BTreeMap::new(), BTreeMap::new()];
    for pair in states.windows(2).filter(|pair| pair[1]["events"][0]["type"] == "action") {
        let (turn, event) = (&pair[0]["game"]["turn"], &pair[1]["events"][0]);
        let seat = event["seat"].as_u64().unwrap() as usize;
        played[seat].insert(turn["number"].as_u64().unwrap(), event["action"].clone());
    }
    assert_eq!([&played[0], &played[2]], meant.each_ref());
    for guest in [&ann, &bob] {
        assert_eq!(server.get("/me", guest)["stats"]["games"], 1);
    }
}

#[test]
fn a_killed_server_resumes_every_game_where_it_stood() {
    let mut server = Server::start("--seed 2");
    let mut party = Party::playing(&server, "casual");
    let loner = server.guest("Loner");
    let solo = server
        .room(&loner, json!({"bots": ["easy", "easy"], "ready": true, "settings": {"clock": 0}}));
    let mut lone_socket = Socket::join(server.address, &loner, &solo, false);
    lone_socket.until(is_my_turn);
    let standing = |socket: &Socket| ["room", "game", "me"].map(|part| socket.state[part].clone());

    let mut kills = 0;
    while !party.is_over() {
        party.take_turn();
        if party.sockets[0].moves_made() % 4 == 2 || party.is_over() {
            let before = party.sockets.each_ref().map(standing);
            server.restart();
            party = Party::join(&server, party.guests, party.room);
            assert_eq!(party.sockets.each_ref().map(standing), before);
            kills += 1;
        }
    }
    assert!(kills > 4);
    let scores = party.guests.each_ref().map(|guest| {
        let stats = &server.get("/me", guest)["stats"];
        assert_eq!(stats["games"], 1);
        stats["score"].as_i64().unwrap()
    });
    assert!(scores[0] != 0 && scores.iter().sum::<i64>() == 0);

    let mut resumed = Socket::join(server.address, &loner, &solo, false);
    assert_eq!(standing(&resumed), standing(&lone_socket));
    resumed.command(json!({"type": "autoplay", "on": true}));
    resumed.until(is_won);
}

#[test]
fn an_act_in_flight_at_a_kill_is_played_once_when_it_is_sent_again() {
    let mut server = Server::start("--seed 3");
    let mut party = Party::playing(&server, "standard");
    for moves in 1..=6 {
        let (act, seat) = (party.mover().boldest_act(), party.mover().state["me"]["seat"].as_u64());
        party.mover().send(&act);
        thread::sleep(Duration::from_micros(100 << moves));
        server.restart();
        party = Party::join(&server, party.guests, party.room);
        let socket = &mut party.sockets[seat.unwrap() as usize];
        let was_stored = socket.moves_made() == moves;
        assert_eq!(socket.ask(act.clone())["code"], json!(was_stored.then_some("stale")));
        assert_eq!(socket.moves_made(), moves);
        assert_eq!(socket.state["game"]["history"][moves - 1]["action"], act["action"]);
        party.catch_up();
    }
}

#[test]
fn what_cannot_be_stored_is_refused_and_never_announced() {
    let server = Server::start("--seed 4");
    let mut party = Party::playing(&server, "standard");
    let before = party.sockets.each_ref().map(|socket| socket.state.clone());
    let mut database = Database::open(&server.folder);
    database.run("BEGIN", &[]);
    database.run("UPDATE rooms SET created = created", &[]);
    let act = party.mover().boldest_act();
    assert_eq!(party.mover().ask(act)["code"], "storage");
    party.catch_up();
    assert_eq!(party.sockets.each_ref().map(|socket| socket.state.clone()), before);

    database.run("ROLLBACK", &[]);
    party.take_turn();
    assert_eq!(party.sockets[0].moves_made(), 1);
}

#[test]
fn a_game_is_counted_with_its_last_move_or_not_at_all() {
    let server = Server::start("--seed 4");
    let mut party = Party::playing(&server, "standard");
    let mut database = Database::open(&server.folder);
    let (spoil, mend) = match postgres_url(server.folder.path()) {
        Some(_) => (
            "ALTER TABLE players ADD CONSTRAINT broken CHECK (games = 0)",
            "ALTER TABLE players DROP CONSTRAINT broken",
        ),
        None => (
            "CREATE TRIGGER broken BEFORE UPDATE ON players BEGIN SELECT RAISE(ABORT, 'broken'); END",
            "DROP TRIGGER broken",
        ),
    };
    database.run(spoil, &[]);
    loop {
        let act = party.mover().boldest_act();
        if party.mover().ask(act)["code"] == "storage" {
            break;
        }
        party.catch_up();
    }
    let path = format!("/games/{}", text(&party.sockets[0].state["game"]["id"]));
    assert_eq!(server.get(&path, &party.guests[0])["error"]["code"], "not_found");

    database.run(mend, &[]);
    party.take_turn();
    assert!(party.is_over() && server.get(&path, &party.guests[0])["record"].is_object());
    assert_eq!(server.get("/me", &party.guests[2])["stats"]["games"], 1);
}
