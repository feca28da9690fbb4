use std::fs;

use dizhu::{Record, Rules};

use crate::{DEAL, assert_in_order, complaint, dizhu, records, scratch, stdout};

fn play(options: &str, input: impl Into<Vec<u8>>) -> String {
    stdout(dizhu(&format!("play --seed 3 {options}")).write_stdin(input))
}

/// Asks for a hint and takes it, for as long as any test needs.
fn follow_hints() -> String {
    "h\n\n".repeat(400)
}

#[test]
fn hands_are_played_to_the_end_under_every_preset() {
    for (name, _) in Rules::presets() {
        let told = play(&format!("--rules {name} --hands 2"), follow_hints());
        assert_in_order(&told, &["Hand 1", "After 1 hand:", "Hand 2", "After 2 hands:", "Thanks"]);
    }
}

#[test]
fn a_chinese_game_has_no_english_sentences() {
    let input = format!("？\n记牌\n理牌\n积分\n牌谱\n{}", follow_hints());
    let told = play("--lang zh --rules casual --hands 2 --counter", input);
    assert_in_order(&told, &["第 1 局", "从小到大", "未见", "提示：", "2 局累计", "再见"]);
    for word in ["the ", "You", "Hand", "pass", "Enter", "landlord", "farmer"] {
        assert!(!told.contains(word), "{word} in:\n{told}");
    }
}

#[test]
fn the_running_score_adds_up_the_saved_hands_and_a_second_sitting_adds_to_the_file() {
    let path = scratch("sittings.jsonl");
    let sit =
        || stdout(dizhu("play --seed 3 --hands 3 --save").arg(&path).write_stdin(follow_hints()));
    let told = sit();
    let total = |name: &str| -> i64 {
        let score = |record: &Record| {
            let (seat, _) = record.players().iter().find(|(_, player)| *player == name).unwrap();
            record.game().board().settlement().unwrap().scores[seat]
        };
        records(&path).iter().map(score).sum()
    };
    let [you, right, left] = ["You", "Right", "Left"].map(total);
    assert_in_order(
        &told,
        &[&format!("After 3 hands: You {you:+}, Right {right:+}, Left {left:+}")],
    );
    assert_eq!(sit(), told);
    assert_eq!(records(&path).len(), 6);
}

#[test]
fn a_file_that_lost_its_last_line_break_still_gets_one_game_a_line() {
    let path = scratch("edited.jsonl");
    for games in 1..=3 {
        stdout(dizhu("play --seed 3 --hands 1 --save").arg(&path).write_stdin(follow_hints()));
        assert_eq!(records(&path).len(), games);
        fs::write(&path, fs::read_to_string(&path).unwrap().trim_end()).unwrap();
    }
}

#[test]
fn games_are_not_added_to_some_other_file() {
    let path = scratch("letter.txt");
    fs::write(&path, "Dear landlord\n").unwrap();
    assert!(complaint(dizhu("play --save").arg(&path)).contains("other than saved games"));
    assert_eq!(fs::read_to_string(path).unwrap(), "Dear landlord\n");
}

#[test]
fn a_mistake_is_explained_and_the_question_asked_again() {
    let told = play(DEAL, "9\n３分\r\n33\n5678\np\nx\nq\n");
    assert_in_order(
        &told,
        &[
            "a bid is 1, 2 or 3",
            "You: bid 3",
            "missing 33",
            "at least 5 ranks",
            "may not pass",
            "either joker",
            "You (landlord): Q (solo), 19 left",
        ],
    );
}

#[test]
fn a_bid_may_be_typed_as_it_is_spoken() {
    for (words, bid) in [("一分", 1), ("叫两分", 2), ("三", 3), ("bid 2", 2)] {
        assert_in_order(&play(DEAL, words), &[&format!("You: bid {bid}")]);
    }
}

#[test]
fn cards_that_read_in_several_ways_get_a_choice() {
    let told = play(&format!("{DEAL} --rules douzero"), "555666777888\n0\n9\n2\n");
    assert_in_order(
        &told,
        &[
            "1. 888777666555 (plane)",
            "3. 777666555 888",
            "You (landlord): 888777666 555 (plane with solos)",
        ],
    );
}

#[test]
fn a_first_bidder_is_refused_under_rules_that_would_not_honour_it() {
    let options = format!("{DEAL} --first-bidder 1");
    for rules in ["douzero", "standard,draw_first_bidder=false"] {
        let refusal = complaint(&mut dizhu(&format!("play {options} --rules {rules}")));
        assert_in_order(&refusal, &["seat 0 always starts"]);
    }
    assert_in_order(&play(&options, ""), &["=== Hand 1 ===\nRight: "]);
}

#[test]
fn when_all_pass_the_cards_are_dealt_again() {
    let deal = "--deal 3333456789TJQKA2B/444556677889TJQKA/56789TTJJQQKKAA22";
    let passes = |seed| {
        stdout(dizhu(&format!("play --bots random --seed {seed} {deal}")).write_stdin("p\n"))
    };
    let told = (0..200).map(passes).find(|told| told.contains("All passed")).unwrap();
    assert_in_order(&told, &["Hand 1", "Dealing again", "Hand 1", "Your cards (17)"]);
}

#[test]
fn nothing_before_the_end_depends_on_the_hidden_cards() {
    let swapped = "--deal 5555666777888QKA2/4444678999TTTJJJ2/33339TJQQQKKKAAA2";
    let input = "h\nc\ng\nrecord\n3\nh\nh\nc\ng\ns\nrecord\n";
    assert_eq!(play(DEAL, input), play(swapped, input));
}

#[test]
fn the_record_of_a_finished_hand_can_be_read_back() {
    let told = play(DEAL, "3\n888777666 QKA\n".to_owned() + &"record\nh\n\n".repeat(30));
    let finished = told.split_once("Enter for another hand").unwrap().1;
    let text = finished.split_once("> record\n").unwrap().1;
    let text = &text[..text[..text.find(" > ").unwrap()].rfind('\n').unwrap()];
    assert_eq!(text.parse::<Record>().unwrap().game().turn(), None);
}

#[test]
fn quitting_and_the_end_of_input_are_no_failure() {
    for input in ["", "h", "QUIT\n3\n", "退出\n3\n"] {
        let told = play(DEAL, input);
        assert!(told.ends_with("Thanks for playing.\n") && !told.contains("You: bid"), "{told}");
    }
}

#[test]
fn strange_input_is_neither_fatal_nor_echoed() {
    let input = [b"3\n\x1b[2J\n\xff\xfe\n".as_slice(), &[b'5'; 100_000], b"\nq\n"].concat();
    let told = play(DEAL, input);
    assert!(!told.contains('\x1b') && told.len() < 5000);
    assert_in_order(&told, &["Try again", "Try again", "longer than 1024 bytes", "Q (solo)"]);
}

#[test]
fn with_no_seed_every_sitting_is_dealt_afresh() {
    let sit = || stdout(dizhu("play --rules rlcard").write_stdin(""));
    assert_ne!(sit(), sit());
}

#[test]
fn a_yes_to_a_hint_does_not_throw_the_small_joker_away() {
    let told = play(DEAL, "3\nh\nY\n王炸\n");
    assert_in_order(&told, &["Hint: ", "a yes or the small joker", "RB (rocket), 18 left"]);
}
