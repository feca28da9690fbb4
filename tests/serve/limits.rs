//! A greedy or slow client hurts only itself.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::process::{Server, dial, eventually, text};
use crate::socket::{Party, Socket};

/// More than any burst below allows, even if a busy machine gives it minutes to refill.
const PLENTY: usize = 1000;

#[test]
fn a_game_goes_on_beside_a_flood_and_a_client_that_never_reads() {
    let server = Server::start("--seed 8");
    let mut party = Party::playing(&server, "standard");
    let [mut flooder, _deaf] = ["Flood", "Deaf"]
        .map(|name| Socket::join(server.address, &server.guest(name), &party.room, false));
    (0..PLENTY).for_each(|_| flooder.send(&json!({"type": "ping"})));
    while !party.is_over() {
        party.take_turn();
    }
    assert_eq!(flooder.next_of("error")["code"], "rate_limited");
}

#[test]
fn chat_and_changes_have_a_rate_for_each_player() {
    let server = Server::start("");
    let mut party = Party::playing(&server, "standard");
    for (message, burst) in [
        (json!({"type": "chat", "phrase": "hurry"}), 8),
        (json!({"type": "autoplay", "on": false}), 59),
    ] {
        let mut answers = (0..200).map(|_| party.sockets[0].ask(message.clone()));
        assert!(answers.position(|answer| answer["code"] == "rate_limited").unwrap() >= burst);
        party.sockets[1].command(message);
    }
}

#[test]
fn an_address_has_a_share_of_the_sockets_and_a_trusted_proxy_names_the_address() {
    let server = Server::start("--people-per-address 1 --max-sockets 12 --trust-proxy 127.0.0.1");
    let open = |chain: &str| Socket::open(server.address, &[("x-forwarded-for", chain)]);
    let home = [1, 2, 3, 4].map(|device| open(&format!("2001:db8::{device}")).unwrap());
    assert_eq!(open("2001:db8::5").err(), Some(503), "one /64 is one address");
    assert_eq!(open("192.0.2.9, 2001:db8::1").err(), Some(503), "a client cannot name its own");
    let _others: Vec<_> = (1..=8).map(|host| open(&format!("192.0.2.{host}")).unwrap()).collect();
    assert_eq!(open("192.0.2.9").err(), Some(503), "the server is full");

    for mut socket in home {
        socket.wire.close(None).unwrap();
        let _ = socket.wire.get_mut().read_to_end(&mut Vec::new());
    }
    assert!(open("2001:db8::5").is_ok());
}

#[test]
fn every_proxy_in_a_trusted_network_is_believed_and_no_other() {
    let server =
        Server::start("--people-per-address 1 --trust-proxy 127.0.0.0/8 --trust-proxy 10.0.0.0/8");
    let open = |chain: &str| Socket::open(server.address, &[("x-forwarded-for", chain)]);
    let _home = [1, 2, 3, 4].map(|proxy| open(&format!("192.0.2.1, 10.{proxy}.0.1")).unwrap());
    assert_eq!(open("192.0.2.1, 10.5.0.1").err(), Some(503));
    assert!(open("192.0.2.1, 198.51.100.1").is_ok());
}

#[test]
fn without_a_trusted_proxy_a_forwarded_address_is_not_believed() {
    let server = Server::start("--people-per-address 1");
    let create = |host| {
        server.http("POST /tables/v1/players", &[&format!("X-Forwarded-For: 192.0.2.{host}")], "")
    };
    let refused = (1..20).map(create).enumerate().find(|(_, response)| response.status != 200);
    let (allowed, response) = refused.unwrap();
    assert_eq!(
        (response.refusal(), response.header("retry-after")),
        ((429, "rate_limited".into()), Some("5"))
    );
    assert!(allowed >= 4);
}

#[test]
fn guessing_is_slowed_but_a_player_at_the_same_address_gets_back_in() {
    let server = Server::start("--people-per-address 1");
    let ann = server.guest("Ann");
    let room = server.room(&ann, json!({}));
    let mut guesses =
        (0..PLENTY).map(|_| server.get("/rooms/00000000", &ann)["error"]["code"].take());
    assert!(guesses.any(|code| code == "rate_limited"));
    let guess =
        || Socket::open(server.address, &[]).map(|it| it.hello(&ann, "00000000", true).next());
    assert!((0..20).any(|_| guess().is_ok_and(|bye| bye["code"] == "rate_limited")));
    let socket = (0..PLENTY).find_map(|_| Socket::open(server.address, &[]).ok()).unwrap();
    assert_eq!(socket.hello(&ann, &room, false).next()["type"], "welcome");
}

