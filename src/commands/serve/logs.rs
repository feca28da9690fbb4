//! The server's log, on standard error.

use std::io;

use clap::ValueEnum;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

#[derive(Default, PartialEq, clap::Args)]
#[group(id = "logs")]
pub(super) struct Options {
    /// How much to log [default: warn]
    #[arg(long, value_name = "LEVEL", ignore_case = true, hide_short_help = true)]
    log: Option<Level>,
    /// How to write each line of the log [default: text]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_short_help = true)]
    log_format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Level {
    Error,
    Warn,
    Info,
    Debug,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Options {
    pub(super) fn start(&self) {
        let level = match self.log.unwrap_or(Level::Warn) {
            Level::Error => LevelFilter::ERROR,
            Level::Warn => LevelFilter::WARN,
            Level::Info => LevelFilter::INFO,
            Level::Debug => LevelFilter::DEBUG,
        };
        // The libraries' own lines can quote a message or a password, so none is let through.
        let registry =
            tracing_subscriber::registry().with(Targets::new().with_target("dizhu", level));
        // It would panic on failing to say that it had failed, as it does on a full disk.
        let lines = tracing_subscriber::fmt::layer().log_internal_errors(false);
        let lines = lines.with_writer(io::stderr).with_target(false);
        match self.log_format {
            Some(Format::Json) => registry.with(lines.json().flatten_event(true)).init(),
            _ => registry.with(lines).init(),
        }
    }
}
