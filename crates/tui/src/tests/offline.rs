//! Whole hands against the bots.

use dizhu_rules::{BySeat, Deal, Language, Seat};

use super::sitting::{Sitting, setup};
use crate::Offline;

/// Takes every hint until the hand has a winner.
fn follow_hints(sitting: &mut Sitting) {
    for _ in 0..100 {
        sitting.wait();
        if sitting.app.turn().is_none() {
            return;
        }
        sitting.keys("h\n");
    }
    panic!("stuck at:\n{}", sitting.screen());
}

#[test]
fn a_hand_is_settled_with_its_sum_and_a_hasty_enter_does_not_skip_it() {
    // The bots can beat none of the plays, so their judgement does not matter.
    let hands = ["3456789TJQKA33222", "34445556667778889", "99TTTJJJQQQKKKAAA"];
    let hands = BySeat::from_fn(|seat| hands[seat.index()].parse().unwrap());
    let first_deal = Some(Deal::from_ranks(hands, "2BR".parse().unwrap(), Seat::FIRST).unwrap());
    let setup = Offline { first_deal, ..setup("standard,springs=false") };
    let mut sitting = Sitting::offline(setup, Language::English);
    sitting.keys("3");
    for play in ["3456789tjqka", "br", "2222", "33"] {
        sitting.keys(&format!("{play}\n"));
        sitting.wait();
    }
    sitting.keys("\n");
    sitting.wait();
    for text in ["You win!", "Stake: 3 (bid) × 4 (2 bombs) = 12", "Left -12   You +24   Right -12"]
    {
        sitting.shows(text);
    }
    assert_eq!(
        sitting.app.parting_words(),
        "After 1 hand: You +24, Right -12, Left -12\nThanks for playing."
    );
    sitting.pause(1000);
    sitting.keys("\n");
    sitting.wait();
    sitting.shows("Hand 2");
}

#[test]
fn the_person_moves_on_a_seat_with_each_deal_and_scores_follow_the_players() {
    let setup = Offline { hands: Some(3), first_deal: None, ..setup("douzero") };
    let mut sitting = Sitting::offline(setup, Language::English);
    for seat in Seat::all() {
        follow_hints(&mut sitting);
        assert_eq!(sitting.app.state.me.seat, Some(seat));
        sitting.shows("Right · Easy");
        sitting.shows("Left · Normal");
        assert!(!sitting.app.is_done);
        sitting.pause(1000);
        sitting.keys("\n");
    }
    assert!(sitting.app.is_done);

    let records = &sitting.local.as_ref().unwrap().records;
    assert_eq!(records[2].game().deal().kitty(), Deal::from_series(7, 2).kitty());
    for name in ["You", "Right", "Left"] {
        let score = |record: &dizhu_rules::Record| {
            let (seat, _) = record.players().iter().find(|(_, player)| *player == name).unwrap();
            record.game().board().settlement().unwrap().scores[seat]
        };
        let total = crate::words::score(records.iter().map(score).sum());
        assert!(sitting.app.parting_words().contains(&format!("{name} {total}")), "{name}");
    }
}

#[test]
fn every_question_of_the_casual_rules_has_its_keys() {
    let mut sitting = Sitting::offline(setup("casual"), Language::Chinese);
    sitting.shows("Y 叫地主");
    sitting.keys("\n");
    assert!(sitting.app.game().unwrap().history.is_empty(), "Enter alone answers nothing");
    while !sitting.screen().contains("轮到你先出") {
        assert!(
            sitting.app.own_turn().is_some() && sitting.screen().contains(" Y "),
            "{}",
            sitting.screen()
        );
        sitting.keys("ｙ");
        sitting.wait();
    }
    assert!(sitting.app.game().unwrap().stakes.open_hand);
}

#[test]
fn autoplay_plays_until_it_is_taken_back() {
    let mut sitting = Sitting::leading("standard");
    sitting.keys("\t");
    sitting.shows("A bot is playing for you");
    sitting.click("Take over");
    sitting.wait();
    assert_eq!(sitting.played(), "");
    sitting.keys("\t");
    sitting.wait();
    sitting.shows("Play again");
}

#[test]
fn the_counter_has_what_is_unseen_and_can_be_put_away() {
    let mut sitting = Sitting::leading("standard");
    sitting.shows("Unseen  R  B  2  A  K  Q  J 10  9  8  7  6  5  4  3");
    sitting.shows("        ·  ·  2  3  3  4  4  3  4  1  1  1  ·  4  4");
    sitting.keys("m");
    sitting.click("Card counter");
    sitting.keys("⎋");
    sitting.hides("Unseen");
}

#[test]
fn quit_can_be_typed_although_q_is_the_queen() {
    for word in ["quit", "exit", "退出"] {
        let mut sitting = Sitting::leading("standard");
        sitting.keys(&format!("{word}\n"));
        assert!(!sitting.app.is_done);
        sitting.keys("\n");
        assert!(sitting.app.is_done, "{word}");
    }
}
