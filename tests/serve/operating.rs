//! Settings from the environment, the log and the metrics.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::net::TcpListener;

use dizhu_rules::{Deal, Game, Rules};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::database::{Database, database_file, new_folder, postgres_url};
use crate::process::{Server, dizhu, eventually, outcome, serve, text};
use crate::socket::{Party, Socket};

#[test]
fn a_variable_gives_an_option_unless_the_command_line_overrides_it() {
    let folder = TempDir::new().unwrap();
    let mut command = dizhu();
    command.args(["serve", "--max-sockets", "7", "--host", "127.0.0.1"]).envs([
        ("DIZHU_DATA", folder.path().to_str().unwrap()),
        ("DIZHU_MAX_ROOMS", " 5\r\n"),
        ("DIZHU_MAX_SOCKETS", "overridden"),
        ("DIZHU_LAN", "true"),
        ("DIZHU_NO_API", "Yes"),
        ("DIZHU_API_ONLY", "0"),
        ("DIZHU_PUBLIC_URL", ""),
        ("DIZHU_TRUST_PROXY", "192.0.2.1, 192.0.2.2"),
        ("DIZHU_METRICS_ADDRESS", "127.0.0.1:0"),
    ]);
    let server = Server::run(&mut command, folder);
    assert!(database_file(&server.folder).exists());
    assert_eq!(
        ["dizhu_rooms_limit", "dizhu_sockets_limit"].map(|it| server.metric(it)),
        [5.0, 7.0]
    );
    assert_eq!(server.status("/api/docs"), 404);
    let rooms = outcome(dizhu().args(["admin", "rooms"]).env("DIZHU_DATA", server.folder.path()));
    assert_eq!(rooms.as_deref(), Ok(""));
}

#[test]
fn a_wrong_variable_is_named_and_spoils_no_other_command() {
    let folder = TempDir::new().unwrap();
    for (name, value, cause) in [
        ("DIZHU_PORT", "tcp://10.0.0.1:1991", "DIZHU_PORT: invalid value"),
        ("DIZHU_LAN", "perhaps", "DIZHU_LAN: give true or false"),
        ("DIZHU_LOG", "loud", "DIZHU_LOG: invalid value"),
        ("DIZHU_DATABASE", "", "give the database as postgres://"),
    ] {
        let variables = [(name, value), ("DIZHU_DATA", folder.path().to_str().unwrap())];
        let complaint = outcome(dizhu().arg("serve").envs(variables)).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
        assert!(outcome(dizhu().args(["classify", "33"]).envs(variables)).is_ok());
    }
}

#[test]
fn no_complaint_or_help_quotes_the_databases_password() {
    // It hangs up on whoever calls.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || listener.incoming().for_each(drop));
    for (url, cause) in [
        (
            format!("postgres://ann:hunter2@{address}/cards"),
            "cannot open the database in postgres://127",
        ),
        (format!("postgres://{address}/cards?pasword=hunter2"), "unknown parameter, \"pasword\""),
        (format!("postgres://ann:1/hunter2@{address}/cards"), "written as %40"),
    ] {
        let run = |line: &str| outcome(dizhu().args(line.split(' ')).env("DIZHU_DATABASE", &url));
        for complaint in
            ["serve --port 0 --log debug", "admin rooms"].map(|it| run(it).unwrap_err())
        {
            assert!(complaint.contains(cause) && !complaint.contains("hunter2"), "{complaint}");
        }
        assert!(!run("serve --help").unwrap().contains("hunter2"));
        let confused = run(&format!("admin rooms --data {url}")).unwrap_err();
        assert_eq!(confused, "error: --data takes a folder: give a URL to --database\n");
    }
}

