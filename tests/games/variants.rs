//! The variants at the command line.

use std::fs;

use dizhu::variant::{Record, Variant};
use serde_json::Value;

use crate::{DEAL, assert_in_order, complaint, dizhu, json, scratch, stdout};

const TWO_HANDS: &str = "--deal 55667788999TJQKA2/5566778TTJJQQKKAA --kitty 2BR";
const FOUR_HANDS: &str = "--deal 33333344455566677788899BB/33444445555566666777778RR/\
                          8888999999TTTTTTTTJJJJJJJ/JQQQQQQQQKKKKKKKKAAAAAAAA";

fn play(options: &str, input: &str) -> String {
    stdout(dizhu(&format!("play --seed 3 --bots normal {options}")).write_stdin(input))
}

fn follow_hints() -> String {
    "h\n\n".repeat(300)
}

#[test]
fn every_variant_is_played_to_the_end_saved_and_replayed() {
    for &variant in Variant::ALL {
        let path = scratch(&format!("{variant}.jsonl"));
        let options = format!("play --seed 1 --bots easy --hands 1 --variant {variant} --save");
        let mut told = String::new();
        for more in ["--rules app", "--rules competition --dealing clumped"] {
            let mut command = dizhu(&options);
            told = stdout(command.arg(&path).args(more.split(' ')).write_stdin(follow_hints()));
        }
        let saved = fs::read_to_string(&path).unwrap();
        let record: Record = saved.lines().nth(1).unwrap().parse().unwrap();
        assert_eq!(record.game().board().variant(), variant);
        // The replay ends with the settlement that the player saw.
        let replay = stdout(dizhu("replay --game 2").arg(&path));
        assert_in_order(&told, &[replay.rsplit("\n\n").next().unwrap(), "After 1 hand"]);
    }
}

#[test]
fn a_chinese_game_of_any_variant_has_no_english_sentences() {
    for variant in ["癞子", "天地癞子", "二人", "四人", "不洗牌"] {
        let options = format!("--lang zh --variant {variant} --rules app --hands 1 --counter");
        let told = play(&options, &format!("？\n理牌\n{}", follow_hints()));
        assert_in_order(&told, &["第 1 局", "加倍：", "未见", "1 局累计"]);
        for word in ["the ", "You", "Wild", "bomb", "pass", "Enter", "landlord", "farmer", " as "] {
            assert!(!told.contains(word), "{word} in:\n{told}");
        }
    }
}

#[test]
fn wild_cards_are_marked_and_a_reading_is_asked_for_only_when_the_kinds_differ() {
    let options = format!("{DEAL} --wilds 7 --rules auction=none,doubling=false,open_hand=false");
    let told = play(&options, "c\nqka[77]\n");
    assert_in_order(
        &told,
        &["Wild rank: [7]", "(20): [777] R B 22 A K Q 888 666 5555", "8  [7]  6"],
    );
    assert_in_order(&told, &["You (landlord): AKQ[77] as A K Q J 10 (straight)"]);
    assert_in_order(&play(&options, "56877\n"), &["You (landlord): [7]8[7]65 as 98765 (straight)"]);
    let told = play(&options, "556677\nu\n556677\n2\n");
    assert_in_order(
        &told,
        &[
            "1. [77]6655 (pair chain)",
            "2. 66[7]55[7] as 666555 (plane)",
            "back > u\nYour lead",
            "You (landlord): 66[7]",
        ],
    );
    assert_in_order(&play(&options, "8887\n"), &["888[7] (soft bomb), 16 left, stake × 2"]);
}

#[test]
fn a_wild_rank_is_not_given_away_before_it_is_shown() {
    let ask = |wilds: &str| play(&format!("{DEAL} --wilds {wilds}"), "h\nc\ng\n?\n");
    assert_eq!(ask("5"), ask("K"));
    assert_eq!(ask("65"), ask("6K"));
    assert_in_order(&ask("65"), &["First wild rank: [6]", "(17): [666] 2 A K"]);
}

#[test]
fn the_handicap_is_shown_on_every_turn() {
    let told = play("--variant two_player --hands 3", &follow_hints());
    let lines: Vec<_> = told.lines().collect();
    let turns: Vec<_> = lines.windows(2).filter(|pair| pair[1].starts_with("Your cards")).collect();
    assert!(turns.len() > 6);
    for pair in turns {
        assert!(pair[0].starts_with("Handicap: "), "{pair:?}");
    }
    let counter = play(&format!("--variant two_player {TWO_HANDS}"), "c\n");
    assert_in_order(&counter, &["6  5\nUnseen", "Of these 29 cards, 9 were dealt to nobody"]);
}

