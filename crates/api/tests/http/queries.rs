//! Queries, alone and in batches.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use dizhu_engine::{Host, MAX_QUERY_BYTES, answer};
use serde_json::{Value, json};

use crate::{Response, Server};

/// Its answer takes about 6 MB.
const EVERY_PLAY: &str = r#"{"op": "moves", "rules": "casual", "hand": "3333444455556666777788889999TTTTJJJJQQQQKKKKAAAA2222BR"}"#;

#[test]
fn the_body_is_the_engines_answer_and_the_status_says_how_it_went() {
    let server = Server::start(|_| {});
    let position = r#""hand": "3445679TJQKKAA22B", "kitty": "58R""#;
    for (op, query, status) in [
        ("play", &*format!(r#"{{"id": [1], {position}, "history": ["33"]}}"#), 200),
        ("classify", "\u{feff}{\"op\": \"classify\", \"cards\": \"王炸\"}\r\n", 200),
        ("classify", "", 400),
        ("classify", "cards=33", 400),
        ("classify", r#"{"id": 7, "card": "33"}"#, 400),
        ("classify", r#"{"op": "moves", "hand": "33"}"#, 400),
        ("clasify", "{}", 404),
        ("play/%ff", "{}", 404),
        ("classify", &" ".repeat(MAX_QUERY_BYTES + 1), 413),
        ("classify", r#"{"cards": "33333"}"#, 422),
        ("classify", r#"{"cards": "X"}"#, 422),
        ("play", &format!(r#"{{{position}, "history": ["88", "77"]}}"#), 422),
        ("play", &format!(r#"{{{position}, "history": []}}"#), 422),
    ] {
        let response = server.post(op, query);
        assert_eq!(
            (response.status, response.json()),
            (status, json!(Host::new().answer_op(op, query)))
        );
        assert_eq!(response.header("content-type"), Some("application/json"));
    }
}

#[test]
fn a_wrong_address_or_method_points_to_the_manual() {
    let server = Server::start(|_| {});
    server.http("GET /tables/v1/rooms", &[], "").assert_refused(404, "not_found");
    let response = server.http("GET /api/v1/play", &[], "");
    response.assert_refused(405, "wrong_method");
    assert_eq!(response.header("allow"), Some("POST"));
    for path in ["/", "/api", "/api/"] {
        let response = server.http(&format!("GET {path}"), &[], "");
        assert_eq!(response.header("location"), Some("/api/docs"));
    }
    assert_eq!(server.http("GET /healthz", &[], "").status, 200);
}

#[test]
fn each_query_of_a_batch_is_answered_as_it_would_be_alone() {
    let server = Server::start(|config| config.max_time = Duration::MAX);
    let query = |id: usize| match id % 41 {
        7 => json!({"id": id, "op": "solve", "hands": ["33", "4"]}),
        8 => json!("no query"),
        9 => json!({"id": id, "cards": "no op"}),
        _ => json!({"id": id, "op": "classify", "cards": "3".repeat(id % 6)}),
    };
    for size in [0, 1, 1000] {
        let queries: Vec<_> = (0..size).map(query).collect();
        let answers: Value = queries.iter().map(|query| json!(answer(query.to_string()))).collect();
        let response = server.post("batch", format!("\u{feff}{:#}", json!(queries)));
        assert_eq!((response.status, response.json()), (200, answers));
    }
}

#[test]
fn a_batch_has_limits() {
    let server = Server::start(|config| config.max_time = Duration::MAX);
    for batch in ["{}", "[{}", "\"text\"", ""] {
        server.post("batch", batch).assert_refused(400, "bad_json");
    }
    for (batch, limit) in [
        (json!(vec![json!({}); 1001]).to_string(), "1000 queries"),
        (" ".repeat((1 << 20) + 1), "1048576 bytes"),
        (format!("[{EVERY_PLAY}, {EVERY_PLAY}]"), "8388608 bytes"),
    ] {
        let response = server.post("batch", batch);
        response.assert_refused(413, "too_large");
        assert!(response.body.contains(limit), "{}", response.body);
    }
}

#[test]
fn a_batch_that_is_out_of_time_says_which_queries_to_send_again() {
    let server = Server::start(|config| config.max_time = Duration::ZERO);
    let answers = server.post("batch", json!([{"id": "a", "op": "classify", "cards": "3"}, {}]));
    let answers = answers.json();
    assert_eq!((&answers[0]["id"], answers[1].get("id")), (&json!("a"), None));
    assert!([0, 1].iter().all(|index| answers[index]["error"]["code"] == "limit"));
}

#[test]
fn a_server_that_is_stopping_finishes_the_requests_under_way() {
    let mut server = Server::start(|_| {});
    let query = r#"{"play": "4", "over": "3"}"#;
    let mut stream = server.open("POST /api/v1/beats", &["Expect: 100-continue"], query.len(), "");
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    server.stop = None;
    while TcpStream::connect(server.address).is_ok() {
        std::thread::sleep(Duration::from_millis(5));
    }
    stream.write_all(query.as_bytes()).unwrap();
    assert_eq!(Response::read(stream).json(), json!({"beats": true}));
}
