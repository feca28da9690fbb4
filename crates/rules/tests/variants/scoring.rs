//! What games pay.

use dizhu_rules::variant::{BySeat, Cards, CauseKind, Deal, Game, Seat, Variant, Wilds};
use dizhu_rules::{Side, Spring};

use crate::support::{deal, game_after, play, play_rules, scores, setup};

#[test]
fn the_competition_example_pays_96_and_24() {
    let deal = deal(setup("classic competition"), "3/456789TJQKA2222BR", "");
    let game = game_after(deal, "b3 d+ d- d+ 3 2222 - - BR - - 456789TJQKA");
    assert_eq!(scores(&game), [-120, 96, 24]);
    let causes = game.board().stakes().causes();
    let causes = Vec::from_iter(causes.iter().map(|it| (it.kind, it.count, it.factor)));
    assert_eq!(causes, [(CauseKind::Bomb, 2, 4), (CauseKind::AntiSpring, 1, 2)]);
}

#[test]
fn each_bomb_has_its_factor() {
    for (game, wilds, bombs, factor) in [
        ("classic", "", "3333 BR", 2),
        ("two_player", "", "5555 BR", 2),
        ("wild", "7", "9997 7779", 2),
        ("wild", "7", "9999 7777 BR", 4),
        ("wild", "7", "999977 333", 1),
        ("wild bombs_double=false", "7", "9997 9999 BR", 1),
        ("double_wild", "79", "3379", 2),
        ("double_wild", "79", "3333 7799 7777", 4),
        ("double_wild", "79", "33337 77799 333377779999 BR", 6),
        ("four_player", "", "3333 33333", 1),
        ("four_player", "", "333333 3333333", 2),
        ("four_player", "", "33333333 BBRR", 3),
    ] {
        let rules = play_rules(game, wilds);
        for bomb in bombs.split(' ') {
            assert_eq!(rules.factor(play(&rules, bomb)), factor, "{bomb} in {game}");
        }
    }
}

#[test]
fn two_wild_ranks_stop_at_a_multiplier_of_256() {
    let deal = deal(
        setup("double_wild auction=none,doubling=false,open_hand=false"),
        "333344447BR/5555666699",
        "79",
    );
    let multiplier = |script| game_after(deal, script).board().stakes().multiplier();
    assert_eq!(multiplier("33337 55559 - BR"), 216);
    assert_eq!(multiplier("33337 55559 - BR - - 4444"), 256);
}

#[test]
fn the_farmer_of_two_wins_with_the_handicap_still_in_hand() {
    let deal = deal(setup("two_player"), "5/56789TJQKA2222BR", "");
    let script = "5 BR - 56789TJQKA - 222";
    let game = game_after(deal, &format!("b1 b0 {script}"));
    assert_eq!(
        (game.board().cards_left(game.board().after(Seat::FIRST)), game.turn()),
        (2, Some(Seat::FIRST))
    );

    // Two robs make the stake 3 and the handicap 3. The rocket and an anti-spring each double.
    let game = game_after(deal, &format!("b1 b1 b1 b0 {script}"));
    assert_eq!(scores(&game), [-12, 12]);
    assert_eq!(game.board().stakes().spring, Some(Spring::Farmers));
}

#[test]
fn each_of_three_farmers_pays_for_a_spring() {
    let deal = deal(setup("four_player doubling"), "33333333 444555666777888 99////22222222", "");
    let script = "b2 b0 b0 b0 d- d+ d- d- 33333333 - - - 444555666777888 - - - 99 - - - 22222222";
    let game = game_after(deal, script);
    assert_eq!(game.board().settlement().unwrap().winner, Some(Side::Landlord));
    assert_eq!(scores(&game), [144, -36, -72, -36]);
}

fn with_kitty(kitty: &str) -> Game {
    let (setup, kitty) =
        (setup("classic kitty_bonus,auction=none"), kitty.parse::<Cards>().unwrap());
    let ranks = deal(setup, &format!("///{}", kitty.pile()), "");
    let hands = BySeat::from_fn(Variant::Classic, |seat| ranks.hand(seat).pile().into());
    Game::new(Deal::new(setup, hands, kitty, Wilds::NONE, Seat::FIRST).unwrap())
}

#[test]
fn the_kitty_earns_the_best_bonus_that_applies() {
    for (kitties, bonus) in [
        ("♠3BR, ♠2♥2♦2, ♠Q♠K♠A", 4),
        ("♠3♠9B, ♠3♥3R, ♠3♥4♠5, ♠3♠5♠9, ♠K♠A♠2", 2),
        ("♠3♥3♠4, ♠K♥A♠2, ♠3♥4♠2, ♠3♥5♠9", 1),
    ] {
        for kitty in kitties.split(", ") {
            assert_eq!(with_kitty(kitty).board().stakes().multiplier(), bonus, "{kitty}");
        }
    }
}

#[test]
fn suits_that_are_made_up_never_make_a_flush() {
    for (kitty, bonus) in [("359", 1), ("♥3 ♥5 9", 1), ("♣3 5 ♣9", 1), ("345", 2), ("♥3 ♥4 5", 2)]
    {
        assert_eq!(with_kitty(kitty).board().stakes().multiplier(), bonus, "{kitty}");
    }
}
