//! The options of the HTTP API, and the server that has nothing else.

use std::env;
use std::net::SocketAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use anyhow::Result;
use clap::builder::TypedValueParser;
use dizhu_api::web::local_url;
use dizhu_api::{Config, Service};
use dizhu_rules::Language;
use dizhu_server::StartError;
use tokio::net::TcpListener;

use super::{SPARE_FILES, greeting, stop_signal};
use crate::options::InLanguage;

/// Not through clap, which would take it for an option given to every other command.
const KEYS_VARIABLE: &str = "DIZHU_API_KEYS";
const FOR_TABLES: [&str; 11] = [
    "lan_address",
    "database",
    "peer_address",
    "metrics_address",
    "public_url",
    "trust_proxy",
    "max_rooms",
    "max_sockets",
    "people_per_address",
    "bot_pause",
    "seed",
];

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "HTTP API options")]
#[group(id = "api")]
pub(super) struct Options {
    /// Serve only the HTTP API, with no tables, database or state
    #[arg(long, conflicts_with_all = FOR_TABLES)]
    pub api_only: bool,
    /// Serve only the tables
    #[arg(long, conflicts_with = "api_only", hide_short_help = true)]
    no_api: bool,
    /// A key that queries must carry. May be repeated [default: those in DIZHU_API_KEYS, or none]
    #[arg(long, value_name = "KEY", value_delimiter = ',', hide_short_help = true)]
    api_key: Vec<String>,
    /// A site whose pages may call the API, or * for all. May be repeated
    #[arg(long, value_name = "URL", value_delimiter = ',', hide_short_help = true)]
    cors_origin: Vec<String>,
    /// The most queries a second for each key, or for all callers if there are no keys
    #[arg(long, value_name = "N", hide_short_help = true)]
    api_rate: Option<NonZeroU32>,
    /// The largest budget for a search, as a multiple of its default [default: 50]
    #[arg(long, value_name = "TIMES", hide_short_help = true)]
    api_max_budget: Option<f64>,
    /// How long a search may run, in milliseconds [default: 5000]
    #[arg(long, value_name = "MS", hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=60_000).map(Duration::from_millis))]
    api_max_time: Option<Duration>,
    /// The most cards in a hand whose plays are listed. A whole deck takes 100 MB [default: any]
    #[arg(long, value_name = "N", hide_short_help = true)]
    api_max_hand: Option<usize>,
    /// MiB for large requests and answers that are on their way [default: 256; with tables, 32]
    #[arg(long, value_name = "MIB", hide_short_help = true)]
    api_max_buffered: Option<usize>,
    /// Threads for quick queries, and as many for searches [default: the cores; with tables, half]
    #[arg(long, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    api_threads: Option<u16>,
}

impl Options {
    /// `None` if there is to be no API.
    pub(super) fn config(&self) -> Option<Config> {
        let mut config = Config::default();
        config.keys = self.api_key.clone();
        // Set but empty, it gives an empty key, which is refused: a lost secret opens no door.
        if let Some(keys) = env::var_os(KEYS_VARIABLE).filter(|_| config.keys.is_empty()) {
            let keys = keys.to_string_lossy();
            config.keys = keys.trim().split([',', '\n']).map(|key| key.trim().into()).collect();
        }
        config.origins = self.cors_origin.clone();
        config.rate = self.api_rate;
        config.max_budget = self.api_max_budget.unwrap_or(config.max_budget);
        config.max_time = self.api_max_time.unwrap_or(config.max_time);
        config.max_hand = self.api_max_hand;
        config.max_buffered = self.api_max_buffered.map(|mib| mib.saturating_mul(1 << 20));
        config.threads = self.api_threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        config.is_guest = !self.api_only;
        (!self.no_api).then_some(config)
    }
}

pub(super) fn serve_alone(config: &Config, address: SocketAddr, language: Language) -> Result<()> {
    let service = Service::new(config).in_language(language)?;
    let _ = rlimit::increase_nofile_limit(Service::MAX_CONNECTIONS as u64 + SPARE_FILES);
    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = stop_signal()?;
        let listener = TcpListener::bind(address).await;
        let listener =
            listener.map_err(|error| StartError::Listen(address, error)).in_language(language)?;
        let url = local_url(listener.local_addr()?);
        greeting::print(greeting::for_api(&url, language), language);
        service.serve(listener, stop).await;
        Ok(())
    })
}