#[test]
fn the_fullest_log_has_no_secret_and_no_card() {
    let folder = new_folder();
    let (log, url) = (folder.path().join("log"), postgres_url(folder.path()));
    let mut command = serve(folder.path());
    command.args(["--log", "debug", "--log-format", "json"]).stderr(File::create(&log).unwrap());
    let mut server = Server::run(&mut command, folder);
    let mut party = Party::playing(&server, "standard");
    let transfer =
        text(&server.call("POST /me/transfers", &party.guests[0].token, Value::Null)["code"]);
    let token = text(&server.call("POST /transfers", "", json!({ "code": transfer }))["token"]);
    let mut clumsy = Socket::open(server.address, &[]).unwrap();
    clumsy.send(&json!({"type": "hello", "token": "", "room": "", "sit": token}));
    assert_eq!(clumsy.next()["code"], "bad_message");
    party.take_turn();
    let (turn, cards) =
        (party.mover().boldest_act()["turn"].take(), party.mover().state["me"]["cards"].clone());
    let all_at_once =
        json!({"type": "act", "turn": turn, "action": {"type": "play", "cards": cards}});
    assert_eq!(party.mover().ask(all_at_once)["code"], "illegal_play");

    // PostgreSQL's own account of this failure quotes the whole row, with every hand in it.
    let (spoil, mend) = match url {
        Some(_) => (
            "ALTER TABLE rooms ADD CONSTRAINT broken CHECK (state = '') NOT VALID",
            "ALTER TABLE rooms DROP CONSTRAINT broken",
        ),
        None => (
            "CREATE TRIGGER broken BEFORE UPDATE ON rooms BEGIN SELECT RAISE(ABORT, 'broken'); END",
            "DROP TRIGGER broken",
        ),
    };
    let mut database = Database::open(&server.folder);
    database.run(spoil, &[]);
    let act = party.mover().boldest_act();
    assert_eq!(party.mover().ask(act)["code"], "storage");
    database.run(mend, &[]);
    while !party.is_over() {
        party.take_turn();
    }
    let mut secrets = database.texts("SELECT secret FROM servers", &[]);
    eventually("the last line", || fs::read_to_string(&log).unwrap().contains("game finished"));
    server.kill();

    let log = fs::read_to_string(log).unwrap();
    let password = url.and_then(|url| Some(url.split([':', '@']).nth(2)?.to_owned()));
    secrets.extend(
        party.guests.map(|guest| guest.token).into_iter().chain([transfer, token]).chain(password),
    );
    assert!(secrets.iter().all(|secret| !log.contains(secret)), "{log}");
    assert!(!log.contains(['♥', '♦', '♠', '♣', '[']), "{log}");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let messages: BTreeSet<_> = lines.iter().map(|line| text(&line["message"])).collect();
    let expected = [
        "started",
        "player made",
        "room opened",
        "refused",
        "the database failed",
        "game finished",
    ];
    assert_eq!(messages, expected.map(String::from).into());
    let names: BTreeSet<_> =
        lines.iter().flat_map(|line| line.as_object().unwrap().keys()).collect();
    let harmless = "timestamp level message server address database player room game code cause";
    assert!(names.iter().all(|name| harmless.split(' ').any(|it| it == *name)), "{names:?}");
}

#[test]
fn the_metrics_count_what_happened_and_are_not_public() {
    let server = Server::start("--metrics-address 127.0.0.1:0");
    let mut party = Party::playing(&server, "standard");
    let changes = server.metric("dizhu_change_seconds_count");
    while !party.is_over() {
        party.take_turn();
    }
    let no_game = server.metric(r#"dizhu_refusals_total{code="no_game"}"#);
    assert_eq!(party.sockets[0].ask(json!({"type": "hint"}))["code"], "no_game");
    server.get("/rooms/00000000", &party.guests[0]);
    // With no auction won, a rematch is refused only once its answer has begun.
    let bearer = format!("Authorization: Bearer {}", party.guests[0].token);
    let dealt = Game::new(Rules::standard(), Deal::from_seed(1)).record().to_json();
    let id =
        server.http("POST /tables/v1/me/imports", &[&bearer], &dealt).json()["games"][0].take();
    server.http(&format!("POST /tables/v1/games/{}/rematch", text(&id)), &[], r#"{"seat": 0}"#);
    let moves = party.sockets[0].moves_made() as f64;
    for (name, value) in [
        ("dizhu_ready", 1.0),
        ("dizhu_rooms", 1.0),
        ("dizhu_sockets", 3.0),
        ("dizhu_games_total", 1.0),
        ("dizhu_database_failures_total", 0.0),
        ("dizhu_change_seconds_count", changes + moves),
        (r#"dizhu_refusals_total{code="no_room"}"#, 1.0),
        (r#"dizhu_refusals_total{code="no_game"}"#, no_game + 2.0),
    ] {
        assert_eq!(server.metric(name), value, "{name}");
    }
    let public = server.http("GET /metrics", &[], "").body;
    assert!(!String::from_utf8_lossy(&public).contains("dizhu_rooms"));
    assert_eq!(server.status("/readyz"), 200);
}

#[cfg(unix)]
#[test]
fn a_log_that_nobody_reads_holds_up_neither_the_tables_nor_the_stop() {
    let folder = new_folder();
    let mut command = serve(folder.path());
    command.args(["--log", "debug"]).stderr(std::process::Stdio::piped());
    let mut server = Server::run(&mut command, folder);
    // Each is a line of some 60 bytes, and a pipe holds 64 KiB.
    for _ in 0..1500 {
        assert_eq!(server.http("GET /", &["Origin: https://a.test"], "").status, 403);
    }
    Party::playing(&server, "standard").take_turn();
    assert_eq!(server.status("/healthz"), 200);
    server.stop();
}