#[test]
fn four_players_get_a_readable_hand_and_only_the_landlord_sees_the_kitty() {
    let options = format!("--variant four_player {FOUR_HANDS}");
    let told = play(&options, "3\n3334\n333333\n");
    assert_in_order(
        &told,
        &[
            "Only you see the kitty: 22222222(8)",
            "Your cards (33):\n  BB  22222222(8)  99  888",
            "Try again",
            "333333 (bomb of 6), 27 left, stake × 2",
        ],
    );
    let as_farmer = play(&options, "p\n");
    assert!(as_farmer.contains("with the kitty face down") && !as_farmer.contains("Only you"));
}

#[test]
fn a_secret_double_is_told_only_when_all_have_chosen() {
    for (answer, factor) in
        [("4", 4), ("超级加倍", 4), ("x2", 2), ("y", 2), ("不加倍", 1), ("1", 1)]
    {
        let told = play(&format!("{DEAL} --rules secret_doubling"), &format!("3\n3\n{answer}\n"));
        let (before, after) = told.split_once("Doubling: ").unwrap();
        assert_in_order(before, &["Right (farmer): chose in secret", "answer 1, 2 or 4"]);
        assert!(!before.contains('×'), "{before}");
        assert!(after.lines().next().unwrap().ends_with(&format!("You × {factor}")), "{after}");
    }
}

#[test]
fn a_forced_bid_is_explained_and_enter_makes_it() {
    let deal = "--deal 5555666777888QKBR/33339TJQQQKKKAAA2/4444678999TTTJJJ2";
    let told = play(&format!("{deal} --rules forced_bid"), "p\n2\n\n");
    let refusal = "Try again: a hand with both jokers or four twos must bid 3";
    assert_in_order(&told, &[refusal, refusal, "You: bid 3"]);
}

#[test]
fn a_game_may_be_named_as_the_apps_name_their_rooms() {
    for (name, variant, dealing) in [
        ("癞子", "wild", "fair"),
        ("不洗牌", "classic", "clumped"),
        ("no-shuffle", "classic", "clumped"),
        ("不洗牌癞子", "wild", "clumped"),
        ("天地癞子不洗牌", "double_wild", "clumped"),
        ("Four-Player+clumped", "four_player", "clumped"),
        ("二人斗地主", "two_player", "fair"),
    ] {
        let report = json(&format!("simulate --bots random --variant {name}"));
        assert_eq!([&report["variant"], &report["dealing"]], [variant, dealing], "{name}");
    }
    assert_eq!(json("simulate --bots random --variant 经典")["variant"], Value::Null);
}

#[test]
fn options_that_do_not_fit_the_variant_are_refused_with_the_cause() {
    for (line, code, cause) in [
        ("play --variant poker", 2, "no variant `poker`"),
        ("play --variant 不洗牌 --dealing fair", 2, "different ways of dealing"),
        ("play --rules wild", 2, "write --variant wild"),
        ("play --rules bomb_limits", 2, "no meaning in the variant classic"),
        ("play --variant four_player --rules handicap=2", 2, "takes 0 or 1"),
        ("play --variant two_player --wilds 7", 2, "has no wild rank"),
        ("play --variant double_wild --wilds 7", 2, "has two wild ranks"),
        ("play --variant two_player --bots easy,easy", 1, "takes one bot"),
        ("simulate --variant four_player --bots easy,easy,easy", 1, "takes four bots"),
        ("simulate --bots easy --variant two_player --deal 5/6", 1, "give the kitty too"),
        ("simulate --bots easy --variant four_player --deal 5/6", 1, "give four hands"),
        ("classify 33 --variant wild", 2, "--wilds"),
        ("classify 33 --variant wild --wilds 79", 2, "has one wild rank"),
        ("classify 33 --wilds B --lang zh", 2, "癞子"),
        ("moves 3456 --variant two_player", 1, "deck has no 3"),
        ("moves 333344445555666677778 --wilds 79", 1, "at most 20 cards"),
    ] {
        let output = dizhu(line).write_stdin("").assert().code(code).get_output().clone();
        assert_in_order(&String::from_utf8(output.stderr).unwrap(), &[cause]);
    }
}

