//! Starting and stopping, and the databases that a server finds.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::database::{Database, database_file, folder_for, new_postgres};
use crate::frozen;
use crate::process::{Server, admin, outcome, serve};

/// What a server says on refusing to start.
fn complaint(folder: &TempDir, options: &str) -> String {
    outcome(serve(folder.path()).args(options.split(' '))).unwrap_err()
}

const NEWER: &str =
    "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
    SELECT 9999, description, success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";

#[test]
fn a_newer_or_damaged_database_is_refused_and_left_alone() {
    let altered = |sql| {
        let folder = frozen::folder();
        let mut database = Database::open(&folder);
        database.run(sql, &[]);
        database.close();
        folder
    };
    let spoilt = |spoil: fn(&mut Vec<u8>)| {
        let folder = frozen::folder();
        let mut bytes = fs::read(database_file(&folder)).unwrap();
        spoil(&mut bytes);
        fs::write(database_file(&folder), bytes).unwrap();
        folder
    };
    for (folder, cause) in [
        (altered(NEWER), "written by a newer dizhu"),
        (altered("UPDATE _sqlx_migrations SET checksum = x'00'"), "no released version"),
        (altered("DROP TABLE _sqlx_migrations"), "tables that are not dizhu's"),
        (altered("DROP TABLE imports"), "the table imports is missing"),
        (spoilt(|bytes| *bytes = "a shopping list\n".repeat(100).into()), "not a database"),
        (spoilt(|bytes| bytes.truncate(bytes.len() / 2)), "malformed"),
        (spoilt(|bytes| bytes[3 * 4096..4 * 4096].fill(0)), "damaged"),
    ] {
        let before = fs::read(database_file(&folder)).unwrap();
        for complaint in [complaint(&folder, "--port 0"), admin(&folder, &["rooms"]).unwrap_err()] {
            assert!(complaint.contains(cause), "{complaint}");
        }
        assert!(fs::read(database_file(&folder)).unwrap() == before, "{cause}");
    }
}

#[test]
fn a_log_that_has_lost_its_database_is_not_taken_for_a_new_one() {
    let mut server = Server::start_in(TempDir::new().unwrap(), "");
    server.guest("Ann");
    server.kill();
    let (folder, file) = (&server.folder, database_file(&server.folder));
    let log = || fs::read(file.with_extension("sqlite-wal")).unwrap();
    let before = log();
    let assert_refused = || {
        for complaint in [admin(folder, &["rooms"]).unwrap_err(), complaint(folder, "--port 0")] {
            assert!(complaint.contains("dizhu.sqlite is missing or empty"), "{complaint}");
        }
        assert!(log() == before);
    };
    fs::write(&file, "").unwrap();
    assert_refused();
    fs::remove_file(&file).unwrap();
    assert_refused();
    assert!(!file.exists());
}

#[test]
#[ignore = "needs PostgreSQL: .ci/postgres"]
fn a_newer_or_foreign_postgres_database_is_refused_and_left_alone() {
    let mut server = Server::start_in(folder_for(&new_postgres()), "");
    server.kill();
    let mut newer = Database::open(&server.folder);
    newer.run(NEWER, &[]);
    assert!(complaint(&server.folder, "--port 0").contains("written by a newer dizhu"));
    assert_eq!(newer.count("servers"), 1);

    let folder = folder_for(&new_postgres());
    let mut foreign = Database::open(&folder);
    foreign.run("CREATE TABLE invoices (id TEXT)", &[]);
    assert!(complaint(&folder, "--port 0").contains("tables that are not dizhu's"));
    assert_eq!(foreign.count("pg_tables WHERE schemaname = current_schema()"), 1);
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
    assert_eq!(server.get(&format!("/rooms/{broken}"), &ann)["error"]["code"], "no_room");
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let (running, spare) = (Server::start_in(TempDir::new().unwrap(), ""), TempDir::new().unwrap());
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
        (&spare, "--port 0 --public-url https://*.a.test", "not a public URL"),
        (&spare, "--port 0 --public-url ftp://a.test", "not a public URL"),
        (&spare, "--host laptop", "give an IP address"),
        (&spare, "--trust-proxy 10.0.0.0/33", "such as 10.0.0.0/8"),
        (&spare, "--port 0 --seed 1 --trust-proxy 10.0.0.0/8", "gives away every deal"),
        (&spare, "--lan-address 0.0.0.0", "on the phones' network"),
        (&spare, "--max-sockets 0", "zero"),
        (&spare, "--port 0 --peer-address 0.0.0.0:1992", "other servers cannot call"),
        (&blocked, "--port 0", "cannot open the database"),
    ] {
        let complaint = complaint(folder, options);
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[cfg(unix)]
#[test]
fn a_folder_has_one_server_even_after_its_lock_file_is_deleted() {
    let running = Server::start_in(TempDir::new().unwrap(), "");
    fs::remove_file(running.folder.path().join("dizhu.lock")).unwrap();
    let complaint = complaint(&running.folder, "--port 0");
    assert!(complaint.contains("another dizhu is using"), "{complaint}");
}

#[cfg(unix)]
#[test]
fn a_folder_whose_name_is_not_utf8_is_refused_and_not_made() {
    use std::os::unix::ffi::OsStrExt;

    let parent = TempDir::new().unwrap();
    let in_gbk = parent.path().join(std::ffi::OsStr::from_bytes(b"\xc5\xc6\xbe\xd6"));
    for command in [["serve", "--port=0"], ["admin", "rooms"]] {
        let complaint = outcome(crate::process::dizhu().args(command).arg("--data").arg(&in_gbk));
        assert!(complaint.unwrap_err().contains("is not UTF-8: rename the folder"));
    }
    assert!(!in_gbk.exists());
}

#[cfg(unix)]
#[test]
fn other_users_cannot_read_the_hands_even_in_a_folder_that_they_can() {
    use std::os::unix::fs::PermissionsExt;

    let server = Server::start_in(TempDir::new().unwrap(), "");
    server.guest("Ann");
    let file = database_file(&server.folder);
    for file in [file.with_extension("sqlite-wal"), file] {
        assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_what_is_under_way_and_tells_clients_to_come_back() {
    use std::io::{Read, Write};

    use crate::socket::Party;

    let mut server = Server::start("");
    let mut party = Party::playing(&server, "standard");
    // The server asks for the body only once it has taken the request.
    let (mut request, mut answer) = (crate::process::dial(server.address), String::new());
    let head = "POST /tables/v1/players HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n";
    request.write_all(head.as_bytes()).unwrap();
    request.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    let act = party.mover().boldest_act();
    party.mover().send(&act);

    server.signal("TERM");
    let told = party.sockets.each_mut().map(|socket| {
        let bye = socket.next_of("bye");
        assert_eq!((&bye["code"], &bye["retry"]), (&json!("shutdown"), &json!(true)));
        socket.moves_made()
    });
    request.write_all(b"{}").unwrap();
    request.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    assert!(server.child.wait().unwrap().success());

    server.restart();
    let party = Party::join(&server, party.guests, party.room);
    assert_eq!(party.sockets.each_ref().map(|socket| socket.moves_made()), told);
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
