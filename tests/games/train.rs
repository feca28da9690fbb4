use serde_json::Value;
use tempfile::tempdir;

use crate::{complaint, dizhu, stdout};

#[test]
fn trained_weights_can_enter_the_arena() {
    let folder = tempdir().unwrap();
    let output = stdout(dizhu("train run --width 32 --games 100 --json").current_dir(&folder));
    let lines: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines[0]["wp"].is_f64() && lines[1]["games"] == 100);
    let weights = lines[1]["weights"].as_str().unwrap();
    let result = stdout(dizhu("arena --deals 5").args([weights, "random"]).current_dir(&folder));
    assert!(result.contains("weights.safetensors"));
    let error = complaint(dizhu("train other --from run/log.csv").current_dir(&folder));
    assert!(error.contains("log.csv: not a whole safetensors file"), "{error}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_is_saved_and_says_how_to_go_on() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dizhu"));
    command.args(["train", "run", "--width", "32", "--lang", "en"]).current_dir(&folder);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("`dizhu train run` goes on"));
    assert!(
        complaint(dizhu("train run --width 64").current_dir(&folder)).contains("width 32, not 64")
    );
}
