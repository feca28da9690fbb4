//! Kills at any moment, a full disk, and a database that cannot be reached.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::database::{Database, folder_for, new_postgres};
use crate::process::{Server, eventually};
use crate::regulars::Regulars;
use crate::socket::{Party, Socket};

#[test]
fn a_hundred_kills_at_random_moments_lose_no_acknowledged_move() {
    let mut server = Server::start("--no-api --people-per-address 1000");
    let mut tables = [(); 2].map(|()| Regulars::gather(&server));
    for kill in 0..100_u64 {
        let (address, has_moved) = (server.address, AtomicBool::new(false));
        thread::scope(|scope| {
            let players = tables.each_mut().map(|table| {
                let (before, has_moved) = (table.moves(), &has_moved);
                scope.spawn(move || {
                    table.play([address; 3], |table| {
                        has_moved.fetch_or(table.moves() > before + 1, Ordering::SeqCst);
                        true
                    })
                })
            });
            // However slow the machine, each kill lands among the moves.
            while !has_moved.load(Ordering::SeqCst) && !players.iter().all(|it| it.is_finished()) {
                thread::sleep(Duration::from_millis(1));
            }
            thread::sleep(Duration::from_micros(kill * 7919 % 10_000));
            server.kill();
        });
        assert!(has_moved.into_inner(), "play did not resume after kill {kill}");
        server.restart();
    }
    let moves: usize = tables.iter().map(Regulars::moves).sum();
    let games: usize = tables.into_iter().map(|table| table.audit(&server)).sum();
    println!("{moves} moves and {games} games");
}

/// While the database fails, the server must say so and announce nothing.
fn assert_refuses(server: &Server, party: &mut Party) {
    let before = party.sockets.each_ref().map(|socket| socket.state["game"].clone());
    let act = party.mover().boldest_act();
    let answer = party.mover().ask(act);
    assert_eq!(answer["code"], "storage");
    assert_eq!(answer["message"], "the server could not save that: try again");
    party.catch_up();
    assert_eq!(party.sockets.each_ref().map(|socket| socket.state["game"].clone()), before);
    assert_eq!(server.http("POST /tables/v1/players", &[], "").refusal(), (503, "storage".into()));
    assert_eq!(["/healthz", "/readyz"].map(|path| server.status(path)), [200, 503]);
}

fn assert_recovers(server: &Server, party: &mut Party) {
    eventually("readiness", || server.status("/readyz") == 200);
    while !party.is_over() {
        party.take_turn();
    }
    assert_eq!(server.get("/me", &party.guests[0])["stats"]["games"], 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_moves_until_there_is_room() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    // A limit on the size of files fails every write, the log's too, and needs no privilege.
    let folder = tempfile::TempDir::new().unwrap();
    let mut serve = crate::process::serve(folder.path());
    let server = Server::run(serve.stderr(tempfile::tempfile().unwrap()), folder);
    let limit = |current| {
        let maximum = rustix::process::getrlimit(Resource::Fsize).maximum;
        let limit = Rlimit { current: Option::or(current, maximum), maximum };
        prlimit(Some(Pid::from_child(&server.child)), Resource::Fsize, limit).unwrap();
    };
    let mut party = Party::playing(&server, "standard");
    party.take_turn();
    limit(Some(0));
    assert_refuses(&server, &mut party);
    assert_eq!(server.get("/me", &party.guests[0])["stats"]["games"], 0, "reading still works");
    limit(None);
    assert_recovers(&server, &mut party);
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Up,
    Down,
    /// The next room to be stored gets through, and the answer does not.
    LosesAnAnswer,
}

/// A server whose line to PostgreSQL can fail.
fn server_on_a_line(url: &str) -> (Server, Arc<Mutex<Line>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = url.split(['@', '/']).nth(3).expect("a URL with a user and a port").to_owned();
    let url = url.replace(&host, &listener.local_addr().unwrap().to_string()) + "&sslmode=disable";
    let line = Arc::new(Mutex::new(Line::Up));
    let shared = Arc::clone(&line);
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let (far, is_deaf) = (TcpStream::connect(&host).unwrap(), Arc::<AtomicBool>::default());
            let (line, deafen) = (Arc::clone(&shared), Arc::clone(&is_deaf));
            carry(&near, &far, move |bytes| {
                let mut line = line.lock().unwrap();
                let is_room = String::from_utf8_lossy(bytes).contains(r#""chairs":"#);
                if *line == Line::LosesAnAnswer && is_room {
                    *line = Line::Up;
                    deafen.store(true, Ordering::SeqCst);
                }
                *line != Line::Down
            });
            carry(&far, &near, move |_| !is_deaf.load(Ordering::SeqCst));
        }
    });
    (Server::start_in(folder_for(&url), "--metrics-address 127.0.0.1:0"), line)
}

