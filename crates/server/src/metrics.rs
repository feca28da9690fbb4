//! What the server counts, for Prometheus. docs/operating.md has the table.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use dizhu_table::Refusal;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::app::App;

const SECONDS: [f64; 12] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 5.0];
const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(crate) struct Metrics {
    pub changes: Histogram,
    pub commits: Histogram,
    pub games: Counter,
    pub database_failures: Counter,
    pub rooms_resumed: Counter,
    pub leases_lost: Counter,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            changes: Histogram::new(SECONDS),
            commits: Histogram::new(SECONDS),
            games: Counter::default(),
            database_failures: Counter::default(),
            rooms_resumed: Counter::default(),
            leases_lost: Counter::default(),
            refusals: Family::default(),
        }
    }
}

impl Metrics {
    /// Only its code, since a refusal's message may quote a hand or what a client sent.
    pub(crate) fn refuse(&self, refusal: &Refusal) {
        tracing::debug!(code = refusal.code(), "refused");
        self.refusals.get_or_create(&[("code", refusal.code())]).inc();
    }
}

pub(crate) async fn scrape(State(app): State<Arc<App>>) -> impl IntoResponse {
    let (metrics, limits, mut registry) =
        (&app.metrics, &app.limits, Registry::with_prefix("dizhu"));
    let strain = app.pool.strain();
    for (name, help, value) in [
        ("ready", "Whether /readyz answers 200", usize::from(app.is_ready())),
        ("rooms", "Rooms that this server keeps", limits.rooms.taken()),
        ("rooms_limit", "The most rooms that it will open", app.config.max_rooms),
        ("sockets", "Open WebSockets", limits.sockets.taken()),
        ("sockets_limit", "The most WebSockets that it will open", app.config.max_sockets),
        ("connections", "Open HTTP connections", limits.connections.taken()),
        ("studies", "Analyses that are waiting or under way", limits.studies.taken()),
        ("bot_jobs_waiting", "Jobs for the bots' threads that have none yet", strain.waiting),
        ("servers", "Servers that hold a lease on the database", app.cluster.size()),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    for (name, help, counter) in [
        ("games", "Games finished and stored", &metrics.games),
        ("database_failures", "Statements and connections that failed", &metrics.database_failures),
        ("rooms_resumed", "Rooms read from the database", &metrics.rooms_resumed),
        ("leases_lost", "Times that this server was taken for dead", &metrics.leases_lost),
    ] {
        registry.register(name, help, counter.clone());
    }
    for (name, help, count) in [
        ("searches_hurried", "Searches for a move that were cut short", strain.hurried),
        ("bot_panics", "Decisions that were lost to a panic", strain.panics),
    ] {
        registry.register(name, help, ConstCounter::new(count));
    }
    for (name, help, histogram) in [
        ("change_seconds", "From a room taking a change to announcing it", &metrics.changes),
        ("commit_seconds", "For the database to store a batch of changes", &metrics.commits),
    ] {
        registry.register(name, help, histogram.clone());
    }
    registry.register("refusals", "Errors and byes, by code", metrics.refusals.clone());
    let mut text = String::new();
    encode(&mut text, &registry).expect("a string takes whatever is written to it");
    ([(header::CONTENT_TYPE, CONTENT_TYPE)], text)
}
