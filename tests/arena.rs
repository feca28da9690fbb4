//! `dizhu arena`, run as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use dizhu::rules::Record;
use serde_json::Value;

const DIZHU: &str = env!("CARGO_BIN_EXE_dizhu");

fn arena(players: [&str; 2], options: &str) -> Command {
    let mut command = Command::new(DIZHU);
    command.args(["arena", "--lang", "en"]).args(players).args(options.split(' '));
    command.current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
}

/// A path in the commands' folder at which there is no file.
fn vacant(name: &str) -> std::path::PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_file(&path);
    path
}

fn json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_bot_behind_the_protocol_is_told_all_that_it_sees_in_process() {
    let engine = format!("exec:'{DIZHU}' engine");
    let default = dizhu::ai::Level::default().name();
    // A random bidder also brings out doubles and open hands.
    let random_bids = [format!("random+{engine}"), format!("random+{default}")];
    for (players, rules) in [
        ([&*engine, default], "casual"),
        ([&*engine, default], "openspiel"),
        ([&*engine, default], "botzone"),
        ([&*random_bids[0], &*random_bids[1]], "casual"),
    ] {
        let options = format!("--rules {rules} --deals 8 --seed 1 --timeout 600 --json");
        let report = &json(&arena(players, &options).output().unwrap())["matches"][0];
        assert_eq!(report["players"][0]["forfeits"]["first"], Value::Null);
        assert_eq!(report["players"][0]["decisions"], report["players"][1]["decisions"]);
        assert_eq!(report["overall"]["adp"]["margin"], 0.0, "{rules}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_behind_the_protocol_is_told_all_that_it_sees_in_every_variant() {
    let add_bot = r#"sed -u "s/^{/{\"bot\":\"normal\",/" | "$0" engine"#;
    let engine = format!("exec:sh -c '{add_bot}' '{DIZHU}'");
    for game in [
        "--variant classic --rules competition --dealing clumped",
        "--variant wild --rules app",
        "--variant double_wild",
        "--variant two_player",
        "--variant four_player --rules bomb_limits,secret_doubling",
    ] {
        let options = format!("{game} --deals 2 --seed 1 --timeout 600 --json");
        let report = &json(&arena([&engine, "normal"], &options).output().unwrap())["matches"][0];
        assert_eq!(report["players"][0]["forfeits"]["first"], Value::Null, "{game}");
        assert_eq!(report["players"][0]["decisions"], report["players"][1]["decisions"], "{game}");
        assert_eq!(report["overall"]["adp"]["margin"], 0.0, "{game}");
    }
}

#[test]
fn the_botzone_player_is_the_same_bot_in_both_games_and_both_modes() {
    // `normal` makes nothing of the bids, some of which Botzone keeps from a bot.
    for (options, twin, rules) in [
        ("--bot hard", "hard:win", "botzone"),
        ("--bot hard --keep-running", "hard:win", "botzone"),
        ("--bot normal", "normal", "botzone2"),
        ("--bot normal --keep-running", "normal", "botzone2"),
    ] {
        let player = format!("botzone:'{DIZHU}' botzone {options}");
        let options = format!("--rules {rules} --deals 3 --seed 1 --timeout 600 --json");
        let report = &json(&arena([&player, twin], &options).output().unwrap())["matches"][0];
        assert_eq!(report["players"][0]["forfeits"]["first"], Value::Null);
        let adp = &report["overall"]["adp"];
        assert_eq!([&adp["mean"], &adp["margin"]], [0.0; 2], "{player}");
    }
}

/// Whether `value` has every field of `sample`, with the same type.
fn has_shape(value: &Value, sample: &Value) -> bool {
    match sample {
        Value::Object(fields) => fields
            .iter()
            .all(|(name, field)| value.get(name).is_some_and(|value| has_shape(value, field))),
        Value::Array(items) => items.iter().zip(0..).all(|(item, i)| has_shape(&value[i], item)),
        _ => std::mem::discriminant(value) == std::mem::discriminant(sample),
    }
}

#[test]
fn the_json_has_the_documented_fields() {
    let page = include_str!("../docs/arena.md");
    let sample = page.split("```").find_map(|block| block.strip_prefix("json")).unwrap();
    let output =
        arena(["normal", "easy"], "--no-auction --sprt wp:0.5:0.6 --seed 1 --json").output();
    let report = json(&output.unwrap());
    assert!(has_shape(&report, &serde_json::from_str(sample).unwrap()), "{report}");
    assert_eq!(report["matches"][0]["sprt"]["verdict"], "high");
}

#[test]
fn games_are_saved_once_and_never_overwritten() {
    let path = vacant("arena.jsonl");
    let mut command = arena(["easy", "easy"], "--no-auction --deals 3 --save arena.jsonl");
    let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(text.contains("overall          6  0.500 ±0.000  +0.000 ±0.000"), "{text}");
    let saved = fs::read_to_string(&path).unwrap();
    let landlord = |line: &str| line.parse::<Record>().unwrap().players().values().next().cloned();
    let landlords: Vec<_> = saved.lines().filter_map(landlord).collect();
    assert_eq!(landlords, ["easy", "easy #2"].repeat(3));
    assert!(!command.output().unwrap().status.success());
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
}

#[test]
fn a_weights_file_plays_as_hard_and_a_damaged_one_is_refused() {
    let weights = include_bytes!("../crates/ai/weights/hard.safetensors");
    let path = vacant("new+old.safetensors");
    fs::write(&path, weights).unwrap();
    let mut command = arena(["new+old.safetensors:win", "hard:win"], "--deals 4 --json");
    let report = &json(&command.output().unwrap())["matches"][0];
    assert_eq!(report["players"][0]["decisions"], report["players"][1]["decisions"]);
    assert_eq!(report["overall"]["adp"]["margin"], 0.0);

    fs::write(&path, &weights[..weights.len() / 2]).unwrap();
    let message = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(message.contains("cannot use `new+old.safetensors` as weights"), "{message}");
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    for (players, options, cause) in [
        (["normal", "genius"], "--deals 2", "`genius` is not a bot"),
        (["normal", "exec:./nothing"], "--deals 2", "cannot start `exec:./nothing`"),
        (["normal", "easy"], "random --sprt wp:0.5:0.6", "two players"),
        (["normal", "easy"], "--sprt wp:60:50", "below the second"),
        (["normal", "botzone:./bot"], "--variant wild", "only Botzone's games"),
        (["normal", "easy"], "--timeout nan", "from 0.001 to 3600"),
    ] {
        let output = arena(players, options).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && message.contains(cause), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_programs_and_reports() {
    let path = vacant("interrupter.pid");
    let interrupter = "exec:sh -c 'echo $$ > interrupter.pid; kill -INT $PPID; exec sleep 600'";
    let output = arena([interrupter, "easy"], "--threads 1 --timeout 600 --json").output().unwrap();
    assert_eq!((output.status.code(), &json(&output)["complete"]), (Some(1), &Value::Bool(false)));
    let pid = fs::read_to_string(path).unwrap();
    let probe = Command::new("sh").args(["-c", "kill -0 $0", pid.trim()]).output().unwrap();
    assert!(!probe.status.success());
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hang_up_does_not_end_the_match() {
    let hanger = format!("exec:sh -c 'kill -HUP $PPID; exec \"$0\" engine' '{DIZHU}'");
    let match_of = arena([&hanger, "easy"], "--no-auction --deals 2 --timeout 600 --json");
    let output = Command::new("nohup").arg(DIZHU).args(match_of.get_args()).output().unwrap();
    assert_eq!(json(&output)["matches"][0]["deals"], 2);
}
