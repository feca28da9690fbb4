//! Starting and stopping, and the databases that a server finds.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::process::{Database, Guest, Server, database_file, serve};
use crate::socket::{Socket, is_won};

/// What a server says on refusing to start.
fn complaint(folder: &TempDir, options: &str) -> String {
    let output = serve(folder.path()).args(options.split(' ')).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

/// A copy of what the first release stored: a game finished, and the next under way.
fn frozen_database() -> TempDir {
    folder_with(include_bytes!("frozen/v1.sqlite"))
}

fn folder_with(database: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(database_file(&folder), database).unwrap();
    folder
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
    let then: Value = serde_json::from_str(include_str!("frozen/v1.json")).unwrap();
    let server = Server::start_in(frozen_database(), "");
    let ann = Guest { token: then["token"].as_str().unwrap().into(), id: String::new() };
    for (path, answer) in then["answers"].as_object().unwrap() {
        assert_keeps(&server.get(path, &ann), answer);
    }
    let mut socket =
        Socket::join(server.address, &ann, then["state"]["room"]["code"].as_str().unwrap(), false);
    assert_keeps(&socket.state, &then["state"]);
    socket.command(json!({"type": "autoplay", "on": true}));
    socket.until(is_won);
    assert_eq!(server.get("/me", &ann)["stats"]["games"], 2);
}

#[test]
fn imports_puzzles_and_practice_are_read_as_they_were_first_stored() {
    let then: Value = serde_json::from_str(include_str!("frozen/v2.json")).unwrap();
    let server = Server::start_in(folder_with(include_bytes!("frozen/v2.sqlite")), "");
    let ann = Guest { token: then["token"].as_str().unwrap().into(), id: String::new() };
    for (path, answer) in then["answers"].as_object().unwrap() {
        assert_keeps(&server.get(path, &ann), answer);
    }
    let mut socket = Socket::join(server.address, &ann, then["room"].as_str().unwrap(), false);
    assert_eq!(
        socket.autoplay_a_hand()["origin"],
        then["answers"]["/me/games"]["games"][0]["origin"]
    );
}

#[test]
fn a_newer_or_damaged_database_is_refused_and_left_alone() {
    let (newer, damaged) = (frozen_database(), TempDir::new().unwrap());
    let mut database = Database::open(&newer);
    database.run("UPDATE _sqlx_migrations SET version = 9999", &[]);
    database.close();
    fs::write(database_file(&damaged), "a shopping list\n".repeat(100)).unwrap();
    for (folder, cause) in [(newer, "written by a newer dizhu"), (damaged, "not a database")] {
        let before = fs::read(database_file(&folder)).unwrap();
        let complaint = complaint(&folder, "--port 0");
        assert!(complaint.contains(cause), "{complaint}");
        assert!(fs::read(database_file(&folder)).unwrap() == before, "{cause}");
    }
}

#[test]
fn one_room_that_cannot_be_read_does_not_stop_the_others() {
    let mut server = Server::start("");
    let ann = server.guest("Ann");
    let [sound, broken] = [(); 2].map(|()| server.room(&ann, json!({})));
    Database::open(&server.folder).run("UPDATE rooms SET state = '{' WHERE code = $1", &[&broken]);
    server.restart();
    let rooms = server.get("/me", &ann)["rooms"].take();
    assert_eq!((&rooms[0]["code"], &rooms[1]), (&json!(sound), &Value::Null));
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let (running, spare) = (Server::start(""), TempDir::new().unwrap());
    let blocked = TempDir::new().unwrap();
    fs::create_dir(database_file(&blocked)).unwrap();
    assert!(running.address.ip().is_loopback());
    let same_port = format!("--port {}", running.address.port());
    for (folder, options, cause) in [
        (&running.folder, "--port 0", "another dizhu is using"),
        (&spare, &same_port, "is in use"),
        (&spare, "--port 0 --seed 1 --lan", "gives away every deal"),
        (&spare, "--port 0 --seed 1 --public-url https://a.test", "gives away every deal"),
        (&spare, "--port 0 --public-url https://a.test/dizhu", "with no path"),
        (&spare, "--port 0 --public-url a.test", "not a public URL"),
        (&spare, "--host laptop", "give an IP address"),
        (&spare, "--max-sockets 0", "zero"),
        (&blocked, "--port 0", "cannot open the database"),
    ] {
        let complaint = complaint(folder, options);
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[cfg(unix)]
#[test]
fn other_users_cannot_read_the_hands_even_in_a_folder_that_they_can() {
    use std::os::unix::fs::PermissionsExt;

    let server = Server::start("");
    let file = database_file(&server.folder);
    for file in [file.with_extension("sqlite-wal"), file] {
        assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[cfg(unix)]
#[test]
fn sigterm_tells_clients_to_come_back() {
    let mut server = Server::start("");
    let ann = server.guest("Ann");
    let mut socket = Socket::join(server.address, &ann, &server.room(&ann, json!({})), false);
    let terminate = format!("kill -TERM {}", server.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &terminate]).status().unwrap().success());
    let bye = socket.next();
    assert_eq!((&bye["code"], &bye["retry"]), (&json!("shutdown"), &json!(true)));
    assert!(server.child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_command_dizhu_serves_and_opens_the_browser() {
    use std::os::unix::fs::PermissionsExt;

    let home = TempDir::new().unwrap();
    let (opener, opened) = (home.path().join("xdg-open"), home.path().join("opened"));
    fs::write(&opener, format!("#!/bin/sh\necho \"$1\" > '{}'", opened.display())).unwrap();
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();
    let mut bare = std::process::Command::new(env!("CARGO_BIN_EXE_dizhu"));
    bare.env_clear().env("HOME", home.path()).env("PATH", home.path());
    let server = Server::run(&mut bare, home);
    let was_opened = (0..1200).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        fs::read_to_string(&opened).is_ok_and(|url| url == format!("http://{}\n", server.address))
    });
    assert!(was_opened);
    assert!(server.folder.path().join(".local/share/dizhu/dizhu.sqlite").exists());
}