#[test]
fn questions_about_cards_take_the_variant() {
    for (line, answer) in [
        (
            "classify 45677 --wilds 7",
            "[77]654 as 87654 (straight)\n[7]654[7] as 76543 (straight)\n",
        ),
        ("classify 王炸 --variant 四人 --lang zh", "大王大王小王小王（王炸）\n"),
        ("compare 3333 AAA7 --wilds 7", "3333 (hard bomb) beats AAA[7] (soft bomb)\n"),
        (
            "compare 45678 45699(straight:5:3) --wilds 9",
            "87654 (straight) beats [9]654[9] as 76543 (straight)\n",
        ),
        ("moves 579 --over 66 --wilds 7", "9[7] as 99 (pair)\n"),
        ("moves 33333KKKK --over 4444 --variant four_player", "KKKK (bomb)\n33333 (bomb of 5)\n"),
    ] {
        assert_eq!(stdout(&mut dizhu(line)), answer);
    }
    assert_in_order(
        &stdout(&mut dizhu("split 3467J --wilds J --goal fewest")),
        &["76[J]43", "1 play"],
    );
}

#[test]
fn a_simulation_counts_every_seat_and_is_the_same_on_any_number_of_threads() {
    for (variant, seats) in [("two_player", 2), ("double_wild", 3), ("four_player", 4)] {
        let options = format!("simulate --variant {variant} --bots random --games 40 --seed 2");
        let report = json(&format!("{options} --threads 1"));
        assert_eq!(report, json(&format!("{options} --threads 3")));
        let scores = report["results"]["seats"].as_array().unwrap().iter();
        let scores: Vec<_> = scores.map(|seat| seat["score"].as_i64().unwrap()).collect();
        assert_eq!((scores.len(), scores.iter().sum::<i64>()), (seats, 0));
    }
}

#[test]
fn the_fast_path_for_classic_random_games_counts_what_the_general_referee_does() {
    for rules in ["casual", "standard,bombs_double=false"] {
        let options = format!("simulate --bots random --games 200 --seed 5 --rules {rules} --json");
        // Games that are saved go through the general referee.
        let saved = stdout(dizhu(&options).arg("--save").arg(scratch("general.jsonl")));
        assert_eq!(stdout(&mut dizhu(&options)), saved);
    }
}

#[test]
fn replay_takes_the_game_from_the_options_only_where_the_record_does_not_say() {
    let typed = "seat 0: 5555666777888QKA2\nseat 1: 33339TJQQQKKKAAA2\nseat 2: 4444678999TTTJJJ2\n\
                 kitty: 2BR\nbids: call, pass, pass\nplays: 6667, 3333";
    let told = stdout(dizhu("replay - --wilds 7").write_stdin(typed));
    assert_in_order(&told, &["Wild rank: [7]", "666[7] (soft bomb)", "3333 (hard bomb)"]);
    let written = stdout(dizhu("replay - --wilds 7 --text").write_stdin(typed));
    assert_eq!(stdout(dizhu("replay -").write_stdin(&*written)), told);
    for options in ["--wilds 8", "--variant classic", "--dealing clumped", "--rules cap=4"] {
        let refusal = complaint(dizhu(&format!("replay - {options}")).write_stdin(&*written));
        assert_in_order(&refusal, &["not the game that the options name"]);
    }
}

#[test]
fn a_replay_tells_what_each_house_option_does_when_it_happens() {
    let game = "rules: competition,kitty_bonus\nseat 0: 5555666777888QKA2\n\
                seat 1: 33339TJQQQKKKAAA2\nseat 2: 4444678999TTTJJJ2\nkitty: 2BR\n\
                bids: 3\ndoubles: yes, no, yes\nplays: 2, 3333, p, p, 9TJQQQKKKAAA, p, p, 2";
    let told = stdout(dizhu("replay -").write_stdin(game));
    assert_in_order(
        &told,
        &[
            "Landlord: Seat 0\n",
            "redouble\nKitty: R B 2\nKitty bonus: × 4\n",
            "Stake: 3 (bid) × 4 (kitty bonus) × 2 (1 bomb) × 2 (anti-spring) = 48",
            "(landlord): -240\nSeat 1 (farmer): +192 (doubled and redoubled)\nSeat 2 (farmer): +48",
        ],
    );
}

#[test]
fn a_replay_explains_a_win_by_the_handicap() {
    let game = "variant: two_player\nseat 0: 55667788999TJQKA2\nseat 1: 5566778TTJJQQKKAA\n\
                kitty: 2BR\nbids: call, rob, rob, pass\n\
                plays: 55, 66, p, TTJJQQKKAA, p, 8, p, 5";
    assert_in_order(
        &stdout(dizhu("replay -").write_stdin(game)),
        &[
            "Set aside: 22 A K Q J 10 9 8",
            "Handicap: Seat 1 (farmer) may keep 3 cards and win, so 14 to go",
            "8 (solo), 4 left, 1 to go",
            "5 (solo), 3 left\n\nThe farmer wins (a handicap of 3 cards)",
            "Stake: 3 (1 + 2 robs) × 2 (anti-spring) = 6",
        ],
    );
}