#[test]
fn a_full_server_turns_new_rooms_away_and_one_player_cannot_fill_it() {
    let server = Server::start("--max-rooms 7");
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let oldest = server.room(&ann, json!({}));
    let mut watcher = Socket::join(server.address, &bob, &oldest, false);
    (0..5).for_each(|_| drop(server.room(&ann, json!({}))));
    watcher.until(|state| state["room"]["seats"][0].is_null());
    assert_eq!(server.get("/me", &ann)["rooms"].as_array().unwrap().len(), 5);

    server.room(&bob, json!({}));
    let create = || server.call("POST /rooms", &bob.token, Value::Null);
    assert_eq!(create()["error"]["code"], "busy");
    watcher.command(json!({"type": "leave"}));
    let has_room_again = (0..100).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        create()["code"].is_string()
    });
    assert!(has_room_again);
    assert_eq!(server.get(&format!("/rooms/{oldest}"), &bob)["error"]["code"], "no_room");
}

#[test]
fn rooms_that_are_made_at_once_leave_their_maker_five_seats() {
    let server = Server::start("");
    let ann = server.guest("Ann");
    std::thread::scope(|scope| {
        for _ in 0..20 {
            scope.spawn(|| server.room(&ann, json!({})));
        }
    });
    eventually("five seats", || server.get("/me", &ann)["rooms"].as_array().unwrap().len() == 5);
}

#[test]
fn games_against_bots_do_not_cost_a_player_their_seat_among_friends() {
    let server = Server::start("");
    let ann = server.guest("Ann");
    let family = server.room(&ann, json!({}));
    let quick_game = || server.room(&ann, json!({"bots": ["easy", "easy"]}));
    let mut first = Socket::join(server.address, &ann, &quick_game(), false);
    (0..4).for_each(|_| drop(quick_game()));
    first.until(|state| state["me"]["seat"].is_null());
    assert_eq!(text(&server.get("/me", &ann)["rooms"][4]["code"]), family);
}

#[cfg(unix)]
#[test]
fn a_low_limit_on_open_files_is_raised() {
    let folder = tempfile::TempDir::new().unwrap();
    let (serve, mut shell) =
        (crate::process::serve(folder.path()), std::process::Command::new("sh"));
    shell.args(["-c", r#"ulimit -Sn 40 && exec "$0" "$@""#]);
    let server = Server::run(shell.arg(serve.get_program()).args(serve.get_args()), folder);
    let [ann, bob] = ["Ann", "Bob"].map(|name| server.guest(name));
    let mut socket = Socket::join(server.address, &ann, &server.room(&ann, json!({})), false);
    let mut idle: Vec<_> = (0..60).map(|_| Socket::open(server.address, &[]).unwrap()).collect();
    // Had the server run out, it would have got this far only by timing the first ones out.
    assert_eq!(
        idle.remove(0).hello(&bob, &text(&socket.state["room"]["code"]), true).next()["type"],
        "welcome"
    );
    socket.command(json!({"type": "ready", "ready": true}));
}

#[test]
fn an_address_has_a_share_of_the_connections_and_a_head_has_a_size() {
    let server = Server::start("--people-per-address 1");
    let status = |size| server.http("GET /", &[&format!("X-Pad: {}", "a".repeat(size))], "").status;
    assert_eq!([status(30_000), status(33_000)], [200, 431]);

    let is_served = |mut stream: &TcpStream| {
        let _ = stream.write_all(b"GET /healthz HTTP/1.1\r\n\r\n");
        stream.read(&mut [0]).is_ok_and(|count| count > 0)
    };
    let kept: Vec<_> = (0..12).map(|_| dial(server.address)).filter(is_served).collect();
    assert_eq!(kept.len(), 8);
}

#[test]
fn connections_that_stall_are_closed_and_one_that_only_rests_is_kept() {
    let server = Server::start("");
    let ann = server.guest("Ann");
    let room = server.room(&ann, json!({}));
    let mut no_hello = Socket::open(server.address, &[]).unwrap();
    let mut no_pongs = Socket::join(server.address, &ann, &room, false);
    let mut resting = dial(server.address);
    resting.write_all(b"GET /healthz HTTP/1.1\r\n\r\n").unwrap();
    let halves = [
        "GET / HTTP/1.1\r\n",
        "POST /tables/v1/players HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{",
    ];
    let stalled = halves.map(|half| {
        let mut stream = dial(server.address);
        stream.write_all(half.as_bytes()).unwrap();
        stream
    });
    for mut stream in stalled {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    assert_eq!(no_hello.next()["code"], "too_slow");
    // Reading beneath the WebSocket leaves the server's pings unanswered.
    let mut unread = Vec::new();
    no_pongs.wire.get_mut().read_to_end(&mut unread).unwrap();
    assert!(String::from_utf8_lossy(&unread).contains("too_slow"));

    resting.write_all(b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
    let mut answers = String::new();
    resting.read_to_string(&mut answers).unwrap();
    assert_eq!(answers.matches("200 OK").count(), 2);
}