/// Cuts the connection at the first bytes that may not pass.
fn carry(from: &TcpStream, to: &TcpStream, may_pass: impl Fn(&[u8]) -> bool + Send + 'static) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut buffer = [0; 16_384];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            if !may_pass(&buffer[..count]) || to.write_all(&buffer[..count]).is_err() {
                break;
            }
        }
        let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
    });
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn a_database_out_of_reach_refuses_moves_until_it_is_back() {
    let (server, line) = server_on_a_line(&new_postgres());
    let mut party = Party::playing(&server, "standard");
    party.take_turn();
    *line.lock().unwrap() = Line::Down;
    assert_refuses(&server, &mut party);
    *line.lock().unwrap() = Line::Up;
    assert_recovers(&server, &mut party);
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn a_move_whose_commit_went_unanswered_is_played_once() {
    let (server, line) = server_on_a_line(&new_postgres());
    let mut party = Party::playing(&server, "standard");
    party.take_turn();
    let (act, seat) = (party.mover().boldest_act(), party.mover().state["me"]["seat"].as_u64());
    *line.lock().unwrap() = Line::LosesAnAnswer;
    assert_eq!(party.mover().ask(act.clone())["code"], "storage");
    let bye = party.mover().next_of("bye");
    assert_eq!((&bye["code"], &bye["retry"]), (&json!("moved"), &Value::Bool(true)));

    party = Party::join(&server, party.guests, party.room);
    let socket = &mut party.sockets[seat.unwrap() as usize];
    assert_eq!(socket.state["game"]["history"][1]["action"], act["action"]);
    assert_eq!(socket.ask(act)["code"], "stale");
    assert_recovers(&server, &mut party);
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn a_server_that_is_cut_off_sends_its_players_to_the_others() {
    let url = new_postgres();
    let other = Server::start_in(folder_for(&url), "");
    let (server, line) = server_on_a_line(&url);
    let mut party = Party::playing(&server, "standard");
    // By the second renewal of its lease, it has taken the roll and knows that it is not alone.
    let mut database = Database::open(&other.folder);
    for _ in 0..2 {
        let mut lease = || {
            let select = "SELECT expires::text FROM servers JOIN rooms ON owner = id";
            database.texts(select, &[])
        };
        let before = lease();
        eventually("a renewal", || lease() != before);
    }
    *line.lock().unwrap() = Line::Down;
    let bye = party.mover().next_of("bye");
    assert_eq!((&bye["code"], &bye["retry"]), (&json!("moved"), &Value::Bool(true)));
    assert_recovers(&other, &mut Party::join(&other, party.guests, party.room));
}

#[test]
fn a_room_that_is_owned_but_not_running_is_resumed_with_nobody_asking() {
    let server = Server::start("--metrics-address 127.0.0.1:0");
    let ann = server.guest("Ann");
    let room = server.room(&ann, json!({}));
    let _socket = Socket::join(server.address, &ann, &room, false);
    Database::open(&server.folder).run(
        "INSERT INTO rooms (code, epoch, owner, created, state)
         SELECT 'K7M2QX9D', 0, owner, created, replace(state, code, 'K7M2QX9D') FROM rooms",
        &[],
    );
    eventually("the second room", || server.metric("dizhu_rooms") == 2.0);
}
