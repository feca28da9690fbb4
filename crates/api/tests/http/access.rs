//! Keys, rates and origins.

use std::num::NonZeroU32;

use dizhu_api::{Config, Service};

use crate::Server;

const CLASSIFY: &str = "POST /api/v1/classify";
const QUERY: &str = r#"{"cards": "33"}"#;
const ALLOW_ORIGIN: &str = "access-control-allow-origin";

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|text| text.to_string()).collect()
}

#[test]
fn with_keys_every_route_that_works_needs_one() {
    let server = Server::start(|config| config.keys = strings(&["first", "second"]));
    for path in ["/api/v1/classify", "/api/v1/batch", "/api/v1/nothing", "/predict", "/legal"] {
        for header in [
            "Accept: */*",
            "Authorization: Bearer firs",
            "Authorization: Basic first",
            "X-API-Key:",
        ] {
            let response = server.http(&format!("POST {path}"), &[header], QUERY);
            response.assert_refused(401, "unauthorized");
            assert_eq!(response.header("www-authenticate"), Some("Bearer"));
        }
    }
    for header in
        ["Authorization: Bearer first", "authorization: bearer  second", "X-API-Key: first"]
    {
        assert_eq!(server.http(CLASSIFY, &[header], QUERY).status, 200, "{header}");
    }
    for path in ["/healthz", "/api/docs", "/api/v1/openapi.json"] {
        assert_eq!(server.http(&format!("GET {path}"), &[], "").status, 200);
    }
    assert!(server.http("GET /api/v1/openapi.json", &[], "").json()["security"].is_array());
}

#[test]
fn each_key_has_a_rate_of_its_own_and_a_batch_counts_its_queries() {
    let server = Server::start(|config| {
        (config.keys, config.rate) = (strings(&["greedy", "modest"]), NonZeroU32::new(2));
    });
    let batch =
        |key: &str, body| server.http("POST /api/v1/batch", &[&format!("X-API-Key: {key}")], body);
    let refusal =
        (0..100).map(|_| batch("greedy", "[{}, {}]")).find(|it| it.status != 200).unwrap();
    refusal.assert_refused(429, "rate_limited");
    assert_eq!(refusal.header("retry-after"), Some("1"));
    batch("modest", "[{}, {}, {}]").assert_refused(413, "too_large");
    assert_eq!(batch("modest", "[{}, {}]").status, 200);
    let mut singles = (0..100).map(|_| server.http(CLASSIFY, &["X-API-Key: modest"], QUERY));
    assert!(singles.any(|response| response.status == 429));
}

#[test]
fn only_the_pages_of_listed_origins_and_its_own_are_served() {
    let server = Server::start(|config| config.origins = strings(&["HTTPS://Cards.test:443/"]));
    let listed = "Origin: https://cards.test";
    let asks = [listed, "Access-Control-Request-Method: POST"];
    let preflight = server.http("OPTIONS /api/v1/play", &asks, "");
    assert_eq!(
        (preflight.status, preflight.header(ALLOW_ORIGIN)),
        (200, Some("https://cards.test"))
    );
    assert!(preflight.header("access-control-allow-headers").unwrap().contains("authorization"));
    let failure = server.http(CLASSIFY, &[listed], "");
    assert_eq!((failure.status, failure.header(ALLOW_ORIGIN)), (400, Some("https://cards.test")));
    assert_eq!(failure.header("access-control-expose-headers"), Some("retry-after"));

    for origin in
        ["Origin: https://cards.test.other.test", "Origin: http://cards.test", "Origin: null"]
    {
        for line in [CLASSIFY, "POST /legal"] {
            let response = server.http(line, &[origin], QUERY);
            response.assert_refused(403, "forbidden");
            assert_eq!(response.header(ALLOW_ORIGIN), None);
        }
    }
    let proxied = ["Origin: https://front.test", "Sec-Fetch-Site: same-origin"];
    for own in [&["Origin: http://dizhu.test"][..], &proxied] {
        assert_eq!(server.http(CLASSIFY, own, QUERY).status, 200);
    }
}

#[test]
fn by_default_other_sites_may_call_only_the_showdown_routes() {
    let other = ["Origin: http://other.test"];
    let server = Server::start(|_| {});
    server.http(CLASSIFY, &other, QUERY).assert_refused(403, "forbidden");
    assert_eq!(server.http("POST /legal", &other, "").header(ALLOW_ORIGIN), Some("*"));
    let server = Server::start(|config| config.origins = strings(&["*"]));
    let response = server.http(CLASSIFY, &other, QUERY);
    assert_eq!((response.status, response.header(ALLOW_ORIGIN)), (200, Some("*")));
}

#[test]
fn a_configuration_that_cannot_work_is_refused_without_showing_a_key() {
    let complaint = |adjust: &dyn Fn(&mut Config)| {
        let mut config = Config::default();
        adjust(&mut config);
        assert!(!format!("{config:?}").contains("secret"));
        Service::new(&config).unwrap_err().to_string()
    };
    for key in ["", "a secret", "secret密钥"] {
        let complaint = complaint(&|config| config.keys = strings(&[key]));
        assert!(complaint.contains("API key") && !complaint.contains("secret"), "{complaint}");
    }
    for origin in ["", "cards.test", "https://cards.test/play", "https://*.cards.test"] {
        assert!(
            complaint(&|config| config.origins = strings(&["*", origin])).contains("not an origin")
        );
    }
    for times in [0.0, -1.0, f64::NAN] {
        assert!(complaint(&|config| config.max_budget = times).contains("above 0"));
    }
}
