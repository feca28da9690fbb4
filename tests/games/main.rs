//! The commands that play, follow, solve or go over games, run as a user runs them.

mod advise;
mod bench;
mod play;
mod review;
mod simulate;
mod solve;
mod train;
mod variants;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use dizhu::Record;
use serde_json::Value;

/// Planes and bombs overlap in each hand.
const DEAL: &str = "--deal 5555666777888QKA2/33339TJQQQKKKAAA2/4444678999TTTJJJ2";

fn dizhu(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dizhu"));
    command.env("DIZHU_LANG", "en").args(arguments.split_whitespace());
    command
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(dizhu(arguments).arg("--json"))).unwrap()
}

fn complaint(command: &mut Command) -> String {
    String::from_utf8(command.assert().failure().get_output().stderr.clone()).unwrap()
}

#[track_caller]
fn assert_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        text = text.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{text}")).1;
    }
}

/// A path with nothing at it.
fn scratch(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_file(&path);
    path
}

fn records(path: &Path) -> Vec<Record> {
    fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}
