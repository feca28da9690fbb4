//! The server's log, on standard error.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io;
use std::panic::{self, PanicHookInfo};

use clap::ValueEnum;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::log_queue::{Flusher, LogQueue};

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
    #[must_use]
    pub(super) fn start(&self) -> Flusher {
        let level = match self.log.unwrap_or(Level::Warn) {
            Level::Error => LevelFilter::ERROR,
            Level::Warn => LevelFilter::WARN,
            Level::Info => LevelFilter::INFO,
            Level::Debug => LevelFilter::DEBUG,
        };
        // The libraries' own lines can quote a message or a password, so none is let through.
        let registry =
            tracing_subscriber::registry().with(Targets::new().with_target("dizhu", level));
        let report = |count| tracing::error!(count, "lines were dropped while nobody read the log");
        let (queue, flusher) = LogQueue::start(io::stderr(), report);
        // It would write these straight to standard error.
        let lines = tracing_subscriber::fmt::layer().log_internal_errors(false);
        let lines = lines.with_writer(move || queue.clone()).with_target(false);
        match self.log_format {
            Some(Format::Json) => registry.with(lines.json().flatten_event(true)).init(),
            _ => registry.with(lines).init(),
        }
        panic::set_hook(Box::new(log_panic));
        flusher
    }
}

/// A message with values in it could quote a hand, so only a fixed one is kept.
fn log_panic(panic: &PanicHookInfo<'_>) {
    let place = panic.location().map(ToString::to_string);
    let cause = panic.payload().downcast_ref::<&'static str>().copied();
    let backtrace = Backtrace::capture();
    let backtrace =
        (backtrace.status() == BacktraceStatus::Captured).then(|| backtrace.to_string());
    tracing::error!(place, cause, backtrace, "a thread panicked");
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::{env, thread};

    use serde_json::Value;

    use super::*;

    /// The log and the hook are the whole process's, so the test runs itself again.
    #[test]
    fn a_panic_is_a_line_of_the_log_and_quotes_no_value() {
        const INSIDE: &str = "INSIDE_PANIC_TEST";
        if let Ok(hand) = env::var(INSIDE) {
            let _log = Options { log: Some(Level::Error), log_format: Some(Format::Json) }.start();
            assert!(thread::spawn(move || panic!("cannot play {hand}")).join().is_err());
            assert!(thread::spawn(|| panic!("on purpose")).join().is_err());
            return;
        }
        let mut again = Command::new(env::current_exe().unwrap());
        again.args(["a_panic_is_a_line_of_the_log", "--nocapture"]).env(INSIDE, "TJQKA");
        let log = String::from_utf8(again.output().unwrap().stderr).unwrap();
        assert!(!log.contains("TJQKA"), "{log}");
        let lines: Vec<Value> = log.lines().map(|line| line.parse().unwrap()).collect();
        let causes: Vec<_> = lines.iter().map(|line| line["cause"].as_str()).collect();
        assert_eq!(causes, [None, Some("on purpose")]);
        assert!(lines.iter().all(|line| line["place"].as_str().unwrap().contains("logs.rs")));
    }
}
