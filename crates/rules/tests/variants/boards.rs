//! Boards that follow a game from outside, and snapshots.

use dizhu_rules::Phase;
use dizhu_rules::variant::{
    Action, Board, BySeat, Factor, Game, PositionError, Settlement, Setup, Snapshot, Stakes,
    Variant,
};
use serde_json::json;

use crate::support::{any_game, any_setup, for_seeds, pile, seat};

/// Tells a board what the table of `game` has been shown, as a client would.
fn catch_up(board: &mut Board, game: &Game) {
    let told = game.board();
    board.show_wilds(told.wilds()).unwrap();
    if !told.kitty().is_empty() {
        board.show_kitty(told.kitty_cards()).unwrap();
    }
    if let Some(hand) = told.open_hand() {
        board.show_hand(hand).unwrap();
    }
    if told.phase() != Phase::Doubling {
        board.show_factors(told.stakes().factors);
    }
}

#[test]
fn a_board_with_no_hands_follows_any_game() {
    for_seeds(100, |rng| {
        let setup = any_setup(rng);
        let states = any_game(setup, rng);
        let mut board = Board::new(setup, states[0].deal().first_bidder());
        for game in &states {
            match game.history().last().map(|event| event.action) {
                Some(Action::Factor(Factor::Two)) => board.apply(Action::Sealed).unwrap(),
                Some(action) => board.apply(action).unwrap(),
                None => {}
            }
            catch_up(&mut board, game);
            assert_eq!(board.settlement(), game.board().settlement());
            for view in board.seats().map(|seat| game.view(seat)) {
                let outside = board.view(view.seat(), view.hand()).unwrap();
                assert_eq!((outside.unseen(), outside.actions()), (view.unseen(), view.actions()));
            }
        }
    });
}

#[test]
fn a_snapshot_of_any_position_gives_its_moves() {
    for_seeds(100, |rng| {
        for game in any_game(any_setup(rng), rng) {
            let Some(bare) = game.board().snapshot() else { continue };
            let mut full = bare;
            full.seen = game.board().played();
            full.kitty = Some(game.kitty_seen_by(bare.turn).pile()).filter(|it| !it.is_empty());
            let view = game.view(bare.turn);
            for snapshot in [bare, full] {
                let board = Board::from_snapshot(*game.board().setup(), &snapshot).unwrap();
                assert_eq!(board.snapshot(), Some(bare));
                assert_eq!(board.view(bare.turn, view.hand()).unwrap().actions(), view.actions());
                assert_eq!(board.cards_to_go(bare.turn), game.board().cards_to_go(bare.turn));
            }
        }
    });
}

#[test]
fn no_farmer_holds_a_card_of_the_kitty_however_little_a_snapshot_has_seen() {
    let cards_left = BySeat::from_fn(Variant::Classic, |_| 2);
    let mut snapshot = Snapshot::new(seat(0), seat(1), cards_left);
    snapshot.kitty = Some(pile("45R"));
    let board = Board::from_snapshot(Setup::default(), &snapshot).unwrap();
    assert_eq!(board.view(seat(1), pile("3R")), Err(PositionError::LandlordMustHold(pile("45R"))));
    assert!(board.view(seat(1), pile("45")).is_ok() && board.view(seat(0), pile("33")).is_ok());
}

#[test]
fn a_settlement_reads_back_from_its_json() {
    for_seeds(60, |rng| {
        let settlement = any_game(any_setup(rng), rng).pop().unwrap().board().settlement().unwrap();
        let json = serde_json::to_value(settlement).unwrap();
        assert_eq!(json["stakes"]["multiplier"], settlement.stakes.multiplier());
        assert_eq!(serde_json::from_value::<Settlement>(json).unwrap(), settlement);
    });
}

#[test]
fn stakes_for_other_seats_than_the_variant_has_are_refused() {
    let stakes = *Board::new(Default::default(), Default::default()).stakes();
    for (field, value, reason) in [
        ("doubled", json!([false, false]), "an entry for each seat"),
        ("factors", json!([1, 1, 1, 1]), "an entry for each seat"),
        ("factors", json!([1, 3, 1]), "a factor is 1, 2 or 4, not 3"),
        ("landlord", json!(3), "this game has no seat 3"),
    ] {
        let mut json = serde_json::to_value(stakes).unwrap();
        json[field] = value;
        let message = serde_json::from_value::<Stakes>(json).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}
