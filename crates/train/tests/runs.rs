//! Whole runs, with the smallest networks.

use std::fs;
use std::path::Path;

use dizhu_ai::{Bot, Level, Network};
use dizhu_arena::Match;
use dizhu_rules::Rules;
use dizhu_rules::variant::{Dealing, Setup, Variant};
use dizhu_train::{Budget, Options, TrainError, Trainer};
use tempfile::tempdir;

const SAMPLE: &[u8] = include_bytes!("samples/v1-checkpoint.safetensors");

fn small(games: u64) -> Options {
    let mut options = Options::default();
    (options.width, options.budget, options.threads) =
        (Some(32), Some(Budget::Games(games)), 2.try_into().ok());
    options
}

fn finish(folder: &Path, options: &Options) -> Network {
    let mut trainer = Trainer::open(folder, options).unwrap();
    while !trainer.is_done() {
        trainer.step().unwrap();
    }
    Network::read(fs::File::open(trainer.weights_path()).unwrap()).unwrap()
}

fn refusal(folder: &Path, options: &Options) -> String {
    Trainer::open(folder, options).err().unwrap().to_string()
}

#[test]
fn training_improves_on_random_weights_and_reports_it() {
    let folder = tempdir().unwrap();
    let before = Trainer::open(folder.path(), &small(1)).unwrap().network();
    let after = finish(folder.path(), &small(8_000));
    let mut contest = Match::new(Rules::douzero());
    contest.deals = 200;
    let [after, before] =
        [after, before].map(|network| Bot::new(Level::Hard, 0).with_network(network.into()).into());
    assert!(contest.play(&after, &before).unwrap().overall.wp.mean > 0.7);

    let log = fs::read_to_string(folder.path().join("log.csv")).unwrap();
    assert!(
        log.starts_with("games,seconds,wp,") && log.lines().last().unwrap().starts_with("8000,")
    );
    let curve = fs::read_to_string(folder.path().join("curve.svg")).unwrap();
    assert_eq!(curve.matches("<circle").count(), 2 * (log.lines().count() - 1));
}

#[test]
fn a_run_that_is_stopped_and_resumed_ends_as_one_that_was_not() {
    let [whole, broken] = [(); 2].map(|()| tempdir().unwrap());
    let mut trainer = Trainer::open(broken.path(), &small(600)).unwrap();
    trainer.step().unwrap();
    trainer.save().unwrap();
    // This step is lost, and a half-written file is left, as after a kill.
    trainer.step().unwrap();
    fs::write(broken.path().join(".checkpoint.safetensors.draft"), "half").unwrap();
    drop(trainer);
    let mut only_threads = Options::default();
    only_threads.threads = small(1).threads;
    assert!(finish(broken.path(), &only_threads) == finish(whole.path(), &small(600)));
}

#[test]
fn every_preset_and_house_rules_can_be_trained() {
    let house = "casual,banned=bomb+pair,cap=2,springs=false".parse().unwrap();
    for rules in Rules::presets().map(|(_, rules)| rules).chain([house]) {
        let mut options = small(150);
        options.rules = Some(rules);
        let network = finish(tempdir().unwrap().path(), &options);
        assert_eq!((*network.rules(), network.games()), (rules, 150));
    }
}

#[test]
fn every_variant_can_be_trained_from_the_weights_of_another() {
    let classic = std::sync::Arc::new(finish(tempdir().unwrap().path(), &small(20)));
    for (&variant, &dealing) in Variant::ALL[1..].iter().zip(Dealing::ALL.iter().cycle()) {
        let (folder, mut options) = (tempdir().unwrap(), small(130));
        let setup = Setup::new(variant, dealing).with_rules("app").unwrap();
        (options.width, options.start, options.setup) = (None, Some(classic.clone()), Some(setup));
        let network = finish(folder.path(), &options);
        assert_eq!((*network.setup(), network.games()), (setup, 130));
        assert!(!network.serves(Variant::Classic));
        assert!(Trainer::open(folder.path(), &options).unwrap().is_done());
        options.setup = Some(Setup::default());
        assert!(
            refusal(folder.path(), &options).contains(&format!("variant {variant}, not classic"))
        );
    }
}

#[test]
fn a_run_can_start_from_other_weights() {
    let first = finish(tempdir().unwrap().path(), &small(100));
    let (folder, mut options) = (tempdir().unwrap(), small(50));
    (options.width, options.start) = (None, Some(first.clone().into()));
    assert!(Trainer::open(folder.path(), &options).unwrap().network() == first);
    assert_eq!(finish(folder.path(), &options).games(), 150);
}

#[test]
fn the_frozen_checkpoint_resumes_with_a_larger_budget() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("checkpoint.safetensors"), SAMPLE).unwrap();
    let trainer = Trainer::open(folder.path(), &Options::default()).unwrap();
    assert!(trainer.is_done());
    assert_eq!((trainer.games(), trainer.rules().to_string().as_str()), (4000, "casual,cap=16"));
    drop(trainer);
    assert_eq!(finish(folder.path(), &small(4100)).games(), 4100);
}

#[test]
fn the_frozen_checkpoint_of_a_variant_resumes() {
    let folder = tempdir().unwrap();
    let sample = include_bytes!("samples/v2-checkpoint.safetensors");
    fs::write(folder.path().join("checkpoint.safetensors"), sample).unwrap();
    let network = finish(folder.path(), &small(2_020));
    assert_eq!((network.setup().variant(), network.games()), (Variant::FourPlayer, 2_020));
}

#[test]
fn a_folder_is_left_alone_if_it_is_busy_damaged_or_another_runs() {
    let folder = tempdir().unwrap();
    let (folder, checkpoint) = (folder.path(), folder.path().join("checkpoint.safetensors"));
    let running = Trainer::open(folder, &small(1)).unwrap();
    assert!(matches!(Trainer::open(folder, &small(1)), Err(TrainError::Busy(_))));
    drop(running);

    fs::write(&checkpoint, SAMPLE).unwrap();
    let mut options = small(1);
    options.rules = Some(Rules::pagat());
    assert!(refusal(folder, &options).contains("has the rules casual,cap=16, not pagat"));

    let mut flipped = SAMPLE.to_vec();
    *flipped.last_mut().unwrap() ^= 1;
    for (bytes, cause) in [(&flipped[..], "checksum"), (&SAMPLE[..5000], "damaged")] {
        fs::write(&checkpoint, bytes).unwrap();
        assert!(refusal(folder, &small(1)).contains(cause));
        assert!(fs::read(&checkpoint).unwrap() == bytes);
    }
    fs::remove_file(checkpoint).unwrap();
    for name in ["curve.svg", "log.csv", "weights.safetensors"] {
        fs::write(folder.join(name), "mine").unwrap();
        let error = Trainer::open(folder, &small(1)).err().unwrap();
        assert!(matches!(error, TrainError::WouldReplace(path) if path.ends_with(name)));
    }
}

#[test]
fn options_out_of_range_are_refused() {
    let folder = tempdir().unwrap();
    assert_eq!(refusal(folder.path(), &small(0)), "the budget is zero");
    for width in [0, 100, 8192] {
        let mut options = small(1);
        options.width = Some(width);
        assert!(refusal(folder.path(), &options).contains("a multiple of 32 up to 4096"));
    }
}
