//! The engine's HTTP API in the real binary, beside the tables and alone.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::process::{Server, serve};

const BEATS: &str = "POST /api/v1/beats";
const QUERY: &str = r#"{"play": "4", "over": "3"}"#;

#[test]
fn the_api_and_the_tables_each_keep_their_own_guards() {
    let server = Server::start("--api-key one,two --cors-origin https://cards.test");
    let (origin, key) = ("Origin: https://cards.test", "Authorization: Bearer two");
    assert_eq!(server.http(BEATS, &[origin, key], QUERY).json(), json!({"beats": true}));
    assert_eq!(server.http(BEATS, &[], QUERY).status, 401);
    assert_eq!(server.http("GET /tables/v1/rooms", &[], "").status, 200);
    for line in ["GET /tables/v1/rooms", "GET /", "OPTIONS /room"] {
        assert_eq!(server.http(line, &[origin, key], "").status, 403, "{line}");
    }
    assert_ne!(Server::start("--no-api").http(BEATS, &[], QUERY).status, 200);
}

#[test]
fn alone_it_has_no_tables_and_writes_nothing() {
    let folder = TempDir::new().unwrap();
    let mut command = serve(folder.path());
    let server =
        Server::run(command.arg("--api-only").env("DIZHU_API_KEYS", "one, two\r\n"), folder);
    assert_eq!(server.http(BEATS, &["X-API-Key: two"], QUERY).json(), json!({"beats": true}));
    assert_eq!(server.http(BEATS, &[], QUERY).status, 401);
    assert_eq!(server.http("GET /tables/v1/rooms", &[], "").status, 404);
    assert_eq!(fs::read_dir(server.folder.path()).unwrap().count(), 0);
}

#[test]
fn a_secret_that_went_missing_does_not_open_the_api() {
    let folder = TempDir::new().unwrap();
    for options in [&["--port", "0"][..], &["--port", "0", "--api-only"]] {
        let output = serve(folder.path()).args(options).env("DIZHU_API_KEYS", "").output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains("an API key is"));
        assert!(!output.status.success());
    }
}
