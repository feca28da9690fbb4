//! Records of version 2. The samples are frozen: later releases must go on reading them.

use dizhu_rules::variant::{BySeat, Game, Record, StatedAction};
use dizhu_rules::{Language, RecordFault};
use rand::seq::IndexedRandom;

use crate::support::{LANGUAGES, any_game, any_setup, for_seeds, scores};

/// Each game as JSON, with its scores. The texts hold the same games in the same order.
const SAMPLES: [(&str, &[i64]); 5] = [
    (include_str!("../formats/samples/v2-house.json"), &[64, 64, -128]),
    (include_str!("../formats/samples/v2-wild.json"), &[8, -4, -4]),
    (include_str!("../formats/samples/v2-double-wild.json"), &[-96, -96, 192]),
    (include_str!("../formats/samples/v2-two-player.json"), &[6, -6]),
    (include_str!("../formats/samples/v2-four-player.json"), &[-192, -192, -192, 576]),
];
const ENGLISH: &str = include_str!("../formats/samples/v2-en.txt");
const CHINESE: &str = include_str!("../formats/samples/v2-zh.txt");
const SUITED: &str = include_str!("../formats/samples/v2-suits.txt");

fn read(text: &str) -> Vec<Record> {
    Record::read_all(text.as_bytes()).collect::<Result<_, _>>().unwrap()
}

fn write(records: &[Record], form: impl Fn(&Record) -> String) -> String {
    records.iter().map(form).collect::<Vec<_>>().join("\n\n") + "\n"
}

#[test]
fn the_frozen_samples_are_read_and_are_written_the_same() {
    let records = read(SUITED);
    assert_eq!(records.len(), SAMPLES.len());
    for (record, (json, expected)) in records.iter().zip(SAMPLES) {
        assert_eq!(json.parse().as_ref(), Ok(record));
        assert_eq!(record.to_json(), json.trim_end());
        assert_eq!(scores(record.game()), expected);
    }
    assert_eq!(write(&records, |it| it.to_text_with_suits(Language::English)), SUITED);
    assert_eq!(write(&read(CHINESE), Record::to_string), ENGLISH);
    assert_eq!(write(&read(ENGLISH), |it| it.to_text(Language::Chinese)), CHINESE);
    assert_eq!(write(&records, Record::to_string), ENGLISH);
}

#[test]
fn records_with_no_titles_are_told_apart() {
    let untitled = ENGLISH.replace("dizhu record 2\n", "");
    assert_eq!(write(&read(&untitled), Record::to_string), ENGLISH);
}

/// All that a record with no suits keeps.
fn without_suits(game: &Game) -> impl PartialEq + std::fmt::Debug {
    let actions = Vec::from_iter(game.history().map(|event| (event.seat, event.action)));
    (*game.board().setup(), game.hands(), game.deal().wilds(), actions, *game.board().stakes())
}

#[test]
fn any_game_survives_every_form_whether_or_not_it_is_finished() {
    for_seeds(150, |rng| {
        let setup = any_setup(rng);
        let states = any_game(setup, rng);
        let early = states[..states.len().min(10)].choose(rng);
        for game in [early, states.choose(rng), states.last()].into_iter().flatten() {
            let names = BySeat::from_fn(setup.variant(), |seat| "名 (a)".repeat(seat.index() % 2));
            let record = game.record().with_players(names);
            let version = if setup.classic().is_some() { 1 } else { 2 };
            assert!(record.to_json().starts_with(&format!(r#"{{"version":{version},"#)));
            assert!(record.to_string().starts_with(&format!("dizhu record {version}\n")));
            assert_eq!(record.to_json().parse().as_ref(), Ok(&record));
            for language in LANGUAGES {
                let text = record.to_text_with_suits(language);
                assert_eq!(text.parse().as_ref(), Ok(&record), "{text}");
                let text = record.to_text(language);
                let again: Record = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
                assert_eq!(without_suits(again.game()), without_suits(game), "{text}");
                assert_eq!(again.to_text(language), text);
            }
        }
    });
}

#[test]
fn any_action_reads_back_from_its_json() {
    for_seeds(40, |rng| {
        let game = any_game(any_setup(rng), rng).pop().unwrap();
        for event in game.history() {
            let stated: StatedAction = serde_json::from_value(serde_json::json!(event)).unwrap();
            assert_eq!((stated.seat(), stated.suited()), (Some(event.seat), event.cards));
            assert_eq!(stated.action(game.board().plays(), None), Ok(event.action));
        }
    });
}

#[test]
fn the_classic_reader_refuses_a_variant_by_name() {
    for (json, _) in SAMPLES {
        let error = json.parse::<dizhu_rules::Record>().unwrap_err();
        assert_eq!(error.fault(), &RecordFault::NotClassic);
    }
}

#[test]
fn in_version_1_the_new_fields_are_a_programs_own_notes() {
    let json = include_str!("../formats/samples/v1.json");
    let noted = json.replacen('{', r#"{"variant":"mine","dealing":3,"wilds":[1],"#, 1);
    assert_eq!(noted.parse::<Record>().unwrap().to_json(), json.trim_end());
}

#[test]
fn a_record_that_is_typed_needs_no_readings_and_no_title() {
    let typed = "玩法：癞子\n规则：casual，secret_doubling
        0号位：5555666777888QKA2\n1号位：33339TJQQQKKKAAA2\n2号位：4444678999TTTJJJ2
        底牌：2 王炸\n癞子：７\n叫牌：叫地主 不抢 不抢\n加倍：不加倍 超级加倍 加倍\n出牌：6667，3333";
    let written = "dizhu record 2
variant: wild
rules: casual,doubling=false,secret_doubling=true
seat 0: 2 A K Q 888 777 666 5555
seat 1: 2 AAA KKK QQQ J 10 9 3333
seat 2: 2 JJJ 101010 999 8 7 6 4444
kitty: R B 2
wilds: 7
first bidder: 0
bids: call, pass, pass
doubles: 1, 4, 2
open hand: no
plays:
6667(bomb:1:6), 3333";
    assert_eq!(typed.parse::<Record>().unwrap().to_string(), written);
}
