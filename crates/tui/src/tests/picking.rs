//! Picking cards and playing them.

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};

use super::sitting::Sitting;

#[test]
fn typed_cards_are_played_however_they_are_spelled() {
    for (typed, ranks) in [
        ("888 10", "888T"),
        ("t888", "888T"),
        ("８８８１０", "888T"),
        ("6,6,7,7,8,8", "667788"),
        ("王炸", "BR"),
        ("对6", "66"),
        ("大王", "R"),
        ("dw xw", "BR"),
        ("A", "A"),
        ("88810⌫k", "888K"),
        ("55⎋66", "66"),
    ] {
        let mut sitting = Sitting::leading("standard");
        sitting.keys(&format!("{typed}\n"));
        assert_eq!(sitting.played(), ranks, "{typed}");
    }
}

#[test]
fn a_slip_in_typing_is_named_and_never_becomes_another_play() {
    for (typed, reason) in [
        ("8884", "4"),
        ("8888", "8"),
        ("888 1", "ace"),
        ("888x", "joker"),
        ("hy", "a yes or the small joker"),
        ("5678", "at least 5"),
        ("", "Pick some cards first"),
        ("p", "Pick some cards first"),
        ("pass", "Pick some cards first"),
    ] {
        let mut sitting = Sitting::leading("standard");
        sitting.keys(&format!("{typed}\n"));
        assert_eq!(sitting.played(), "", "{typed}");
        assert!(sitting.app.status().0.contains(reason), "{typed}: {}", sitting.app.status().0);
    }
}

#[test]
fn the_play_is_named_while_it_is_typed_and_its_cards_stand_up() {
    let mut sitting = Sitting::leading("standard");
    let (_, resting) = sitting.find("▏K");
    sitting.keys("888k");
    sitting.shows("> 888k  Trio with a solo");
    assert_eq!(sitting.find("▏K").1, resting - 1);
}

#[test]
fn keys_that_arrive_all_at_once_get_the_same_answers() {
    for (typed, played, status) in [("55", "55", ""), ("56", "", "> 56  The")] {
        let mut sitting = Sitting::leading("standard");
        typed.chars().for_each(|key| sitting.app.handle(Event::Key(KeyCode::Char(key).into())));
        sitting.keys("\n");
        let (shown, _) = sitting.app.status();
        assert_eq!(sitting.played(), played);
        assert!(shown.starts_with(status) && shown.is_empty() == status.is_empty(), "{shown}");
    }
}

#[test]
fn pasted_text_is_cards_and_presses_no_buttons() {
    let mut sitting = Sitting::leading("standard");
    sitting.input(Event::Paste("ms\t\n".into()));
    assert!(sitting.app.dialog.is_none() && !sitting.app.preferences.by_combination);
    sitting.keys("⎋");
    sitting.input(Event::Paste("8".repeat(5000)));
    sitting.shows("too long");
    sitting.input(Event::Paste("♣5 ♠5\r\n".into()));
    assert_eq!(
        (sitting.app.picked().faces(), sitting.played()),
        ("♣5 ♠5".parse().unwrap(), String::new())
    );
}

#[test]
fn the_arrows_pick_and_a_typed_space_does_not() {
    let mut sitting = Sitting::leading("standard");
    sitting.keys("→ →↑←←  ");
    assert_eq!(sitting.picked(), "BR");
    sitting.keys("→↓");
    assert_eq!(sitting.picked(), "B");
    sitting.keys("8 8 8\n");
    assert_eq!(sitting.played(), "888B");
}

#[test]
fn the_mouse_picks_sweeps_and_plays() {
    let mut sitting = Sitting::leading("standard");
    sitting.click("▏K");
    assert_eq!(sitting.picked(), "K");
    sitting.drag(sitting.find("▏6"), sitting.find("▏8"));
    assert_eq!(sitting.picked(), "6667778K");
    sitting.click("▏8 ▏7");
    assert_eq!(sitting.picked(), "666777K");
    sitting.click("▏A");
    sitting.click("Enter Play");
    assert_eq!(sitting.played(), "666777KA");

    let mut sitting = Sitting::leading("standard");
    sitting.click("▏K");
    sitting.drag((40, 8), (40, 8));
    assert_eq!(sitting.picked(), "");
    sitting.click("▏A");
    sitting.mouse(MouseEventKind::Down(MouseButton::Right), (40, 8));
    assert_eq!(sitting.played(), "A");
}

#[test]
fn cards_that_read_in_several_ways_are_asked_about() {
    let mut sitting = Sitting::leading("casual,auction=points,doubling=false,open_hand=false");
    sitting.keys("555666777888\n");
    sitting.shows("Play them as");
    assert_eq!(sitting.played(), "");
    sitting.click("5-7");
    let over = sitting.app.game().unwrap().to_beat.as_ref().unwrap().action.play().unwrap();
    assert_eq!((over.kind.as_str(), over.length, over.rank.symbol()), ("plane_solos", 3, '5'));
}

#[test]
fn hints_go_round_and_typing_replaces_one() {
    let mut sitting = Sitting::leading("standard");
    sitting.keys("h");
    sitting.shows("Hint 1/");
    let best = sitting.picked();
    sitting.keys("h");
    sitting.shows("Hint 2/");
    assert_ne!(sitting.picked(), best);
    sitting.keys("k\n");
    assert_eq!(sitting.played(), "K");
}

#[test]
fn sorting_by_combination_keeps_every_card_and_the_rocket_first() {
    let mut sitting = Sitting::leading("standard");
    sitting.keys("s");
    let groups = sitting.app.hand();
    assert!(groups.len() > 2 && groups[0].iter().all(|card| card.rank().is_joker()), "{groups:?}");
    assert_eq!(groups.concat().len(), 20);
    sitting.keys("k\n");
    assert_eq!(sitting.app.hand().concat().len(), 19);
}

#[test]
fn cards_picked_out_of_turn_wait_for_it() {
    let mut sitting = Sitting::leading("standard");
    sitting.keys("k\nbr\n");
    sitting.shows("not your turn");
    sitting.wait();
    assert!(!sitting.app.status().0.contains("not your turn"));
    sitting.keys("\n");
    assert_eq!(sitting.played(), "BR");
}
