//! What a game is worth.

use std::num::NonZeroU32;

use dizhu_rules::{Phase, Rules, Seat, Spring};

use crate::support::{game_after, hand, seat, standard_with};

/// The landlord goes out with a bomb and the rocket, and no farmer plays.
const SPRING: &str = "4445556667K2 - - 7 - - K - - 3333 - - BR";
/// The same but that a farmer gets one card down.
const WIN: &str = "4445556667K2 - - 7 8 - K - - 3333 - - BR";
/// The landlord leads once, and a farmer bombs it and goes out.
const ANTI_SPRING: &str = "3 9999 - - TTTJJJQQQ - - 888K";
const LOSS: &str = "3 - - 3 9999 - - TTTJJJQQQ - - 888K";

fn scores(rules: Rules, before: &str, cards: &str) -> Vec<i64> {
    let game = game_after(rules, &format!("{before} {cards}"));
    game.board().settlement().unwrap().scores.values().copied().collect()
}

#[test]
fn the_stake_is_the_bid_doubled_for_each_bomb_and_a_spring() {
    let rules = Rules::standard();
    assert_eq!(scores(rules, "b1 b0 b0", WIN), [8, -4, -4]);
    assert_eq!(scores(rules, "b3", SPRING), [48, -24, -24]);
    assert_eq!(scores(rules, "b2 b0 b0", LOSS), [-8, 4, 4]);
    assert_eq!(scores(rules, "b2 b0 b0", ANTI_SPRING), [-16, 8, 8]);
}

#[test]
fn the_settlement_names_the_spring() {
    let spring =
        |cards| game_after(Rules::standard(), &format!("b3 {cards}")).board().stakes().spring;
    assert_eq!(
        [SPRING, WIN, ANTI_SPRING, LOSS].map(spring),
        [Some(Spring::Landlord), None, Some(Spring::Farmers), None]
    );
}

#[test]
fn a_four_with_kickers_does_not_double() {
    assert_eq!(game_after(Rules::standard(), "b3 333377").board().stakes().multiplier(), 1);
}

#[test]
fn presets_may_count_neither_springs_nor_bombs() {
    assert_eq!(scores(Rules::douzero(), "", SPRING), [8, -4, -4]);
    assert_eq!(scores(Rules::rlcard(), "", SPRING), [2, -1, -1]);
    assert_eq!(scores(Rules::botzone(), "", ANTI_SPRING), [-2, 1, 1]);
}

#[test]
fn doubling_settles_farmer_by_farmer() {
    let rules = standard_with(|rules| (rules.doubling, rules.bombs_double) = (true, false));
    for (answers, expected) in [
        ("d- d-", [2, -1, -1]),
        ("d+ d- d-", [3, -2, -1]),
        ("d- d+ d+", [5, -1, -4]),
        ("d+ d+ d+", [8, -4, -4]),
    ] {
        assert_eq!(scores(rules, &format!("b1 b0 b0 {answers}"), WIN), expected, "{answers}");
    }
}

#[test]
fn robs_doubles_and_the_open_hand_multiply() {
    assert_eq!(scores(Rules::casual(), "b1 b1 b0 b1 d+ d- d- o+", LOSS), [-48, 32, 16]);
}

#[test]
fn an_open_hand_is_shown_and_follows_the_play() {
    let before = "b1 b0 b0 d- d-";
    let game = game_after(Rules::casual(), before);
    assert_eq!((game.board().phase(), game.turn()), (Phase::Opening, Some(Seat::FIRST)));
    let shown = |rest| {
        game_after(Rules::casual(), &format!("{before} {rest}")).view(seat(1)).board().open_hand()
    };
    assert_eq!(shown("o-"), None);
    assert_eq!(shown("o+ 444555666 TTTJJJQQQ"), Some(hand("333377KK2BR")));
}

#[test]
fn the_cap_limits_the_multiplier_but_not_the_bid() {
    let rules = standard_with(|rules| (rules.cap, rules.doubling) = (NonZeroU32::new(6), true));
    assert_eq!(scores(rules, "b3 d+ d- d-", WIN), [30, -18, -12]);
}
