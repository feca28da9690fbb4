//! The auctions with two and four players, and the house options that bear on them.

use dizhu_rules::variant::{Action, ActionError, Seat};
use dizhu_rules::{Bid, Phase};

use crate::support::{action, deal, game_after, seat, setup};

#[test]
fn each_auction_ends_with_its_landlord_and_its_stake() {
    // The game, the bids, the landlord, what a farmer stakes, and the cards that a farmer may keep.
    for (name, script, landlord, stake, handicap) in [
        ("two_player", "b0 b1", 1, 1, 1),
        ("two_player", "b1 b0", 0, 1, 1),
        ("two_player", "b1 b1 b0", 1, 2, 2),
        ("two_player", "b1 b1 b1 b0", 0, 3, 3),
        ("two_player", "b1 b1 b1 b1 b0", 1, 4, 4),
        ("two_player", "b1 b1 b1 b1 b1", 0, 5, 5),
        ("two_player handicap=0", "b1 b0", 0, 1, 0),
        ("two_player handicap=0", "b1 b1 b0", 1, 2, 1),
        ("two_player forced_landlord", "b0 b0", 0, 1, 1),
        ("two_player auction=none", "", 0, 1, 1),
        ("four_player", "b1 b0 b0 b2", 3, 2, 0),
        ("four_player", "b0 b3", 1, 3, 0),
        ("four_player auction=open", "b0 b1 b0 b0 b2 b0 b0 b0", 0, 2, 0),
        ("four_player auction=call", "b0 b0 b1", 2, 1, 0),
        ("four_player auction=rob", "b1 b0 b0 b0", 0, 1, 0),
        ("four_player auction=rob", "b0 b1 b1 b1 b0", 3, 4, 0),
        ("four_player auction=rob", "b1 b1 b1 b1 b1", 0, 16, 0),
    ] {
        let game = game_after(deal(setup(name), "", ""), script);
        let (board, landlord) = (game.board(), seat(landlord));
        assert_eq!((board.phase(), board.landlord()), (Phase::Play, Some(landlord)), "{script}");
        assert_eq!(board.turn(), Some(landlord));
        assert_eq!(board.stakes().stake_for(board.after(landlord)), stake, "{name}: {script}");
        assert_eq!(board.may_keep(board.after(landlord)), handicap, "{name}: {script}");
        assert_eq!(board.cards_to_go(landlord), board.variant().largest_hand());
    }
}

#[test]
fn if_all_pass_nobody_scores() {
    for (name, script) in [("two_player", "b0 b0"), ("four_player", "b0 b0 b0 b0")] {
        let settlement =
            game_after(deal(setup(name), "", ""), script).board().settlement().unwrap();
        assert_eq!(settlement.winner, None);
        assert!(settlement.scores.values().all(|score| *score == 0));
    }
}

#[test]
fn both_jokers_or_four_twos_force_a_bid_but_never_a_rob() {
    for (rules, cards, script, forced) in [
        ("classic forced_bid", "BR", "", Some(Bid::THREE)),
        ("classic forced_bid", "/2222", "b2", Some(Bid::THREE)),
        ("classic forced_bid", "222R", "", None),
        ("classic", "2222BR", "", None),
        ("classic forced_bid,auction=call", "BR", "", Some(Bid::ONE)),
        ("classic forced_bid,auction=rob", "/BR", "b0", Some(Bid::ONE)),
        ("classic forced_bid,auction=rob", "/BR", "b1", None),
        ("two_player forced_bid", "2222", "", Some(Bid::ONE)),
        ("four_player forced_bid", "22222", "", Some(Bid::THREE)),
    ] {
        let mut game = game_after(deal(setup(rules), cards, ""), script);
        let view = game.view(game.turn().unwrap());
        assert_eq!(view.forced_bid(), forced, "{rules}: {cards}");
        if let Some(bid) = forced {
            assert_eq!(view.actions(), [Action::Bid(bid)]);
        }
        assert_eq!(game.apply(Action::Bid(Bid::PASS)).err(), forced.map(ActionError::MustBid));
    }
}

#[test]
fn a_farmers_bid_limits_their_bombs() {
    let allowed = |rules, script| {
        let game = game_after(deal(setup(rules), "", ""), script);
        Vec::from_iter(game.board().seats().map(|seat| game.board().bombs_allowed(seat)))
    };
    assert_eq!(
        allowed("four_player bomb_limits", "b0 b1 b2 b3"),
        [Some(1), Some(1), Some(2), None]
    );
    assert_eq!(allowed("four_player bomb_limits", "b2 b3"), [Some(2), None, None, None]);
    assert_eq!(
        allowed("four_player bomb_limits", "b1 b0 b0 b0"),
        [None, Some(1), Some(1), Some(1)]
    );
    assert_eq!(allowed("four_player", "b0 b1 b2 b3"), [None; 4]);
}

#[test]
fn a_farmer_past_the_limit_plays_no_bomb_and_no_rocket() {
    let deal = deal(setup("four_player bomb_limits"), "3/AAAA2222BBRR", "");
    let mut game = game_after(deal, "b1 b0 b0 b0 3 AAAA - - -");
    for bomb in ["2222", "BBRR"] {
        let bomb = action(game.board().plays(), bomb);
        assert_eq!(game.apply(bomb), Err(ActionError::NoBombsLeft));
    }
    let plays = game.view(seat(1)).moves().to_vec();
    assert_eq!(game.view(seat(1)).plays().moves(game.hands()[seat(1)], None).to_vec(), plays);
    assert!(!plays.is_empty() && plays.iter().all(|play| !play.kind().is_bomb()));
    assert_eq!(game.apply(action(game.board().plays(), "222BB")), Ok(()));
}

#[test]
fn the_kitty_can_wait_for_the_doubling() {
    let deal = deal(setup("classic competition"), "///2BR", "");
    for (script, is_taken) in
        [("b3", false), ("b3 d+ d-", false), ("b3 d+ d- d-", true), ("b3 d- d-", true)]
    {
        let game = game_after(deal, script);
        assert_eq!(game.board().kitty().len(), if is_taken { 3 } else { 0 }, "{script}");
        assert_eq!(game.view(Seat::FIRST).hand().len(), if is_taken { 20 } else { 17 });
        assert_eq!(game.kitty_seen_by(Seat::FIRST).pile(), game.board().kitty());
    }
}

#[test]
fn secret_doubles_are_shown_when_all_have_chosen() {
    let deal = deal(setup("classic secret_doubling"), "", "");
    let told = |script| {
        let game = game_after(deal, script);
        let board = game.board();
        let history = serde_json::to_string(&board.history()[1..]).unwrap();
        (history, Vec::from_iter(board.farmers().map(|seat| board.stakes().multiplier_for(seat))))
    };
    let sealed = r#"[{"seat":1,"sealed":true},{"seat":2,"sealed":true}]"#;
    assert_eq!(told("b3 x4 x1"), (sealed.into(), vec![1, 1]));
    let shown = r#"[{"seat":1,"factor":4},{"seat":2,"factor":1},{"seat":0,"factor":2}]"#;
    assert_eq!(told("b3 x4 x1 x2"), (shown.into(), vec![8, 2]));
}
